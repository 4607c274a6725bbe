import { type Declaration, isRecord, type Source, withoutUndefined } from "../core/model/index.js";

/**
 * Takes a source's `injected` parameters out of a tool's schema. The readers of code also skip them in a signature,
 * since their types can seldom be read.
 */
export function withoutInjected(declaration: Declaration, { injected = [] }: Source): Declaration {
  const schema = declaration.fields.input_schema;
  if (injected.length === 0 || !isRecord(schema?.properties)) return declaration;
  const properties = Object.fromEntries(Object.entries(schema.properties).filter(([name]) => !injected.includes(name)));
  const required = Array.isArray(schema.required) ? schema.required.filter((name) => !injected.includes(name)) : [];
  const input_schema = withoutUndefined({
    ...schema,
    properties,
    required: required.length > 0 ? required : undefined,
  });
  return { ...declaration, fields: { ...declaration.fields, input_schema } };
}
