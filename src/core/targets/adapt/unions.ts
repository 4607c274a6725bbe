import { asObject, getOwn, jsonEqual, type Schema, type SchemaObject } from "../../model/index.js";
import { coversType, KEYWORDS_OF_TYPE, typeOf } from "../../schema/index.js";
import { foldSchema, mergeSchemas, sharedTypes } from "./merge.js";
import { impliedTypes, isConstraint, literalsOf, pickKeywords, typesOf } from "./nodes.js";
import { type OnMoved, withSentences } from "./wording.js";

/** Comparing alternatives is quadratic, so more than this many are not compared. */
const MOST_COMPARED = 100;

/** An `anyOf` with only prose beside it: whatever else `node` demands goes into each alternative. */
export function asBareUnion(root: SchemaObject, node: SchemaObject, onMoved: OnMoved): SchemaObject {
  const union = node.anyOf ? "anyOf" : "oneOf";
  const demands = pickKeywords(node, (keyword) => isConstraint(keyword) && keyword !== union);
  const { type: _, ...besideType } = demands;
  const anyOf = (node[union] ?? [])
    .filter((branch) => branch !== false)
    .map(asObject)
    .filter((branch) => !branch.type || !node.type || sharedTypes(typesOf(branch), typesOf(node)).length > 0)
    // A definition states its own type, and saying it again would force it to be written out.
    .map((branch) => mergeSchemas(branch, branch.$ref ? besideType : demands));
  const bare = { ...pickKeywords(node, (keyword) => !isConstraint(keyword)), ...(anyOf.length > 0 && { anyOf }) };
  if (union === "anyOf" || areDisjoint(root, anyOf)) return bare;
  onMoved("oneOf");
  return withSentences(bare, ["Must match exactly one of the alternatives."]);
}

function areDisjoint(root: SchemaObject, branches: readonly Schema[]): boolean {
  if (branches.length > MOST_COMPARED) return false;
  const nodes = branches.map((branch) => foldSchema(root, branch));
  return nodes.every((a, i) => nodes.slice(i + 1).every((b) => differInKind(a, b) || differInTag(a, b)));
}

function differInKind(a: SchemaObject, b: SchemaObject): boolean {
  const [ours, theirs] = [literalsOf(a), literalsOf(b)];
  if (ours && theirs) return !ours.some((x) => theirs.some((y) => jsonEqual(x, y)));
  const isTyped = (node: SchemaObject) => node.type !== undefined || literalsOf(node) !== undefined;
  return isTyped(a) && isTyped(b) && sharedTypes(impliedTypes(a), impliedTypes(b)).length === 0;
}

function differInTag(a: SchemaObject, b: SchemaObject): boolean {
  const property = (node: SchemaObject, key: string) => asObject(getOwn(node.properties, key) ?? true);
  const tags = [...(a.required ?? []), ...(b.required ?? [])];
  return tags.some((key) => differInKind(property(a, key), property(b, key)));
}

/** A list of types as an `anyOf`, each alternative with the keywords and literals that concern its type. */
export function splitTypes(node: SchemaObject): SchemaObject {
  const literals = literalsOf(node);
  const anyOf = typesOf(node).flatMap((type): SchemaObject[] => {
    const keywords = getOwn<string[]>(KEYWORDS_OF_TYPE, type === "integer" ? "number" : type) ?? [];
    const branch = { type, ...pickKeywords(node, (keyword) => keywords.includes(keyword)) };
    const members = literals?.filter((literal) => coversType([type], typeOf(literal)));
    if (members?.length === 0) return [];
    return [members && type !== "null" ? { ...branch, enum: members } : branch];
  });
  if (anyOf.length === 0) return { ...node, type: typesOf(node)[0] };
  const isSplit = (keyword: string) =>
    ["type", "enum", "const", ...Object.values(KEYWORDS_OF_TYPE).flat()].includes(keyword);
  const isUsed = (keyword: string) => keyword !== "format" || anyOf.some((branch) => branch.format);
  return { ...pickKeywords(node, (keyword) => !isSplit(keyword) || !isUsed(keyword)), anyOf };
}
