import type { Json } from "./json.js";

export const TYPE_NAMES = ["string", "number", "integer", "boolean", "array", "object", "null"] as const;
export type TypeName = (typeof TYPE_NAMES)[number];

export function isTypeName(value: unknown): value is TypeName {
  return TYPE_NAMES.includes(value as TypeName);
}

/**
 * JSON Schema 2020-12. Inside a manifest it is in normal form: self-contained, with no `$schema`, `$id`, anchors or
 * `nullable`, with `$defs` only at the root, and with every `$ref` either `#` or `#/$defs/<name>`.
 */
export type Schema = boolean | SchemaObject;

export interface SchemaObject {
  $ref?: string;
  $defs?: Record<string, Schema>;
  title?: string;
  description?: string;
  default?: Json;
  examples?: Json[];
  deprecated?: boolean;

  type?: TypeName | TypeName[];
  enum?: Json[];
  const?: Json;

  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
  multipleOf?: number;

  minLength?: number;
  maxLength?: number;
  pattern?: string;
  format?: string;

  prefixItems?: Schema[];
  items?: Schema;
  minItems?: number;
  maxItems?: number;
  uniqueItems?: boolean;
  contains?: Schema;
  minContains?: number;
  maxContains?: number;
  unevaluatedItems?: Schema;

  properties?: Record<string, Schema>;
  required?: string[];
  patternProperties?: Record<string, Schema>;
  additionalProperties?: Schema;
  propertyNames?: Schema;
  minProperties?: number;
  maxProperties?: number;
  dependentRequired?: Record<string, string[]>;
  dependentSchemas?: Record<string, Schema>;
  unevaluatedProperties?: Schema;

  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  not?: Schema;
  if?: Schema;
  then?: Schema;
  else?: Schema;

  [keyword: string]: unknown;
}

export function asObject(schema: Schema): SchemaObject {
  return schema === true ? {} : schema === false ? { not: {} } : schema;
}
