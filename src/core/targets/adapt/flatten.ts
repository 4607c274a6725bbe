import { asObject, getOwn, jsonEqual, type Schema, type SchemaObject, setOwn } from "../../model/index.js";
import { foldSchema } from "./merge.js";
import { constraintsOf, literalsOf, pickKeywords, typesOf } from "./nodes.js";
import { moveToDescription, type OnMoved, withSentences } from "./wording.js";

const UNIONS = { anyOf: "at least one", oneOf: "exactly one" } as const;
const OUTLINED = new Set(["type", "properties", "required", "additionalProperties", "unevaluatedProperties"]);
/** Unions nested deeper than this are quoted as JSON, which keeps the work linear. */
const MAX_UNION_DEPTH = 2;

interface Flattening {
  /** Collects the references that were written out. */
  followed?: Set<string>;
  onMoved?: OnMoved;
  depth?: number;
}

/**
 * A plain object with the properties of all of `node`'s alternatives, whose description says which go together. It
 * takes every call that `node` does, given that an alternative means only the keys it lists unless it says otherwise.
 */
export function flattenObject(root: SchemaObject, node: Schema, flattening: Flattening = {}): SchemaObject {
  const { followed, onMoved, depth = 0 } = flattening;
  let flat = foldSchema(root, node, followed);
  if (depth >= MAX_UNION_DEPTH) return flat;
  for (const union of ["anyOf", "oneOf"] as const) {
    const alternatives = flat[union]
      ?.filter((branch) => branch !== false)
      .map((branch) => flattenObject(root, branch, { followed, depth: depth + 1 }))
      .filter((branch) => branch.type === undefined || typesOf(branch).includes("object"));
    if (alternatives === undefined) continue;
    const own = pickKeywords(flat, (keyword) => keyword !== union);
    const pooled = withAlternatives(own, alternatives);
    const forms = alternatives.map((alternative) => outline(alternative, pooled)).join("; ");
    flat = withSentences(pooled, [`Give ${UNIONS[union]} of: ${forms}.`]);
    onMoved?.(union);
  }
  return flat;
}

function withAlternatives(node: SchemaObject, alternatives: readonly SchemaObject[]): SchemaObject {
  const variants = new Map<string, Schema[]>();
  for (const alternative of alternatives) {
    for (const [key, schema] of Object.entries(alternative.properties ?? {})) {
      if (schema === false || getOwn(node.properties, key) !== undefined) continue;
      const known = variants.get(key) ?? [];
      if (!known.some((other) => jsonEqual(other, schema))) known.push(schema);
      variants.set(key, known);
    }
  }
  const properties = { ...node.properties };
  const open = alternatives.filter((one) => one.additionalProperties);
  for (const [key, schemas] of variants) {
    // An alternative that says it takes other keys takes this one too, in its own way.
    for (const { properties: own, additionalProperties: other = true } of open) {
      if (getOwn(own, key) === undefined && !schemas.some((known) => jsonEqual(known, other))) schemas.push(other);
    }
    setOwn(properties, key, either(schemas));
  }

  const pooled: SchemaObject = { ...node, properties };
  const always = alternatives[0]?.required?.filter((key) => alternatives.every((one) => one.required?.includes(key)));
  if (always?.length) pooled.required = [...new Set([...(node.required ?? []), ...always])];
  const takesOtherKeys = alternatives.some((one) => one.additionalProperties || one.patternProperties);
  if (takesOtherKeys) pooled.additionalProperties ??= true;
  return pooled;
}

/** The tags of a tagged union become one enum. */
function either(schemas: Schema[]): Schema {
  if (schemas.length === 1) return schemas[0] as Schema;
  const nodes = schemas.map(asObject);
  const tags = nodes.flatMap((node) => literalsOf(node) ?? [null]);
  const areTags = tags.every((tag) => typeof tag === "string") && nodes.every((node) => !node.description);
  return areTags ? { type: "string", enum: [...new Set(tags)] } : { anyOf: schemas };
}

/** Such as `kind = "box" + width + optional depth`. */
function outline(alternative: SchemaObject, pooled: SchemaObject): string {
  const { properties = {}, required = [] } = alternative;
  const parts = [...new Set([...Object.keys(properties), ...required])].map((key) => {
    const schema = getOwn(properties, key) ?? true;
    if (schema === false) return `no ${key}`;
    const name = required.includes(key) ? key : `optional ${key}`;
    const node = asObject(schema);
    if (constraintsOf(node).length === 0 || schema === getOwn(pooled.properties, key)) return name;
    const literals = literalsOf(node)?.map((literal) => JSON.stringify(literal));
    if (literals) return `${name} = ${literals.join(" or ")}`;
    if (jsonEqual(schema, getOwn(pooled.properties, key))) return name;
    return `${name} as ${JSON.stringify(pickKeywords(node, (keyword) => keyword !== "description"))}`;
  });
  const rest = constraintsOf(alternative).filter((keyword) => !OUTLINED.has(keyword));
  const { description } = moveToDescription(alternative, rest);
  return `${parts.join(" + ") || "any parameters"}${description ? ` (${description})` : ""}`;
}
