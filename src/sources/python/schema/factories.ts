import type { SchemaObject } from "../../../core/model/index.js";
import { calleeName, constant, itemsOf, primitiveOf, stringOf, type Value, type ValueOf } from "../evaluate/values.js";
import { inexpressible } from "../findings.js";
import { classSchema, enumSchema, withConfig } from "./classes.js";
import { settingsIn } from "./config.js";
import type { Hint, SchemaContext } from "./context.js";
import { libraryName } from "./library.js";
import { type Member, objectOf, propertyOf } from "./properties.js";

type Call = ValueOf<"call">;

/** A class that is made by a call, such as `create_model("A", x=(int, ...))`. */
export function isMadeClass(type: Value): boolean {
  return (
    type.kind === "call" &&
    /^(create_model|TypedDict|(Str|Int)?Enum|TypeAliasType)$/.test(libraryName(type.callee) ?? "")
  );
}

export function madeClassSchema(context: SchemaContext, call: Call, hint: Hint): SchemaObject {
  const { positional, keywords, rest } = call.arguments;
  const name = calleeName(call);
  const content = positional[1] ?? keywords.get("names") ?? keywords.get("value");
  if (rest) return context.giveUp(rest);
  if (name === "create_model") return createdModel(context, call, hint);
  if (!content || ("changedBy" in content && content.changedBy)) return context.giveUp(content ?? call);
  if (name === "TypeAliasType") return context.schemaOf({ ...hint, type: content });
  if (name !== "TypedDict") return enumSchema(context, enumValues(content, name === "StrEnum"), call);
  if (content.kind !== "dict") return context.giveUp(content);
  const isOptional = primitiveOf(keywords.get("total")) === false;
  return recordOf(
    context,
    [...content.entries].map(([name, { value }]) => ({ name, hint: { ...hint, type: value }, isOptional })),
  );
}

export function recordOf(context: SchemaContext, members: Member[]): SchemaObject {
  return objectOf(members.flatMap((member) => propertyOf(context, member) ?? []));
}

function enumValues(content: Value, isText: boolean): Value[] {
  if (content.kind === "dict") return [...content.entries.values()].map(({ value }) => value);
  const items =
    itemsOf(content) ??
    stringOf(content)
      ?.split(/[\s,]+/)
      .map((name) => constant(name, content.at));
  return (items ?? [content]).map((item, index) => {
    const name = stringOf(item);
    return name === undefined
      ? (itemsOf(item)?.[1] ?? item)
      : constant(isText ? name.toLowerCase() : index + 1, item.at);
  });
}

function createdModel(context: SchemaContext, { arguments: { keywords } }: Call, hint: Hint): SchemaObject {
  const fields = [...keywords].filter(([name]) => !name.startsWith("_"));
  const own = recordOf(
    context,
    fields.map(([name, value]) => {
      const [type = value, assigned] = itemsOf(value) ?? [];
      return { name, hint: { ...hint, type }, assigned };
    }),
  );
  const [base, validators] = [keywords.get("__base__"), keywords.get("__validators__")];
  if (validators) context.report(inexpressible(validators.at));
  if (base && base.kind !== "class" && libraryName(base) !== "BaseModel") context.giveUp(base);
  const { description: _, ...inherited } =
    base?.kind === "class" ? classSchema(context, base, { ...hint, type: base }) : {};
  const required = [...(inherited.required ?? []).filter((name) => !keywords.has(name)), ...(own.required ?? [])];
  const description = stringOf(keywords.get("__doc__"));
  const schema = {
    ...inherited,
    ...own,
    properties: { ...inherited.properties, ...own.properties },
    required,
    ...(description && { description }),
  };
  return withConfig(context, schema, new Map(settingsIn(context, keywords.get("__config__"))));
}
