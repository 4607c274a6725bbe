import { isRecord, type JsonObject } from "../../../core/model/index.js";
import type { Site } from "../modules/index.js";
import { blame, is, isPrimitive, type Value } from "../values/index.js";
import { zodToJson } from "../zod/index.js";
import {
  lazyType,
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

const MAX_OPTIONS = 1000;

/** The members of a type; nothing if it is no object. */
export function asObject(type: Type): ObjectType | undefined {
  if (type.kind === "object") return type;
  if (type.kind !== "converted" || !isRecord(type.schema.properties)) return undefined;
  const { schema, site, problems } = type;
  if (JSON.stringify(schema).includes('"$ref"')) return undefined;
  const required = new Set(Array.isArray(schema.required) ? schema.required : []);
  const members = Object.entries(schema.properties as Record<string, JsonObject>).map(
    ([key, member]): [string, Member] => [
      key,
      { type: () => ({ kind: "converted", schema: member, site, problems: [] }), optional: !required.has(key), site },
    ],
  );
  return objectType(members, problems);
}

/** The keys that a type of keys allows, if they can be listed. */
export function literalKeys(type: Type): string[] | undefined {
  const keys = optionsOf(type).map((option) => (option.kind === "literal" ? String(option.value) : undefined));
  return keys.every((key) => key !== undefined) ? keys : undefined;
}

export function keysOf(type: Type, site: Site): Type {
  const object = asObject(type);
  if (!object || object.gaps.some(({ warning }) => !warning)) return unreadable(site, object?.gaps[0] ?? type);
  return object.others ? plain({ type: "string" }) : unionOf([...object.members.keys()].map(literal));
}

/** `T[K]`. */
export function indexed(type: Type, index: Type, site: Site): Type {
  const keys = literalKeys(index);
  if (type.kind === "union") return unionOf(type.options.map((option) => indexed(option, index, site)));
  if (type.kind === "list") {
    const places = keys ? keys.map((key) => type.places[Number(key)]?.type ?? type.others) : [];
    const all = keys ? places : [...type.places.map((place) => place.type), type.others];
    return unionOf(all.flatMap((place) => place?.() ?? []));
  }
  const object = asObject(type);
  const found = (keys ?? [undefined]).map((key) => object?.members.get(key ?? "")?.type ?? object?.others);
  if (found.every((member) => member !== undefined)) return unionOf(found.map((member) => member()));
  return unreadable(site, index.kind === "unknown" ? index : type);
}

/** `A & B`, and `interface B extends A` when `right` overrides. */
export function intersect(left: Type, right: Type, site: Site, overrides = false): Type {
  if (left.kind === "union" || right.kind === "union") {
    if (optionsOf(left).length * optionsOf(right).length > MAX_OPTIONS) return unreadable(site);
    return unionOf(optionsOf(left).flatMap((a) => optionsOf(right).map((b) => intersect(a, b, site))));
  }
  const [a, b] = [asObject(left), asObject(right)];
  if (a && b) return mergeObjects(a, b, overrides);
  const [object, other] = a ? [a, right] : [b, left];
  // An object beside a primitive is a brand, as in `string & { __brand: "id" }`.
  if (object && other.kind === "unknown") return { ...object, gaps: [...object.gaps, other] };
  if (object) return isAny(other) ? object : other;
  if (left.kind === "literal" || right.kind === "literal") {
    const [value, wider] = left.kind === "literal" ? [left, right] : [right, left];
    return wider.kind === "unknown" ? wider : isWithin(value, wider) ? value : unionOf([]);
  }
  if (left.kind === "plain" && right.kind === "plain") return plain({ ...left.schema, ...right.schema });
  return left === right ? left : unreadable(site, left.kind === "unknown" ? left : right);
}

function mergeObjects(a: ObjectType, b: ObjectType, overrides: boolean): ObjectType {
  const merged = objectType(a.members, [...new Set([...a.gaps, ...b.gaps])]);
  for (const [key, member] of b.members) {
    const earlier = merged.members.get(key);
    const both = earlier &&
      !overrides && {
        type: lazyType(member.site, () => intersect(earlier.type(), member.type(), member.site)),
        optional: earlier.optional && member.optional,
      };
    merged.members.set(key, { ...member, doc: member.doc ?? earlier?.doc, ...both });
  }
  return { ...merged, others: b.others ?? a.others };
}

const isAny = (type: Type) => type.kind === "plain" && Object.keys(type.schema).length === 0;

/** Whether `type extends bound`. Objects are told apart by their literal members. Nothing if it cannot be said. */
export function isWithin(type: Type, bound: Type, depth = 0): boolean | undefined {
  if (type === bound || isAny(bound)) return true;
  if (type.kind === "union" || bound.kind === "union") {
    const answers = optionsOf(type).map((a) => optionsOf(bound).map((b) => isWithin(a, b, depth)));
    if (answers.every((row) => row.includes(true))) return true;
    return answers.flat().includes(undefined) ? undefined : false;
  }
  if (type.kind === "unknown" || bound.kind === "unknown" || depth > 3) return undefined;
  if (bound.kind === "literal") return type.kind === "literal" && type.value === bound.value;
  if (bound.kind === "plain") {
    return (
      bound.schema.type === (type.kind === "literal" ? typeof type.value : type.kind === "plain" && type.schema.type)
    );
  }
  if (type.kind === "literal" || type.kind === "plain") return false;
  if (type.kind !== "object" || bound.kind !== "object") return undefined;
  const answers = [...bound.members].map(([key, member]) => {
    const own = type.members.get(key);
    return own ? isWithin(own.type(), member.type(), depth + 1) : member.optional;
  });
  return answers.includes(false) ? false : answers.includes(undefined) ? undefined : true;
}

/** `typeof value`. Without `as const`, `"a"` is a string. */
export function typeOfValue(value: Value, site: Site, exact: boolean): Type {
  if (isPrimitive(value)) return exact || value == null ? literal(value) : plain({ type: typeof value });
  if (is(value, "zod")) {
    const { schema, problems } = zodToJson(value, "input");
    return schema ? { kind: "converted", schema, site: value.site, problems } : unreadable(site, problems[0]);
  }
  if (!is(value, "list") && !is(value, "object")) return blame(value, site, "has no JSON form");
  const inner = (get: () => Value, at: Site) => lazyType(at, () => typeOfValue(get(), at, isConstant(value.site)));
  if (is(value, "object")) {
    const members = [...value.slots].map(([key, { get, site }]): [string, Member] => [
      key,
      { type: inner(get, site), optional: false, site },
    ]);
    return objectType(members, value.gaps);
  }
  const places = value.items.map((item) => ({ type: inner(() => item, value.site), optional: false }));
  if (value.gaps[0] || isConstant(value.site)) return value.gaps[0] ?? { kind: "list", places };
  const others = lazyType(site, () => (places.length > 0 ? unionOf(places.map(({ type }) => type())) : plain({})));
  return { kind: "list", places: [], others };
}

function isConstant({ module, node }: Site): boolean {
  if (node.type === "TSEnumDeclaration") return true;
  for (let outer = node.parent; outer && !outer.type.endsWith("Declarator"); outer = outer.parent) {
    const cast = outer.type === "TSAsExpression" ? outer.typeAnnotation : undefined;
    if (cast && module.file.text.slice(cast.start, cast.end) === "const") return true;
  }
  return false;
}
