import { canonicalJson, type Json, type SchemaObject, type TypeName } from "../../../core/model/index.js";
import { calleeName, external, lastName, toJson, type Value, type ValueOf } from "../evaluate/index.js";
import { inexpressible } from "../findings.js";
import type { SchemaBuilder } from "./builder.js";
import { bindVariables, type Hint, originOf, typeArguments, unionMembers, variablesIn } from "./hints.js";
import { CHECKS_MORE, LIST_TYPES, libraryName, MAP_TYPES, PLAIN_TYPES, SET_TYPES } from "./library.js";
import { applyOptions } from "./metadata.js";

/** The schema of any bare type but a class of the project. */
export function structuralSchema(builder: SchemaBuilder, hint: Hint): SchemaObject {
  const { type, scope } = hint;
  if (type.kind === "constant" && type.value === null) return { type: "null" };
  const members = unionMembers(hint);
  if (members) return unionOf(members.map((member) => builder.schemaOf(member)));
  if (type.kind === "call") return constructedSchema(builder, type, hint);
  const origin = originOf(type);
  const given = typeArguments(hint);
  if (origin.kind === "alias") {
    const variables = bindVariables(variablesIn(origin.parameters), given);
    return builder.refer(hint, origin.name, () => builder.schemaOf({ type: origin.resolve(), scope, variables }));
  }
  // `Pair = tuple[T, T]`, then `Pair[int]`.
  if (origin.kind === "subscript" || origin.kind === "union") {
    return builder.schemaOf({ type: origin, scope, variables: bindVariables(variablesIn([origin]), given) });
  }
  const name = libraryName(origin) ?? "";
  if (name === "Literal") return literalSchema(builder, type.kind === "subscript" ? type.indexes : []);
  if (name === "SkipJsonSchema") return { anyOf: [] };
  if (CHECKS_MORE.test(name)) builder.report(inexpressible(type));
  return librarySchema(builder, name, given) ?? builder.reportUnknown(origin);
}

function librarySchema(builder: SchemaBuilder, name: string, given: Hint[]): SchemaObject | undefined {
  const [first, second] = given;
  const items = () => (first ? builder.schemaOf(first) : {});
  if (LIST_TYPES.test(name)) return { type: "array", items: items() };
  if (SET_TYPES.test(name)) return { type: "array", items: items(), uniqueItems: true };
  if (MAP_TYPES.test(name)) return mapSchema(items(), second ? builder.schemaOf(second) : {});
  if (name !== "tuple" && name !== "Tuple") return structuredClone(PLAIN_TYPES.get(name));
  if (!first || lastName(second?.type) === "Ellipsis") return { type: "array", items: items() };
  return tupleSchema(first.type.kind === "sequence" ? [] : given.map((item) => builder.schemaOf(item)));
}

export function tupleSchema(items: SchemaObject[], minItems = items.length): SchemaObject {
  return { type: "array", ...(items.length > 0 && { prefixItems: items }), minItems, maxItems: items.length };
}

function mapSchema(keys: SchemaObject, values: SchemaObject): SchemaObject {
  const { type, pattern, ...limits } = keys;
  const schema = Object.keys(values).length > 0 ? values : true;
  // Keys of any other type are written as text, which their own schema would refuse.
  const isLimited = (type === "string" || keys.$ref !== undefined) && Object.keys(limits).length > 0;
  return {
    type: "object",
    ...(pattern === undefined ? { additionalProperties: schema } : { patternProperties: { [pattern]: schema } }),
    ...(isLimited && { propertyNames: limits }),
  };
}

/** `conint(gt=0)`, `conlist(str, min_length=1)`, `type(None)` and type variables that stand for nothing. */
function constructedSchema(builder: SchemaBuilder, type: ValueOf<"call">, hint: Hint): SchemaObject {
  const { positional, keywords } = type.arguments;
  const given = positional.map((argument) => ({ ...hint, type: argument }));
  const name = libraryName(type.callee) ?? "";
  if (name === "type" && positional[0]?.kind === "constant" && positional[0].value === null) return { type: "null" };
  if (calleeName(type) === "TypeVar") {
    if (given.length > 1) return unionOf(given.slice(1).map((choice) => builder.schemaOf(choice)));
    const bound = keywords.get("default") ?? keywords.get("bound") ?? external("typing.Any", type.at);
    return builder.schemaOf({ ...hint, type: bound });
  }
  const itemType = keywords.get("item_type");
  const schema =
    name.startsWith("con") && librarySchema(builder, name, itemType ? [{ ...hint, type: itemType }] : given);
  return schema && !type.arguments.rest ? applyOptions(builder, schema, keywords) : builder.reportUnknown(type);
}

function unionOf(schemas: SchemaObject[]): SchemaObject {
  const flat = schemas.flatMap((schema) =>
    Object.keys(schema).join() === "anyOf" ? (schema.anyOf as SchemaObject[]) : [schema],
  );
  const distinct = [...new Map(flat.map((schema) => [canonicalJson(schema), schema])).values()];
  const anyOf = distinct.toSorted((a, b) => Number(a.type === "null") - Number(b.type === "null"));
  return anyOf.length === 1 && anyOf[0] ? anyOf[0] : { anyOf };
}

function literalSchema(builder: SchemaBuilder, choices: Value[]): SchemaObject {
  const values: Json[] = [];
  const pending = choices.toReversed();
  const seen = new Set<Value>();
  for (let choice = pending.pop(); choice; choice = pending.pop()) {
    if (seen.has(choice)) continue;
    seen.add(choice);
    const isNested = choice.kind === "subscript" && libraryName(choice.object) === "Literal";
    const inner =
      choice.kind === "sequence" && !choice.unknownPart
        ? choice.items
        : isNested && choice.kind === "subscript" && choice.indexes;
    if (inner) for (const item of inner.toReversed()) pending.push(item);
    else {
      const { value, blocker } = toJson(choice);
      if (blocker) return builder.reportUnknown(blocker);
      values.push(value);
    }
  }
  const { enum: distinct = [], ...typed } = enumOf(values);
  return distinct.length === 1 ? { ...typed, const: distinct[0] } : { ...typed, enum: distinct };
}

export function enumOf(values: Json[]): SchemaObject {
  const types = new Set(values.map(typeOf));
  if (types.has("number")) types.delete("integer");
  const [type] = types;
  return { ...(types.size === 1 && { type }), enum: [...new Set(values)] };
}

function typeOf(value: Json): TypeName {
  if (value === null) return "null";
  if (Array.isArray(value)) return "array";
  return Number.isInteger(value) ? "integer" : (typeof value as TypeName);
}
