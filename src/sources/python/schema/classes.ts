import type { SchemaObject } from "../../../core/model/index.js";
import {
  ancestryOf,
  type ClassValue,
  calleeName,
  cleandoc,
  constant,
  enumMembers,
  fieldsOf,
  findMember,
  inheritsFrom,
  isDataclass,
  isEnum,
  isModel,
  lastName,
  memberValue,
  primitiveOf,
  sequence,
  stringOf,
  toJson,
  type Value,
} from "../evaluate/index.js";
import { dynamicSchema, inexpressible } from "../findings.js";
import { codeOf, decoratorNames, quote } from "../syntax/index.js";
import type { SchemaBuilder } from "./builder.js";
import { configOf, generatedAlias } from "./config.js";
import { bindVariables, type Hint, originOf, typeArguments, unwrap, variablesIn } from "./hints.js";
import { isMarkedInjected } from "./injection.js";
import { libraryName } from "./library.js";
import { applyOptions, type Options, SCHEMA_HOOKS, writtenSchema } from "./metadata.js";
import { type Member, objectOf, propertyOf } from "./properties.js";
import { enumOf, tupleSchema } from "./types.js";

/** Bases that bring no field of their own. */
const EMPTY_BASES =
  /^(BaseModel|RootModel|GenericModel|BaseSettings|SQLModel|TypedDict|NamedTuple|Generic|Protocol|ABC|object)$/;
const VALIDATORS = /^((field|model|root)_)?validator$/;

/** Whether its fields say what an instance is made from. */
export const isRecordClass = (type: ClassValue): boolean =>
  isModel(type) || isDataclass(type) || inheritsFrom(type, /^TypedDict$/);

/** `hint` is the class itself, or the class with type arguments. */
export function classSchema(builder: SchemaBuilder, type: ClassValue, hint: Hint): SchemaObject {
  const { docstring } = type.definition;
  const schema = isEnum(type)
    ? enumSchema(builder, [...enumMembers(type).values()], type)
    : instanceSchema(builder, type, hint);
  return docstring && schema.description === undefined ? { ...schema, description: cleandoc(docstring.text) } : schema;
}

export function enumSchema(builder: SchemaBuilder, members: Value[], type: Value): SchemaObject {
  const { value, blocker } = toJson(sequence(members, type.at));
  return Array.isArray(value) && value.length > 0 ? enumOf(value) : builder.reportUnknown(blocker ?? type);
}

function instanceSchema(builder: SchemaBuilder, type: ClassValue, hint: Hint): SchemaObject {
  const hook = SCHEMA_HOOKS.map((name) => memberValue(type, name)).find(Boolean);
  if (hook) builder.report(dynamicSchema(`${quote(hook.at)} makes it as the code runs`, hook));
  const base = ancestryOf(type).externalBases.find((value) => !EMPTY_BASES.test(lastName(value) ?? ""));
  // `class Name(str)` is a string; a base from another package has fields that cannot be seen.
  if (base && fieldsOf(type).size === 0) return builder.schemaOf({ ...hint, type: base });
  if (base) builder.reportUnknown(base);
  if (!isRecordClass(type) && fieldsOf(type).size === 0) {
    builder.report(dynamicSchema(`the class ${quote(type.at)} has no annotated fields`, type));
  }
  reportValidators(builder, type);
  const config = configOf(builder, type);
  const variables = variablesOfAncestors(type, hint);
  const members = membersOf(builder, type, config, variables);
  if (inheritsFrom(type, /^RootModel$/)) {
    const root = members.find(({ name }) => name === "root") ?? { name: "root", hint: rootHint(type, hint, variables) };
    return propertyOf(builder, root)?.schema ?? {};
  }
  const usesDocstrings = primitiveOf(config.get("use_attribute_docstrings")) === true;
  const docstrings = usesDocstrings ? attributeDocstrings(type) : undefined;
  const properties = members.flatMap((member) => {
    const property = propertyOf(builder, member);
    const description = docstrings?.get(member.name);
    if (property && description) property.schema.description ??= description;
    return property ?? [];
  });
  if (!inheritsFrom(type, /^NamedTuple$/)) return withConfig(builder, objectOf(properties), config);
  return tupleSchema(
    properties.map(({ schema }) => schema),
    properties.filter(({ isRequired }) => isRequired).length,
  );
}

