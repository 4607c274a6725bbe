import { calleeName, type Machine, type Scope, stringOf, unknown, type Value } from "../evaluate/index.js";
import { parseExpression } from "../syntax/index.js";
import { libraryName, QUALIFIERS } from "./library.js";

/** A type hint, with what is needed to read the names in it. */
export interface Hint {
  type: Value;
  /** Where a quoted name is looked up. */
  scope: Scope;
  /** What each type variable stands for, by its name. */
  variables?: ReadonlyMap<string, Hint>;
}

/** A type without what is wrapped around it. */
export interface BareHint extends Hint {
  /** The further arguments of `Annotated`, innermost first. */
  metadata: Value[];
  /** `NotRequired` and its like. */
  qualifiers: string[];
}

const MAX_WRAPPERS = 100;

/** Looks through quotes, type variables, `NewType`, `Annotated` and qualifiers. */
export function unwrap(machine: Machine, hint: Hint): BareHint {
  let current = hint;
  let metadata: Value[] = [];
  const qualifiers: string[] = [];
  for (let step = 0; step < MAX_WRAPPERS; step++) {
    const { type, scope, variables } = current;
    const wrapper = type.kind === "subscript" ? (libraryName(type.object) ?? "") : "";
    if (type.kind === "constant" && typeof type.value === "string") {
      current = { ...current, type: machine.evaluate(parseExpression(type.value, type.at), scope) };
    } else if (type.kind === "subscript" && (wrapper === "Annotated" || QUALIFIERS.test(wrapper))) {
      const [inner = unknown(type.at), ...rest] = type.indexes;
      metadata = [...rest, ...metadata];
      qualifiers.push(wrapper);
      current = { type: inner, scope: type.scope, variables };
    } else if (type.kind === "call" && calleeName(type) === "NewType") {
      current = { ...current, type: type.arguments.positional[1] ?? unknown(type.at) };
    } else {
      const given = variables?.get(variableName(type) ?? "");
      if (!given) return { ...current, metadata, qualifiers };
      current = given;
    }
  }
  return { ...hint, type: unknown(hint.type.at, "refers to itself"), metadata, qualifiers };
}

function variableName(type: Value): string | undefined {
  return type.kind === "call" && calleeName(type) === "TypeVar" ? stringOf(type.arguments.positional[0]) : undefined;
}

/** `A` and `B` in `X[A, B]`. */
export function typeArguments({ type, variables }: Hint): Hint[] {
  return type.kind === "subscript" ? type.indexes.map((index) => ({ type: index, scope: type.scope, variables })) : [];
}

/** `X` in `X[A, B]`. */
export const originOf = (type: Value): Value => (type.kind === "subscript" ? type.object : type);

/** The alternatives of `A | B`, `Union` and `Optional`; nothing for any other type. */
export function unionMembers(hint: Hint): Hint[] | undefined {
  const { type } = hint;
  const withType = (member: Value): Hint => ({ type: member, scope: hint.scope, variables: hint.variables });
  if (type.kind === "union") return type.members.map(withType);
  const name = type.kind === "subscript" ? libraryName(type.object) : undefined;
  if (name === "Optional") return [...typeArguments(hint), withType({ kind: "constant", value: null, at: type.at })];
  if (name !== "Union") return undefined;
  return typeArguments(hint).flatMap((member) =>
    member.type.kind === "sequence" ? member.type.items.map(withType) : member,
  );
}

/** The names of the type variables in these types, in order of appearance. */
export function variablesIn(types: readonly Value[], depth = 0): string[] {
  const inside = (type: Value) =>
    type.kind === "subscript" ? type.indexes : type.kind === "union" ? type.members : [];
  const names = types.flatMap((type) => variableName(type) ?? (depth < 4 ? variablesIn(inside(type), depth + 1) : []));
  return [...new Set(names)];
}

export function bindVariables(names: readonly string[], given: readonly Hint[]): Map<string, Hint> {
  return new Map(names.flatMap((name, index) => (given[index] ? [[name, given[index]]] : [])));
}
