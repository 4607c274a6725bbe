import { cachedByPair, type SchemaObject } from "../../model/index.js";
import type { Dialect, SchemaLoss } from "../target.js";
import { flattenObject } from "./flatten.js";
import { restrict } from "./restrict.js";
import { simplify } from "./simplify.js";
import { moveToDescription } from "./wording.js";

export { closeObjects, requireEverything } from "./closed.js";
export { flattenObject } from "./flatten.js";
export { hiddenProperty } from "./hidden.js";
export { withPossibleLiterals, withSimpleTypeLists } from "./literals.js";
export { findLoop } from "./loops.js";
export { allowanceUsed, exceededLimit } from "./measure.js";
export { foldSchema } from "./merge.js";
export { isConstraint, literalsOf, parameterAt, typesOf } from "./nodes.js";
export { toOpenApi } from "./openapi.js";
export { formatAmong } from "./restrict.js";
export { appendSentences, withSentences } from "./wording.js";

export interface Adapted {
  /** The very object that was given, when the dialect takes it as it is. */
  schema: SchemaObject;
  /** What had to be said about the parameters as a whole. It belongs in the tool's description. */
  remark: string;
  losses: SchemaLoss[];
  /** For a subset: the schema in simple forms, before any keyword was taken from it. */
  simple?: SchemaObject;
}

/** Fits a schema to a dialect. The result may accept more calls than `schema`; `resolveCall` makes up for that. */
export const adaptSchema = cachedByPair((dialect: Dialect, schema: SchemaObject): Adapted => {
  const { refusedAtRoot, subset, finish } = dialect;
  const losses: SchemaLoss[] = [];
  const isRootFit = schema.type === "object" && !refusedAtRoot.some((keyword) => schema[keyword] !== undefined);
  if (isRootFit && !subset) return { schema: finish?.(schema, losses) ?? schema, remark: "", losses };

  // The root's own description is set aside, so that whatever collects there is a remark.
  const { description, ...undescribed } = schema;
  const rooted: SchemaObject = isRootFit ? undescribed : withPlainRoot(undescribed, refusedAtRoot, losses);
  const simple = subset && simplify(rooted, subset, losses);
  const allowed = subset && simple ? restrict(simple, subset, losses) : rooted;
  const { description: remark = "", ...adapted } = finish?.(allowed, losses) ?? allowed;
  return { schema: description === undefined ? adapted : { description, ...adapted }, remark, losses, simple };
});

function withPlainRoot(schema: SchemaObject, refused: readonly string[], losses: SchemaLoss[]): SchemaObject {
  const onMoved = (keyword: string) => void losses.push({ kind: "moved", parameter: "", keyword });
  const present = (node: SchemaObject) => refused.filter((keyword) => node[keyword] !== undefined);
  const flat = present(schema).length > 0 ? flattenObject(schema, schema, { onMoved }) : schema;
  const { type: _, ...plain } = moveToDescription(flat, present(flat), onMoved);
  return { type: "object", ...plain, ...(schema.$defs && { $defs: schema.$defs }) };
}
