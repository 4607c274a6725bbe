import type { Schema, SchemaObject } from "../../model/index.js";
import { asObject, getOwn, jsonEqual, mapValues, type Path } from "../../model/index.js";
import { definitionName, mapSubschemas } from "../../schema/index.js";
import type { SchemaLoss, Subset } from "../target.js";
import { flattenObject } from "./flatten.js";
import { findLoop } from "./loops.js";
import { foldSchema, mergeSchemas } from "./merge.js";
import { asType, concerns, constraintsOf, impliedTypes, parameterAt, pickKeywords } from "./nodes.js";
import { asBareUnion, splitTypes } from "./unions.js";
import { moveToDescription, withSentences } from "./wording.js";

/** How far references are inlined: how often one may occur inside itself, how deep, and to how many nodes. */
interface InlineLimit {
  repeats: number;
  depth: number;
  nodes: number;
}

/** Tried in turn, so that a schema that would explode is cut evenly, and not after its first parameter. */
const INLINE_LIMITS: InlineLimit[] = [
  { repeats: 2, depth: 16, nodes: 500 },
  ...[16, 8, 4, 2, 1].map((depth) => ({ repeats: 1, depth, nodes: 5000 })),
  { repeats: 1, depth: 0, nodes: Number.POSITIVE_INFINITY },
];

/** Where subsets keep schemas. Those under other keywords are only ever quoted, so they stay as they are. */
const STRUCTURE = new Set(["properties", "items", "prefixItems", "additionalProperties", "anyOf"]);

/**
 * The schema in the few forms that every subset knows: a node is a reference, an `anyOf` or a typed value, never two
 * of them. `schema` must have a plain object at its root.
 */
export function simplify(schema: SchemaObject, subset: Subset, losses: SchemaLoss[]): SchemaObject {
  const loop = subset.loops === "any" ? undefined : findLoop(schema, subset.loops === "optional");
  for (const limit of INLINE_LIMITS) {
    const attempt = new Simplifier(schema, subset, limit, loop);
    const simple = attempt.run();
    if (attempt.overflowed) continue;
    for (const loss of attempt.losses) losses.push(loss);
    return simple;
  }
  throw new Error("The last limit is infinite, so it cannot overflow.");
}

class Simplifier {
  readonly losses: SchemaLoss[] = [];
  readonly #root: SchemaObject;
  readonly #subset: Subset;
  readonly #limit: InlineLimit;
  /** A loop that the subset refuses. */
  readonly #loop: string[] | undefined;
  readonly #keptDefinitions = new Set<string>();
  #inlinedNodes = 0;

  constructor(root: SchemaObject, subset: Subset, limit: InlineLimit, loop: string[] | undefined) {
    this.#root = root;
    this.#subset = subset;
    this.#limit = limit;
    this.#loop = loop;
  }

  get overflowed(): boolean {
    return this.#inlinedNodes > this.#limit.nodes;
  }

