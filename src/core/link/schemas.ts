import type { Declaration, SchemaObject } from "../model/index.js";
import { type Diagnostic, diagnostic, hasErrors, isRecord, type Path, type Place } from "../model/index.js";
import { countRefs, inKeywordOrder, normaliseSchema } from "../schema/index.js";
import { metaSchemaProblems } from "./meta-schema.js";
import { repairSchema } from "./repair.js";

export type SchemaField = "input_schema" | "output_schema";

export type SharedDefs = Record<string, unknown> | undefined;

/** A declaration's schema in normal form; nothing if it has none, or one with errors. */
export function linkSchema(
  declaration: Declaration,
  field: SchemaField,
  sharedDefs: SharedDefs,
  found: Diagnostic[],
): SchemaObject | undefined {
  const authored = declaration.fields[field];
  if (authored === undefined) return undefined;
  const repaired = repairSchema(authored);
  const { schema, problems } = normaliseSchema(repaired.schema, { sharedDefs });
  const diagnostics = [...repaired.problems, ...problems, ...metaSchemaProblems(schema)].map(
    ({ code, message, path, fix }) =>
      diagnostic(code, message, { ...locateField(declaration, [field, ...path]), tool: declaration.id, fix }),
  );
  for (const one of diagnostics) found.push(one);
  if (hasErrors(diagnostics)) return undefined;
  return inKeywordOrder(field === "input_schema" ? asArguments(schema) : schema);
}

/** Takes a path into the linked tool, where every definition is under `$defs`. */
export function locateField({ fields, locate }: Declaration, path: Path): Place {
  const [field, keyword, ...rest] = path;
  const isMoved = keyword === "$defs" && isRecord(fields[field as SchemaField]?.definitions);
  return locate(isMoved ? [field as SchemaField, "definitions", ...rest] : path);
}

/** Arguments are always an object, so saying so changes nothing, unless the root also describes a nested value. */
function asArguments(schema: SchemaObject): SchemaObject {
  if (schema.type !== undefined || countRefs(schema).has("#")) return schema;
  return Object.keys(schema).length === 0 ? { type: "object", properties: {} } : { type: "object", ...schema };
}
