import { jsonDigest, type SchemaObject, toPointer } from "../model/index.js";
import { accepts, findBreaks, normaliseSchema, rewriteSchema } from "../schema/index.js";
import type { ChangeDraft } from "./change.js";
import { code, valueName } from "./wording.js";

/**
 * toolreg reads `nullable: true` beside an `enum` as allowing null, which is what authors mean. Ajv and OpenAPI 3.0.3
 * allow it only if the `enum` lists it. Normal form hides that difference, so this takes the schemas as written.
 */
export function nullableEnumChanges(old: SchemaObject, next: SchemaObject): ChangeDraft[] {
  if (jsonDigest(old) === jsonDigest(next) || !JSON.stringify(next).includes('"nullable":true')) return [];
  const lenient = normaliseSchema(next).schema;
  return findBreaks(readStrictly(old), readStrictly(next)).flatMap((found) => {
    if (found.verdict !== "breaking" || found.witness_kind !== "rejected" || !accepts(lenient, found.witness))
      return [];
    return {
      kind: "parameter-enum-narrowed",
      path: toPointer(found.path) || "/",
      message: `Parameter ${code(valueName(found.path))} is \`nullable\`, but its \`enum\` no longer lists \`null\`. Validators disagree on that, and Ajv now refuses ${code(JSON.stringify(found.witness))}.`,
      severity: "unproven",
      caution: true,
      detail: [null],
    };
  });
}

function readStrictly(authored: SchemaObject): SchemaObject {
  const isExcluded = (node: SchemaObject) =>
    node.nullable === true && Array.isArray(node.enum) && !node.enum.includes(null);
  return normaliseSchema(rewriteSchema(authored, (node) => (isExcluded(node) ? { ...node, nullable: false } : node)))
    .schema;
}