  run(): SchemaObject {
    const { $defs = {}, ...body } = this.#root;
    const simple = this.#visit(body, [], []);
    const definitions = new Map<string, Schema>();
    for (const name of this.#keptDefinitions) {
      definitions.set(name, this.#visit(getOwn($defs, name) ?? true, ["$defs", name], []));
    }
    if (definitions.size === 0) return simple;
    const kept = Object.keys($defs).filter((name) => definitions.has(name));
    return { ...simple, $defs: Object.fromEntries(kept.map((name) => [name, definitions.get(name) as Schema])) };
  }

  /** `trail` holds, for each place above that was inlined, the references that it came from. */
  #visit(schema: Schema, path: Path, trail: readonly ReadonlySet<string>[]): SchemaObject {
    if (trail.length > 0) this.#inlinedNodes++;
    if (this.overflowed) return {};
    const onMoved = (keyword: string) =>
      void this.losses.push({ kind: "moved", parameter: parameterAt(path), keyword });
    let node = withoutLoneAllOf(asObject(schema));
    const keepsRefs = this.#subset.refs !== "none" && this.#loop === undefined;
    if (node.$ref !== undefined && keepsRefs && constraintsOf(node).length === 1) {
      const name = definitionName(node.$ref);
      if (name !== undefined) this.#keptDefinitions.add(name);
      return node;
    }

    const followed = new Set<string>();
    if (node.$ref !== undefined || node.allOf) node = foldSchema(this.#root, node, followed);
    if (node.allOf) node = moveToDescription(node, ["allOf"], onMoved);
    if (node.properties && (node.anyOf || node.oneOf)) node = flattenObject(this.#root, node, { followed, onMoved });
    if (followed.size > 0 && !this.#mayFollow(followed, trail)) return this.#cut(node, path);

    if (node.anyOf && node.oneOf) node = moveToDescription(node, ["oneOf"], onMoved);
    node = node.anyOf || node.oneOf ? asBareUnion(this.#root, node, onMoved) : this.#typed(node, onMoved);
    const below = followed.size > 0 ? [...trail, followed] : trail;
    return mapSubschemas(node, (child, keyword, key) =>
      STRUCTURE.has(keyword) && (typeof child !== "boolean" || (child && keyword !== "additionalProperties"))
        ? this.#visit(child, key === undefined ? [...path, keyword] : [...path, keyword, key], below)
        : child,
    );
  }

  #mayFollow(refs: ReadonlySet<string>, trail: readonly ReadonlySet<string>[]): boolean {
    const repeats = (ref: string) => trail.filter((earlier) => earlier.has(ref)).length + (ref === "#" ? 1 : 0);
    return trail.length < this.#limit.depth && [...refs].every((ref) => repeats(ref) < this.#limit.repeats);
  }

  #cut(node: SchemaObject, path: Path): SchemaObject {
    this.losses.push({ kind: "cut", parameter: parameterAt(path), loop: this.#loop });
    const alternatives = (node.anyOf ?? node.oneOf ?? [node]).map((branch) => foldSchema(this.#root, branch));
    const types = alternatives.map(impliedTypes);
    const stub = pickKeywords(node, (keyword) => keyword === "description");
    if (types.every((some) => some.length > 0)) stub.type = asType(types.flat());
    const sentence = this.#loop ? "Nests further, in the same form." : "Its inner form is not shown.";
    return withSentences(Array.isArray(stub.type) && !this.#subset.typeLists ? splitTypes(stub) : stub, [sentence]);
  }

  #typed(node: SchemaObject, onMoved: (keyword: string) => void): SchemaObject {
    const types = impliedTypes(node);
    if (types.length === 0) return node;
    let typed = pickKeywords({ type: node.type, ...node }, (keyword) => concerns(keyword, types));
    typed.type = asType(types);
    if (typed.properties && Object.values(typed.properties).includes(false)) {
      const allowed = Object.entries(typed.properties).filter(([, property]) => property !== false);
      typed = { ...typed, properties: mapValues(Object.fromEntries(allowed), asObject) };
    }
    if (!this.#subset.keywords.prefixItems) typed = withoutTuple(typed, onMoved);
    return Array.isArray(typed.type) && !this.#subset.typeLists ? splitTypes(typed) : typed;
  }
}

/** `allOf` with one member is how older generators put a description beside a reference. */
function withoutLoneAllOf(node: SchemaObject): SchemaObject {
  const { allOf, ...rest } = node;
  return allOf?.length === 1 ? mergeSchemas(rest, asObject(allOf[0] as Schema)) : node;
}

/** A tuple becomes a list of any of its members, and `items: false` a length. */
function withoutTuple(node: SchemaObject, onMoved: (keyword: string) => void): SchemaObject {
  const { prefixItems = [], items = true, maxItems = Number.POSITIVE_INFINITY } = node;
  if (prefixItems.length === 0 && items !== false) return node;
  const length = items === false ? Math.min(prefixItems.length, maxItems) : maxItems;
  const members = [...prefixItems, ...(length > prefixItems.length ? [items] : [])].filter(
    (member, i, all) => member !== false && all.findIndex((other) => jsonEqual(other, member)) === i,
  );
  const list = moveToDescription(node, prefixItems.length > 0 ? ["prefixItems"] : [], onMoved);
  const anyMember = members.includes(true) || (members.length > 1 ? { anyOf: members } : (members[0] ?? true));
  return { ...list, items: anyMember, ...(length < maxItems && { maxItems: length }) };
}
