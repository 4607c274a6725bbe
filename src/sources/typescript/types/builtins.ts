import type { Site } from "../modules/index.js";
import { unknown } from "../values/index.js";
import {
  arrayOf,
  type LazyType,
  literal,
  type Member,
  type ObjectType,
  objectType,
  optionsOf,
  plain,
  type Type,
  unionOf,
  unreadable,
} from "./model.js";
import { asObject, isWithin, literalKeys } from "./operators.js";

type Builtin = (first: LazyType, second: LazyType, site: Site) => Type;

export const ANY = plain({});

export const KEYWORD_TYPES = new Map<string, Type>([
  ["TSStringKeyword", plain({ type: "string" })],
  ["TSNumberKeyword", plain({ type: "number" })],
  ["TSBigIntKeyword", plain({ type: "integer" })],
  ["TSBooleanKeyword", plain({ type: "boolean" })],
  ["TSObjectKeyword", objectType()],
  ["TSAnyKeyword", ANY],
  ["TSUnknownKeyword", ANY],
  ["TSNullKeyword", literal(null)],
  ["TSUndefinedKeyword", literal(undefined)],
  ["TSVoidKeyword", literal(undefined)],
  ["TSNeverKeyword", unionOf([])],
]);

function changeMembers(type: Type, site: Site, change: (members: [string, Member][]) => [string, Member][]): Type {
  const changed = optionsOf(type).map((option) => {
    const object = asObject(option);
    if (!object) return option.kind === "literal" || option.kind === "plain" ? option : unreadable(site, option);
    return { ...objectType(change([...object.members]), object.gaps), others: object.others };
  });
  return unionOf(changed);
}

const withOptional =
  (optional: boolean): Builtin =>
  (type, _, site) =>
    changeMembers(type(), site, (members) => members.map(([key, member]) => [key, { ...member, optional }]));

const withKeys =
  (keep: boolean): Builtin =>
  (type, keyType, site) => {
    const keys = literalKeys(keyType());
    if (!keys) return unreadable(site, keyType());
    const named = new Set(keys);
    return changeMembers(type(), site, (members) => members.filter(([key]) => named.has(key) === keep));
  };

const withOptions =
  (keep: boolean): Builtin =>
  (type, bound, site) => {
    const options = optionsOf(type());
    const answers = options.map((option) => isWithin(option, bound()));
    if (answers.includes(undefined)) return unreadable(site, options[answers.indexOf(undefined)]);
    return unionOf(options.filter((_, index) => answers[index] === keep));
  };

const record: Builtin = (keyType, type, site) => {
  const key = keyType();
  const keys = literalKeys(key);
  if (keys) return objectType(keys.map((name) => [name, { type, optional: false, site }]));
  const gaps: ObjectType["gaps"] = key.kind === "unknown" ? [key] : [];
  return { ...objectType([], gaps), others: type };
};

const same: Builtin = (type) => type();
const constant = (names: string, type: Type) => names.split(" ").map((name): [string, Builtin] => [name, () => type]);
const named = (names: string, builtin: Builtin) => names.split(" ").map((name): [string, Builtin] => [name, builtin]);

/** The global types that have a JSON form, with the spellings that JSDoc allows. */
const BUILTINS = new Map<string, Builtin>([
  ...named("Array ReadonlyArray Iterable array", (item) => arrayOf(item)),
  ...named("Set ReadonlySet", (item) => ({ ...arrayOf(item), unique: true })),
  ...named("Record Object Map ReadonlyMap", record),
  ...named("Readonly Promise Awaited NoInfer", same),
  ["Partial", withOptional(true)],
  ["Required", withOptional(false)],
  ["Pick", withKeys(true)],
  ["Omit", withKeys(false)],
  ["Extract", withOptions(true)],
  ["Exclude", withOptions(false)],
  ["NonNullable", (type) => unionOf(optionsOf(type()).filter((one) => one.kind !== "literal" || one.value != null))],
  ...constant("String", plain({ type: "string" })),
  ...constant("Number float", plain({ type: "number" })),
  ...constant("integer int", plain({ type: "integer" })),
  ...constant("Boolean bool", plain({ type: "boolean" })),
  ...constant("Date", plain({ type: "string", format: "date-time" })),
  ...constant("URL", plain({ type: "string", format: "uri" })),
]);

export function builtinType(name: string, [first, second]: readonly LazyType[], site: Site): Type {
  const builtin = BUILTINS.get(name);
  if (!builtin) return unknown(site, "is not declared in the project, or has no JSON form");
  return builtin(first ?? (() => ANY), second ?? (() => ANY), site);
}
