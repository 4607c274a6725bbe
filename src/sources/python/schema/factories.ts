import type { SchemaObject } from "../../../core/model/index.js";
import {
  calleeName,
  constant,
  itemsOf,
  primitiveOf,
  stringOf,
  unknownPartOf,
  type Value,
  type ValueOf,
} from "../evaluate/index.js";
import { inexpressible } from "../findings.js";
import type { SchemaBuilder } from "./builder.js";
import { classSchema, enumSchema, withConfig } from "./classes.js";
import { settingsIn } from "./config.js";
import type { Hint } from "./hints.js";
import { libraryName } from "./library.js";
import { type Member, objectOf, propertyOf } from "./properties.js";

type Call = ValueOf<"call">;

/** A class that is made by a call, such as `create_model("A", x=(int, ...))`. */
export function isFactoryClass(type: Value): boolean {
  return (
    type.kind === "call" &&
    /^(create_model|TypedDict|(Str|Int)?Enum|TypeAliasType)$/.test(libraryName(type.callee) ?? "")
  );
}

export function factoryClassSchema(builder: SchemaBuilder, call: Call, hint: Hint): SchemaObject {
  const { positional, keywords, rest } = call.arguments;
  const name = calleeName(call);
  const content = positional[1] ?? keywords.get("names") ?? keywords.get("value");
  if (rest) return builder.reportUnknown(rest);
  if (name === "create_model") return createdModel(builder, call, hint);
  if (!content || unknownPartOf(content)) return builder.reportUnknown(content ?? call);
  if (name === "TypeAliasType") return builder.schemaOf({ ...hint, type: content });
  if (name !== "TypedDict") return enumSchema(builder, enumValues(content, name === "StrEnum"), call);
  if (content.kind !== "dict") return builder.reportUnknown(content);
  const isOptional = primitiveOf(keywords.get("total")) === false;
  return recordOf(
    builder,
    [...content.entries].map(([name, { value }]) => ({ name, hint: { ...hint, type: value }, isOptional })),
  );
}

export function recordOf(builder: SchemaBuilder, members: Member[]): SchemaObject {
  return objectOf(members.flatMap((member) => propertyOf(builder, member) ?? []));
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

function createdModel(builder: SchemaBuilder, { arguments: { keywords } }: Call, hint: Hint): SchemaObject {
  const fields = [...keywords].filter(([name]) => !name.startsWith("_"));
  const own = recordOf(
    builder,
    fields.map(([name, value]) => {
      const [type = value, assigned] = itemsOf(value) ?? [];
      return { name, hint: { ...hint, type }, assigned };
    }),
  );
  const [base, validators] = [keywords.get("__base__"), keywords.get("__validators__")];
  if (validators) builder.report(inexpressible(validators));
  if (base && base.kind !== "class" && libraryName(base) !== "BaseModel") builder.reportUnknown(base);
  const { description: _, ...inherited } =
    base?.kind === "class" ? classSchema(builder, base, { ...hint, type: base }) : {};
  const required = [...(inherited.required ?? []).filter((name) => !keywords.has(name)), ...(own.required ?? [])];
  const description = stringOf(keywords.get("__doc__"));
  const schema = {
    ...inherited,
    ...own,
    properties: { ...inherited.properties, ...own.properties },
    required,
    ...(description && { description }),
  };
  return withConfig(builder, schema, new Map(settingsIn(builder, keywords.get("__config__"))));
}
