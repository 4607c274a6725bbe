import { append, type Schema, type SchemaObject } from "../../model/index.js";
import { resolveRef } from "../refs.js";
import { BudgetExceeded } from "./budget.js";
import { type Formula, type Formulas, not } from "./formula.js";
import type { Translator } from "./translate.js";

/** The properties that a schema speaks for: those in `names`, and those whose name satisfies `keys`. */
export interface Claim {
  /** The claim counts only for a value of which this is true. */
  guard: Formula;
  names: readonly string[];
  keys: Formula;
}

const MAX_PARTS = 5000;
const MAX_OPTIONAL = 8;

/** `schema` and the subschemas that judge the same value, each with the condition under which it counts. */
function partsInPlace(translator: Translator, schema: SchemaObject): { part: SchemaObject; guard: Formula }[] {
  const { f, root } = translator;
  const parts = [{ part: schema, guard: f.always }];
  for (const { part, guard } of parts) {
    if (parts.length > MAX_PARTS) throw new BudgetExceeded("an `unevaluated` keyword depends on too many subschemas");
    const add = (child: Schema | undefined, condition = f.always) => {
      if (typeof child === "object") parts.push({ part: child, guard: f.and([guard, condition]) });
    };
    if (part.$ref !== undefined) add(resolveRef(root, part.$ref));
    for (const child of part.allOf ?? []) add(child);
    for (const child of [...(part.anyOf ?? []), ...(part.oneOf ?? [])]) add(child, translator.formula(child));
    for (const [given, child] of Object.entries(part.dependentSchemas ?? {})) add(child, f.member(given));
    if (part.if === undefined) continue;
    const condition = translator.formula(part.if);
    add(part.if, condition);
    add(part.then, condition);
    add(part.else, not(condition));
  }
  return parts;
}

const subsetsOf = <T>(items: readonly T[]): T[][] =>
  items.reduce<T[][]>((subsets, item) => subsets.flatMap((subset) => [subset, [...subset, item]]), [[]]);

/** Every property that no claim covers satisfies `rest`. */
export function unclaimedProperties(f: Formulas, claims: readonly Claim[], rest: Formula): Formula {
  const guardsByName = new Map<string, Formula[]>();
  for (const { names, guard } of claims) {
    for (const name of names) append(guardsByName, name, guard);
  }
  const total = claims.filter(({ keys }) => keys === f.always);
  const partial = claims.filter(({ keys }) => keys !== f.always && keys !== f.never);
  const optional = [...new Set(partial.map(({ guard }) => guard))].filter((guard) => guard !== f.always);
  if (optional.length > MAX_OPTIONAL) {
    const inputs = [rest.id, claims.map(({ guard, names, keys }) => [guard.id, names, keys.id])];
    return f.opaque("too many alternatives have `patternProperties`", inputs);
  }

  const named = f.among([...guardsByName.keys()]);
  // A claim only ever allows more, so it is enough that the rule is kept under some of the claims that hold.
  const cases = subsetsOf(optional).map((holding) => {
    const patterns = partial.filter(({ guard }) => guard === f.always || holding.includes(guard));
    const free = not(f.or(patterns.map(({ keys }) => keys)));
    const offends = (name: string) =>
      patterns.length === 0 ? f.member(name, not(rest)) : f.someMember(f.and([f.among([name]), free]), not(rest));
    const eachName = [...guardsByName].map(([name, guards]) => f.or([...guards, not(offends(name))]));
    return f.and([...holding, ...eachName, not(f.someMember(f.and([not(named), free]), not(rest)))]);
  });
  return f.or([...total.map(({ guard }) => guard), ...cases]);
}

export function unevaluatedProperties(translator: Translator, schema: SchemaObject): Formula {
  const { f } = translator;
  const claims = partsInPlace(translator, schema).map(({ part, guard }): Claim => {
    const takesAll =
      part.additionalProperties !== undefined || (part !== schema && part.unevaluatedProperties !== undefined);
    const patterns = Object.keys(part.patternProperties ?? {}).map((source) => translator.pattern(source));
    return { guard, names: Object.keys(part.properties ?? {}), keys: takesAll ? f.always : f.or(patterns) };
  });
  return unclaimedProperties(f, claims, translator.formula(schema.unevaluatedProperties));
}

export function unevaluatedItems(translator: Translator, schema: SchemaObject): Formula {
  const { f } = translator;
  const parts = partsInPlace(translator, schema);
  const offending = not(translator.formula(schema.unevaluatedItems));
  const cases = parts.map(({ part, guard }) => {
    const takesAll = part.items !== undefined || (part !== schema && part.unevaluatedItems !== undefined);
    return takesAll ? guard : f.and([guard, not(f.someItems(part.prefixItems?.length ?? 0, offending))]);
  });
  const byPosition = f.or(cases);
  if (parts.every(({ part }) => part.contains === undefined)) return byPosition;
  // To the specification, `contains` evaluates the items that it matches. To Ajv, it evaluates them all.
  const inputs = parts.map(({ part, guard }, index) => {
    const contains = part.contains === undefined ? null : translator.formula(part.contains).id;
    return [guard.id, cases[index]?.id, contains];
  });
  return f.or([byPosition, f.opaque("validators disagree on `unevaluatedItems` beside `contains`", inputs)]);
}
