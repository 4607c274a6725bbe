import { isRecord, type Json, type SchemaObject, withoutUndefined } from "../../../core/model/index.js";
import {
  calleeName,
  constant,
  dependingOn,
  findMember,
  lastName,
  primitiveOf,
  stringOf,
  toJson,
  truthOf,
  type Value,
  type ValueOf,
} from "../evaluate/index.js";
import { dynamicSchema, dynamicValue, inexpressible } from "../findings.js";
import { quote } from "../syntax/index.js";
import type { SchemaBuilder } from "./builder.js";

/** The keyword arguments of `Field`, or what stands for them. */
export type Options = Map<string, Value>;

/** Calls whose arguments are options, with the names of their positional ones. */
const OPTION_CALLS = new Map<string, string[]>([
  ["Field", ["default"]],
  ["field", []],
  ["StringConstraints", []],
  ["Interval", []],
  ["Gt", ["gt"]],
  ["Ge", ["ge"]],
  ["Lt", ["lt"]],
  ["Le", ["le"]],
  ["MultipleOf", ["multiple_of"]],
  ["MinLen", ["min_length"]],
  ["MaxLen", ["max_length"]],
  ["Len", ["min_length", "max_length"]],
  ["Doc", ["description"]],
  ["Discriminator", ["discriminator"]],
  ["WithJsonSchema", ["json_schema"]],
  ["Examples", ["examples"]],
]);

const BOUNDS = new Map([
  ["gt", "exclusiveMinimum"],
  ["ge", "minimum"],
  ["lt", "exclusiveMaximum"],
  ["le", "maximum"],
  ["multiple_of", "multipleOf"],
]);

/** Metadata that has no bearing on which values are accepted. */
const HARMLESS = /^(Strict|Tag|(Plain|Wrap)Serializer|SkipValidation|SerializeAsAny|AllowInfNan|FailFast|deprecated)$/;
export const SCHEMA_HOOKS = ["__get_pydantic_json_schema__", "__get_pydantic_core_schema__", "__modify_schema__"];

/** What the metadata of `Annotated` says. A later option replaces an earlier one. */
export function readMetadata(builder: SchemaBuilder, metadata: readonly Value[]): Options {
  const options: Options = new Map();
  for (const item of metadata) {
    const name = calleeName(item) ?? lastName(item) ?? "";
    if (item.kind === "call" && OPTION_CALLS.has(name))
      addArguments(builder, options, item, OPTION_CALLS.get(name) ?? []);
    else if (item.kind === "constant") {
      if (stringOf(item) && !options.has("description")) options.set("description", item);
    } else if (item.kind === "instance" || item.kind === "class") {
      const type = item.kind === "class" ? item : item.class;
      if (SCHEMA_HOOKS.some((hook) => findMember(type, hook))) builder.reportUnknown(item);
    } else if (item.kind === "unknown") builder.report(dynamicValue("metadata of a type", item, item));
    else if (name === "SkipJsonSchema") options.set("skip", item);
    else if (!HARMLESS.test(name)) builder.report(inexpressible(item));
  }
  return options;
}

function addArguments(builder: SchemaBuilder, options: Options, call: ValueOf<"call">, names: string[]): void {
  const { positional, keywords, rest } = call.arguments;
  if (rest) builder.reportUnknown(rest);
  for (const [index, name] of names.entries()) if (positional[index]) options.set(name, positional[index]);
  for (const [name, value] of keywords) if (name === "default" || primitiveOf(value) !== null) options.set(name, value);
}