export function withConfig(builder: SchemaBuilder, schema: SchemaObject, config: Options): SchemaObject {
  const setting = config.get("extra");
  const extra = stringOf(setting) ?? lastName(setting);
  if (setting && extra === undefined && primitiveOf(setting) !== null) builder.reportUnknown(setting);
  for (const [name, value] of config) if (/str_(min|max)_length$/.test(name)) builder.report(inexpressible(value));
  const title = config.get("title");
  return {
    ...applyOptions(builder, schema, new Map(title ? [["title", title]] : [])),
    ...((extra === "forbid" || extra === "allow") && { additionalProperties: extra === "allow" }),
    ...writtenSchema(builder, config.get("json_schema_extra") ?? config.get("schema_extra")),
  };
}

type Variables = Map<ClassValue, ReadonlyMap<string, Hint>>;

function membersOf(builder: SchemaBuilder, type: ClassValue, config: Options, variables: Variables): Member[] {
  const { machine } = builder;
  const isPydantic = isModel(type);
  return [...fieldsOf(type)].flatMap(([name, { type: annotation, scope, owner, name: at }]) => {
    if (isPydantic && (name.startsWith("_") || name === "model_config")) return [];
    const hint = { type: annotation(), scope, variables: variables.get(owner) };
    if (/^(ClassVar|KW_ONLY)$/.test(libraryName(originOf(unwrap(machine, hint).type)) ?? "")) return [];
    if (isMarkedInjected(machine, hint) || (builder.root === type && builder.injected.has(name))) return [];
    // A model's field that is annotated again loses the default of its base.
    const binding = isPydantic ? owner.members.own(name) : findMember(type, name)?.binding;
    return {
      name,
      hint,
      assigned: binding && machine.resolve(binding, at),
      isOptional: primitiveOf(owner.bases.keywords.get("total")) === false,
      alias: generatedAlias(builder, config, name, at),
    };
  });
}

/** What the type variables stand for in the class and in each of its bases. */
function variablesOfAncestors(type: ClassValue, hint: Hint): Variables {
  const parametersOf = ({ definition, bases }: ClassValue) => {
    const generic = bases.positional.filter((base) => libraryName(originOf(base)) === "Generic");
    return definition.typeParameters.length > 0
      ? definition.typeParameters
      : variablesIn([...generic, ...bases.positional]);
  };
  const variables: Variables = new Map([[type, bindVariables(parametersOf(type), typeArguments(hint))]]);
  for (const owner of ancestryOf(type).classes) {
    for (const base of owner.bases.positional) {
      const origin = originOf(base);
      const given = typeArguments({ ...hint, type: base, variables: variables.get(owner) });
      if (origin.kind === "class") variables.set(origin, bindVariables(parametersOf(origin), given));
    }
  }
  return variables;
}

/** `X` in `class A(RootModel[X])`. */
function rootHint(type: ClassValue, hint: Hint, variables: Variables): Hint {
  const given = ancestryOf(type).classes.flatMap((owner) =>
    owner.bases.positional
      .filter((base) => lastName(originOf(base)) === "RootModel")
      .flatMap((base) => typeArguments({ ...hint, type: base, variables: variables.get(owner) })),
  );
  return given[0] ?? { ...hint, type: constant("object", type.at) };
}

function reportValidators(builder: SchemaBuilder, type: ClassValue): void {
  for (const { definition, members } of ancestryOf(type).classes) {
    for (const method of definition.body) {
      if (method.kind !== "function") continue;
      const isHook = /^(__post_init__|model_post_init|__init__)$/.test(method.name);
      const mayRefuse = isHook && /\b(raise|assert)\b/.test(codeOf(method));
      const check = members.own(method.name);
      if (typeof check === "object" && (mayRefuse || decoratorNames(method).some((name) => VALIDATORS.test(name))))
        builder.report(
          inexpressible(check.kind === "function" ? { ...check, self: type, at: method.nameSpan } : check),
        );
    }
    // `_check = field_validator("a")(check)`
    for (const name of members.names()) {
      const value = members.own(name);
      if (typeof value === "object" && value.kind === "call" && VALIDATORS.test(calleeName(value.callee) ?? "")) {
        builder.report(inexpressible(value));
      }
    }
  }
}

/** The strings that stand under fields. */
function attributeDocstrings(type: ClassValue): Map<string, string> {
  const docstrings = new Map<string, string>();
  for (const { definition } of ancestryOf(type).classes.toReversed()) {
    for (const [index, statement] of definition.body.entries()) {
      const next = definition.body[index + 1];
      const target = statement.kind === "assign" ? statement.targets[0] : undefined;
      const text = next?.kind === "expression" && next.value.kind === "constant" ? next.value.value : undefined;
      if (target?.kind === "name" && typeof text === "string") docstrings.set(target.name, cleandoc(text));
    }
  }
  return docstrings;
}
