import type { Annotation, Binding } from "./scope.js";
import { type ClassValue, calleeName, constant, lastName, type Value } from "./values.js";

interface Ancestry {
  /** The class and its bases in this project, in the order in which Python looks for a member. */
  classes: ClassValue[];
  /** Its bases from other packages. */
  foreign: Value[];
}

const MOST_ANCESTORS = 100;
const ancestries = new WeakMap<ClassValue, Ancestry>();

/** Called as each class is defined, so its bases are always done and nothing recurses far. */
export function ancestryOf(value: ClassValue): Ancestry {
  let ancestry = ancestries.get(value);
  if (ancestry) return ancestry;
  const bases = value.bases.positional.map((base) => (base.kind === "subscript" ? base.object : base));
  const inherited = bases.flatMap((base) => (base.kind === "class" ? ancestryOf(base).classes : []));
  // A base that several share comes after all of them.
  const classes = [value, ...[...new Set(inherited.toReversed())].reverse()];
  const foreign = [...new Set(bases.flatMap((base) => (base.kind === "class" ? ancestryOf(base).foreign : base)))];
  if (classes.length > MOST_ANCESTORS) foreign.push({ kind: "unknown", at: value.at, reason: "has too many bases" });
  ancestry = { classes: classes.slice(0, MOST_ANCESTORS), foreign: foreign.slice(-MOST_ANCESTORS) };
  ancestries.set(value, ancestry);
  return ancestry;
}

export function inheritsFrom(value: ClassValue, name: RegExp): boolean {
  return ancestryOf(value).foreign.some((base) => name.test(lastName(base) ?? ""));
}

export const isEnum = (value: ClassValue): boolean =>
  inheritsFrom(value, /^(Str|Int|Repr)?Enum$|^(Text|Integer)Choices$/);

export const isModel = (value: ClassValue): boolean =>
  inheritsFrom(value, /^(BaseModel|RootModel|GenericModel|BaseSettings|SQLModel)$/);

export function isDataclass(value: ClassValue): boolean {
  const isMarked = ({ decorators }: ClassValue) =>
    decorators.some((d) => (calleeName(d) ?? lastName(d)) === "dataclass");
  return ancestryOf(value).classes.some(isMarked);
}

/** `after` starts the search past that class, as `super()` does. */
export function findMember(
  value: ClassValue,
  name: string,
  after?: ClassValue,
): { binding: Binding; owner: ClassValue } | undefined {
  const { classes } = ancestryOf(value);
  for (const owner of after ? classes.slice(classes.indexOf(after) + 1) : classes) {
    const binding = owner.members.own(name);
    if (binding) return { binding, owner };
  }
  return undefined;
}

/** A member that is not an import. */
export function memberValue(value: ClassValue, name: string): Value | undefined {
  const binding = findMember(value, name)?.binding;
  return typeof binding === "function" ? undefined : binding;
}

/** The annotated names of a class, those of its bases first. */
export function fieldsOf(value: ClassValue): Map<string, Annotation & { owner: ClassValue }> {
  const fields = new Map<string, Annotation & { owner: ClassValue }>();
  for (const owner of ancestryOf(value).classes.toReversed()) {
    for (const [name, annotation] of owner.members.annotations) fields.set(name, { ...annotation, owner });
  }
  return fields;
}

const enums = new WeakMap<ClassValue, Map<string, Value>>();

export function enumMembers(value: ClassValue): Map<string, Value> {
  let members = enums.get(value);
  if (members) return members;
  members = new Map();
  let previous = 0;
  const generator = findMember(value, "_generate_next_value_");
  for (const name of value.members.names()) {
    let given = memberValue(value, name);
    if (!given || given.kind === "function" || given.kind === "class" || /^_.*_$|^__/.test(name)) continue;
    if (calleeName(given) === "auto" && !generator) {
      given = constant(inheritsFrom(value, /^StrEnum$/) ? name.toLowerCase() : previous + 1, given.at);
    }
    if (given.kind === "constant" && typeof given.value === "number") previous = given.value;
    members.set(name, { kind: "member", class: value, name, value: given, at: given.at });
  }
  enums.set(value, members);
  return members;
}
