import { memoize } from "../../../core/model/index.js";
import type { Annotation, Binding } from "./scope.js";
import { type ClassValue, calleeName, constant, lastName, type Value, type ValueOf } from "./values.js";

interface Ancestry {
  /** The class and its bases in this project, in the order in which Python looks for a member. */
  classes: ClassValue[];
  /** Its bases from other packages. */
  externalBases: Value[];
}

const MAX_ANCESTORS = 100;

/** Called as each class is defined, so its bases are always done and nothing recurses far. */
export const ancestryOf = memoize((value: ClassValue): Ancestry => {
  const bases = value.bases.positional.map((base) => (base.kind === "subscript" ? base.object : base));
  const inherited = bases.flatMap((base) => (base.kind === "class" ? ancestryOf(base).classes : []));
  // A base that several share comes after all of them.
  const classes = [value, ...[...new Set(inherited.toReversed())].reverse()];
  const externalBases = [
    ...new Set(bases.flatMap((base) => (base.kind === "class" ? ancestryOf(base).externalBases : base))),
  ];
  if (classes.length > MAX_ANCESTORS)
    externalBases.push({ kind: "unknown", at: value.at, reason: "has too many bases" });
  return { classes: classes.slice(0, MAX_ANCESTORS), externalBases: externalBases.slice(-MAX_ANCESTORS) };
});

export function inheritsFrom(value: ClassValue, name: RegExp): boolean {
  return ancestryOf(value).externalBases.some((base) => name.test(lastName(base) ?? ""));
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

export const enumMembers = memoize((value: ClassValue): Map<string, Value> => {
  const members = new Map<string, Value>();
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
  return members;
});

export const isField = (value: Value): value is ValueOf<"call"> => /^[Ff]ield$/.test(calleeName(value) ?? "");
