import { fromPointer, isRecord, type Path, type SchemaObject, valueAt } from "../../model/index.js";
import { isSchema, walkSchema } from "../walk.js";
import { type Dialect, dialectNamed, ignoresRefSiblings } from "./dialect.js";
import type { UnplacedProblem } from "./problem.js";

export const REFERENCE_KEYWORDS = ["$ref", "$dynamicRef", "$recursiveRef"] as const;
export type ReferenceKeyword = (typeof REFERENCE_KEYWORDS)[number];

/** What the enclosing `$id`s and `$schema`s make of the references at some place. */
interface Scope {
  dialect: Dialect;
  base: string;
  /** The schema that `#` means. */
  resource: Path;
}

interface Names {
  /** By URI: resources, and anchors as `<base>#<name>`. */
  places: Map<string, Path>;
  /** The schemas that have each `$dynamicAnchor`. `$recursiveAnchor` goes by the empty name. */
  dynamic: Map<string, Path[]>;
}

// Relative ids need some base to resolve against. It is never shown or fetched.
const NO_BASE = "schema://document/";

/** A schema as authored, in which references can be looked up. */
export class SchemaDocument {
  readonly root: SchemaObject;
  #names: Names | undefined;

  constructor(root: SchemaObject) {
    this.root = root;
  }

  scopeAt(path: Path): Scope {
    let scope: Scope = { dialect: "undeclared", base: NO_BASE, resource: [] };
    let node: unknown = this.root;
    for (let depth = 0; depth <= path.length; depth++) {
      if (isRecord(node)) {
        scope.dialect = dialectNamed(node.$schema) ?? scope.dialect;
        const [address] = splitFragment(idOf(node, scope.dialect) ?? "");
        if (address) scope = { ...scope, base: absolute(address, scope.base), resource: path.slice(0, depth) };
      }
      node = valueAt(node, path.slice(depth, depth + 1));
    }
    return scope;
  }

  /** Where the reference in the schema at `from` leads. */
  resolve(keyword: ReferenceKeyword, ref: string, from: Path): Path | UnplacedProblem {
    const { base, resource } = this.scopeAt(from);
    const [address, fragment] = splitFragment(ref);
    const uri = address ? absolute(address, base) : base;
    const start = address ? this.#index().places.get(uri) : resource;
    if (start === undefined) {
      return {
        code: "remote-ref",
        message: `The reference "${ref}" points outside this schema, and toolreg fetches nothing.`,
        fix: "Copy the schema that it names into `$defs`, here or in the catalog.",
      };
    }
    const steps = fromPointer(fragment);
    // Generators that embed one schema in another keep its `$id` but write pointers from the outer root.
    const candidates = /^(\/|$)/.test(fragment)
      ? [[...start, ...steps], ...(address ? [] : [steps])]
      : [this.#index().places.get(`${uri}#${fragment}`)];
    const target = candidates.find((path) => path !== undefined && isSchema(valueAt(this.root, path)));
    if (target === undefined) return { code: "unresolved-ref", message: `The reference "${ref}" leads to no schema.` };
    return keyword === "$ref" ? target : this.#pinDynamic(keyword, fragment, target);
  }

  /** A dynamic reference has a fixed target when one anchor has its name, or when the outermost resource has one. */
  #pinDynamic(keyword: ReferenceKeyword, name: string, target: Path): Path | UnplacedProblem {
    const anchors = this.#index().dynamic.get(name) ?? [];
    const schema = valueAt(this.root, target);
    if (anchors.length < 2 || !anchors.some((path) => valueAt(this.root, path) === schema)) return target;
    return (
      anchors.find((path) => this.scopeAt(path).resource.length === 0) ?? {
        code: "unsupported-schema",
        message: `The target of this ${keyword} depends on the way that it is reached, which is not supported.`,
        fix: "Use a plain $ref to the schema that you mean.",
      }
    );
  }

  /** Built on first use: nearly all references are pointers, which need no index. */
  #index(): Names {
    if (this.#names) return this.#names;
    const names: Names = { places: new Map(), dynamic: new Map() };
    walkSchema(this.root, (node, path) => {
      const { base, dialect } = this.scopeAt(path);
      const anchors = [node.$anchor, node.$dynamicAnchor, splitFragment(idOf(node, dialect) ?? "")[1]];
      const uris = anchors.filter((anchor) => typeof anchor === "string").map((anchor) => `${base}#${anchor}`);
      for (const uri of [base, ...uris]) if (!names.places.has(uri)) names.places.set(uri, path);
      const dynamic = node.$recursiveAnchor === true ? "" : node.$dynamicAnchor;
      if (typeof dynamic === "string") names.dynamic.set(dynamic, [...(names.dynamic.get(dynamic) ?? []), path]);
    });
    this.#names = names;
    return names;
  }
}

function idOf(node: Record<string, unknown>, dialect: Dialect): string | undefined {
  if (node.$ref !== undefined && ignoresRefSiblings(dialect)) return undefined;
  const id = node.$id ?? (dialect === "draft-04" || dialect === "undeclared" ? node.id : undefined);
  return typeof id === "string" ? id : undefined;
}

function absolute(address: string, base: string): string {
  return URL.canParse(address, base) ? new URL(address, base).href : address;
}

export function splitFragment(uri: string): [address: string, fragment: string] {
  const hash = uri.indexOf("#");
  if (hash < 0) return [uri, ""];
  const [address, fragment] = [uri.slice(0, hash), uri.slice(hash + 1)];
  try {
    return [address, decodeURIComponent(fragment)];
  } catch {
    // A bare percent sign in a definition's name.
    return [address, fragment];
  }
}
