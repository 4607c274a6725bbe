import { type SchemaObject, setOwn } from "../../../core/model/index.js";
import {
  calleeName,
  isField,
  lastName,
  primitiveOf,
  stringOf,
  toJson,
  unknown,
  type Value,
} from "../evaluate/index.js";
import { dynamicValue } from "../findings.js";
import type { SchemaBuilder } from "./builder.js";
import { type Hint, unwrap } from "./hints.js";
import { applyOptions, readMetadata } from "./metadata.js";

/** A field of a class, or a parameter of a function. */
export interface Member {
  name: string;
  hint: Hint;
  /** What follows `=`: a default, or a call of `Field`. */
  assigned?: Value;
  /** In a TypedDict with `total=False`. */
  isOptional?: boolean;
  /** What the model's alias generator makes of the name. */
  alias?: Value;
}

export interface Property {
  name: string;
  schema: SchemaObject;
  isRequired: boolean;
}

/** Nothing for a member that callers do not give. */
export function propertyOf(builder: SchemaBuilder, member: Member): Property | undefined {
  const { assigned } = member;
  const bare = unwrap(builder.machine, member.hint);
  const field = assigned && isField(assigned) ? [assigned] : [];
  const options = readMetadata(builder, [...bare.metadata, ...field]);
  if (calleeName(assigned) === "field" && primitiveOf(options.get("init")) === false) return undefined;
  const schema = applyOptions(builder, builder.schemaOf(bare), options);
  if (schema.anyOf?.length === 0) return undefined;

  const given = field.length > 0 ? options.get("default") : (assigned ?? options.get("default"));
  const fallback = /^(Ellipsis|PydanticUndefined)$/.test(lastName(given) ?? "") ? undefined : given;
  const { value, blocker } = fallback ? toJson(fallback) : {};
  if (fallback && blocker) builder.report(dynamicValue(`default of "${member.name}"`, blocker, fallback));
  const isOptional =
    bare.qualifiers.includes("NotRequired") || (member.isOptional && !bare.qualifiers.includes("Required"));
  return {
    name: aliasOf(builder, options.get("validation_alias") ?? options.get("alias") ?? member.alias) ?? member.name,
    schema: value === undefined ? schema : { ...schema, default: value },
    isRequired: !fallback && !options.has("default_factory") && !isOptional,
  };
}

function aliasOf(builder: SchemaBuilder, alias: Value | undefined): string | undefined {
  if (!alias || calleeName(alias) === "AliasPath") return undefined;
  const isChoice = alias.kind === "call" && calleeName(alias) === "AliasChoices";
  const chosen = isChoice ? alias.arguments.positional.find((choice) => calleeName(choice) !== "AliasPath") : alias;
  if (stringOf(chosen) === undefined) builder.reportUnknown(chosen ?? unknown(alias.at));
  return stringOf(chosen);
}

export function objectOf(members: readonly Property[]): SchemaObject {
  const properties: Record<string, SchemaObject> = {};
  for (const { name, schema } of members) setOwn(properties, name, schema);
  const required = [...new Set(members.filter(({ isRequired }) => isRequired).map(({ name }) => name))];
  return { type: "object", properties, ...(required.length > 0 && { required }) };
}