export function applyOptions(builder: SchemaBuilder, base: SchemaObject, options: Options): SchemaObject {
  if (options.has("skip")) return { anyOf: [] };
  let schema = base;
  for (const [name, value] of options) {
    if (BOUNDS.has(name) || /^((min|max)_(length|items)|pattern|regex)$/.test(name)) {
      schema = constrain(builder, schema, name, value);
    } else if (name === "discriminator") schema = discriminated(builder, schema, value);
    else if (name === "max_digits" || name === "decimal_places") builder.report(inexpressible(value));
  }
  const known = (name: string) => {
    const given = options.get(name);
    const { value, blocker } = given ? toJson(given) : {};
    if (given && blocker) builder.report(dynamicValue(name === "examples" ? "list of examples" : name, blocker, given));
    return value;
  };
  const deprecation = options.get("deprecated");
  const prose = withoutUndefined({
    title: known("title"),
    description: known("description"),
    examples: known("examples"),
    deprecated: deprecation && truthOf(deprecation) !== false ? true : undefined,
  }) as SchemaObject;
  const replacement = writtenSchema(builder, options.get("json_schema"));
  return { ...(replacement ?? schema), ...prose, ...writtenSchema(builder, options.get("json_schema_extra")) };
}

/** Keywords that the author wrote as a dict. */
export function writtenSchema(builder: SchemaBuilder, written: Value | undefined): SchemaObject | undefined {
  if (!written || primitiveOf(written) === null) return undefined;
  const { value, blocker } = toJson(written);
  if (blocker?.kind === "function")
    builder.report(dynamicSchema(`${quote(blocker.at)} changes it as the code runs`, blocker));
  else if (!isRecord(value)) builder.reportUnknown(blocker ?? written);
  return isRecord(value) ? value : undefined;
}

function constrain(builder: SchemaBuilder, schema: SchemaObject, name: string, given: Value): SchemaObject {
  const isCompiled =
    given.kind === "call" && calleeName(given) === "compile" && given.arguments.positional.length === 1;
  const { value, blocker } = toJson((isCompiled && given.arguments.positional[0]) || given);
  if (value === null) return schema;
  const constrained = withConstraint(schema, name, value ?? 0);
  // Such as a bound on a date. `gt` and `ge` differ, so the name is part of what is unread.
  const bound = dependingOn([constant(name, given.at), given], given.at);
  if (constrained === schema) builder.report(inexpressible(bound));
  else if (blocker) builder.report(dynamicValue(`constraint \`${name}\``, blocker, bound));
  return blocker ? schema : constrained;
}

/** `schema` itself when the constraint applies to none of its types. */
function withConstraint(schema: SchemaObject, name: string, value: Json): SchemaObject {
  if (schema.anyOf) {
    const anyOf = schema.anyOf.map((member) => withConstraint(member as SchemaObject, name, value));
    return anyOf.some((member, index) => member !== schema.anyOf?.[index]) ? { ...schema, anyOf } : schema;
  }
  const keyword = keywordFor(name, schema);
  return keyword === undefined ? schema : { ...schema, [keyword]: value };
}

const SIZES = new Map<unknown, string>([
  ["string", "Length"],
  ["array", "Items"],
  ["object", "Properties"],
]);

function keywordFor(name: string, { type, $ref }: SchemaObject): string | undefined {
  if (BOUNDS.has(name))
    return type === undefined || type === "integer" || type === "number" ? BOUNDS.get(name) : undefined;
  if (name === "pattern" || name === "regex") return type === undefined || type === "string" ? "pattern" : undefined;
  const size = SIZES.get(type ?? ($ref === undefined ? "string" : undefined));
  return size && name.slice(0, 3) + size;
}

function discriminated(builder: SchemaBuilder, schema: SchemaObject, tag: Value): SchemaObject {
  const { anyOf, ...rest } = schema;
  const propertyName = stringOf(tag.kind === "call" ? tag.arguments.positional[0] : tag);
  if (propertyName === undefined) builder.report(inexpressible(tag));
  const oneOf = (anyOf as SchemaObject[] | undefined)?.filter(({ type }) => type !== "null") ?? [];
  if (oneOf.length < 2) return schema;
  const choice = { oneOf, ...(propertyName !== undefined && { discriminator: { propertyName } }) };
  return oneOf.length === anyOf?.length ? { ...choice, ...rest } : { anyOf: [choice, { type: "null" }], ...rest };
}
