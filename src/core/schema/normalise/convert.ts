import type { Schema, SchemaObject } from "../../model/index.js";
import { didYouMean, fromPointer, isRecord, LIMITS, listWords, type Path, valueAt } from "../../model/index.js";
import { IN_PLACE } from "../keywords.js";
import { refTo } from "../refs.js";
import { isSchema, mapSubschemas } from "../walk.js";
import { type Definition, Definitions } from "./definitions.js";
import { dialectNamed, ignoresRefSiblings } from "./dialect.js";
import { REFERENCE_KEYWORDS, type ReferenceKeyword, SchemaDocument, splitFragment } from "./document.js";
import { alsoRequire, isAssertion, upgradeKeywords } from "./keywords.js";
import type { UnplacedProblem } from "./problem.js";

const DEFINITION_KEYWORDS = ["$defs", "definitions"];
const IN_PLACE_IN_ANY_DRAFT = new Set([...IN_PLACE, "dependencies"]);

/** One pass over a schema and what it refers to. Each part becomes a definition in normal form. */
export class Conversion {
  readonly definitions = new Definitions();
  readonly root: Definition;
  readonly #shared: SchemaDocument;

  constructor(authored: SchemaObject, sharedDefs: Record<string, unknown>) {
    this.#shared = new SchemaDocument({ $defs: sharedDefs as Record<string, Schema> });
    this.root = this.definitions.at(new SchemaDocument(authored), []);
    for (const definition of this.definitions) {
      const { document, path } = definition;
      const schema = valueAt(document.root, path);
      if (isSchema(schema)) definition.schema = this.#convert(schema, path, definition, true);
      else report(definition, path, { code: "invalid-schema", message: "A definition must be a schema." });
    }
  }

  #convert(authored: Schema, path: Path, owner: Definition, inPlace: boolean): Schema {
    if (typeof authored === "boolean") return authored;
    if (path.length > LIMITS.nesting) {
      const message = `The schema is nested more than ${LIMITS.nesting} levels deep.`;
      report(owner, owner.path, { code: "unsupported-schema", message, fix: "Move inner parts to `$defs`." });
      return true;
    }
    if (typeof authored.$schema === "string" && dialectNamed(authored.$schema) === undefined) {
      report(owner, [...path, "$schema"], {
        code: "unsupported-schema",
        message: `The dialect "${authored.$schema}" is not supported.`,
        fix: "Use draft-04, draft-06, draft-07, 2019-09 or 2020-12, or leave `$schema` out.",
      });
    }
    const effective = withoutIgnoredSiblings(this.#hoistDefinitions(authored, path, owner), path, owner);
    let node = mapSubschemas(effective, (child, keyword, key) => {
      const childPath = key === undefined ? [...path, keyword] : [...path, keyword, key];
      return this.#convert(child, childPath, owner, inPlace && IN_PLACE_IN_ANY_DRAFT.has(keyword));
    });
    for (const keyword of REFERENCE_KEYWORDS) {
      const ref = node[keyword];
      if (typeof ref !== "string") continue;
      const target = this.#follow(keyword, ref, path, owner);
      if (keyword !== "$ref" || target === undefined) delete node[keyword];
      if (target === undefined) continue;
      owner.references.push({ target, path: [...path, keyword], inPlace });
      const $ref = target === this.root ? "#" : refTo(target.name);
      if (keyword === "$ref" || node.$ref === undefined) node.$ref = $ref;
      else node = alsoRequire(node, { $ref });
    }
    return upgradeKeywords(node, effective);
  }

  #hoistDefinitions(node: SchemaObject, path: Path, { document, reachedAt }: Definition): SchemaObject {
    let rest = node;
    for (const keyword of DEFINITION_KEYWORDS) {
      if (!isRecord(node[keyword])) continue;
      for (const name of Object.keys(node[keyword])) this.definitions.at(document, [...path, keyword, name], reachedAt);
      rest = { ...rest };
      delete rest[keyword];
    }
    return rest;
  }

  #follow(keyword: ReferenceKeyword, ref: string, path: Path, owner: Definition): Definition | undefined {
    const { document, reachedAt } = owner;
    const found = document.resolve(keyword, ref, path);
    if (!("code" in found)) return found.length === 0 ? this.root : this.definitions.at(document, found, reachedAt);

    const [address, fragment] = splitFragment(ref);
    const [holder = "", name, ...inner] = fromPointer(fragment);
    let { fix } = found;
    if (address === "" && name !== undefined && DEFINITION_KEYWORDS.includes(holder)) {
      const sharedPath = ["$defs", name, ...inner];
      if (isSchema(valueAt(this.#shared.root, sharedPath))) {
        return this.definitions.at(this.#shared, sharedPath, reachedAt ?? [...path, keyword]);
      }
      // One suggestion for each definition keeps a schema full of broken references linear.
      if (owner.problems.length === 0) {
        const known = [valueAt(document.root, [holder]), this.#shared.root.$defs].filter(isRecord);
        fix ??= didYouMean(name, known.flatMap(Object.keys).slice(0, 1000));
      }
    }
    fix ??= "Define it under `$defs`, here or in the catalog.";
    report(owner, [...path, keyword], { ...found, fix });
    return undefined;
  }
}

/** Up to draft-07 a `$ref` hides the keywords beside it. In 2020-12 they would start to apply. */
function withoutIgnoredSiblings(node: SchemaObject, path: Path, owner: Definition): SchemaObject {
  if (typeof node.$ref !== "string") return node;
  const ignored = Object.keys(node).filter((keyword) => keyword !== "$ref" && isAssertion(keyword));
  if (ignored.length === 0 || !ignoresRefSiblings(owner.document.scopeAt(path).dialect)) return node;
  report(owner, [...path, "$ref"], {
    code: "ignored-ref-sibling",
    message: `The declared draft ignores what stands beside a $ref, so ${listWords(ignored)} had no effect and went.`,
    fix: "Put the $ref inside `allOf`, or declare 2020-12.",
  });
  return Object.fromEntries(Object.entries(node).filter(([keyword]) => !ignored.includes(keyword)));
}

export function report(owner: Definition, path: Path, problem: UnplacedProblem): void {
  const { reachedAt, name } = owner;
  const message = reachedAt ? `In the catalog's definition "${name}": ${problem.message}` : problem.message;
  owner.problems.push({ ...problem, message, path: reachedAt ?? path });
}
