import type { Path } from "../../model/index.js";
import { PairMap } from "../pair-map.js";
import { examine } from "../validate.js";
import { claimsAt, isTypedMap } from "./declared.js";
import { type Formula, not } from "./formula.js";
import type { Position } from "./positions.js";
import { type Break, unproven } from "./result.js";
import type { SchemaPair } from "./schema-pair.js";

/** How often one pair of subschemas is searched, however many places use it. */
const MAX_VISITS = 20;

interface Visit {
  old: Position;
  next: Position;
  /** `undefined` stands for any key of a map. */
  steps: (string | number | undefined)[];
  /** Turns a condition on the value here into one on the whole call. */
  inCall: (condition: Formula) => Formula;
  outer?: Visit;
}

function inside({ solver: { f } }: SchemaPair, outer: Visit): Visit[] {
  const { old, next, steps, inCall } = outer;
  const visit = (step: string | number | undefined, wrap: Visit["inCall"]): Visit => ({
    old: old.child(step),
    next: next.child(step),
    steps: [...steps, step],
    inCall: (condition) => inCall(wrap(condition)),
    outer,
  });
  const names = [...old.names.keys()];
  const tail = Math.max(old.tupleLength, next.tupleLength);
  return [
    ...names.map((name) => visit(name, (is) => f.member(name, is))),
    ...Array.from({ length: tail }, (_, index) => visit(index, (is) => f.item(index, is))),
    visit(tail, (is) => f.someItems(tail, is)),
    visit(undefined, (is) => f.someMember(not(f.among(names)), is)),
  ];
}

function isWorthVisiting(pair: SchemaPair, { old, next, outer }: Visit): boolean {
  if (old.parts.length === 0 || next.parts.length === 0) return false;
  for (let above = outer; above; above = above.outer) if (above.old === old && above.next === next) return false;
  const isOne = old.sources.length === 1 && next.sources.length === 1;
  return !(isOne && pair.isSame(old.sources[0]?.schema, next.sources[0]?.schema));
}

/** Fills in the keys of maps from the witness. */
function pathIn(witness: unknown, steps: Visit["steps"]): Path | undefined {
  if (steps.length === 0) return [];
  if (typeof witness !== "object" || witness === null) return undefined;
  const [step, ...rest] = steps;
  // What the witness was built to show comes last, after the required members.
  for (const [key, member] of Object.entries(witness).reverse()) {
    const below = typeof step !== "string" || step === key ? pathIn(member, rest) : undefined;
    if (below !== undefined) return [Array.isArray(witness) ? Number(key) : key, ...below];
  }
  return undefined;
}

/** A declaration that may be gone, and what is true of an object that relies on it. */
interface Loss {
  step: string | undefined;
  usesIt: Formula;
  /** Whether it is gone from an object that is still there, and not with some branch of a union. */
  isOutright: boolean;
}

function* lossesAt(pair: SchemaPair, { old, next }: Visit): Generator<Loss> {
  const { f, evaluator } = pair.solver;
  const wide = claimsAt(pair.next, next).filter(({ keys }) => keys !== f.never);
  const guardsOf = (position: Position, name: string) => (position.names.get(name) ?? []).map(({ guard }) => guard);
  const isUnion = new Set([...old.names.values()].flat().flatMap(({ branches }) => branches.at(-1) ?? [])).size > 1;

  for (const name of old.names.keys()) {
    const kept = new Set(guardsOf(next, name));
    if (guardsOf(old, name).every((guard) => kept.has(guard))) continue;
    const covering = wide.filter(({ keys }) => evaluator.holds(keys, name)).map(({ guard }) => guard);
    const isDeclared = f.or([...kept, ...covering]);
    const usesIt = f.and([f.member(name), f.or(guardsOf(old, name)), not(isDeclared)]);
    yield { step: name, usesIt, isOutright: !isUnion && isDeclared === f.never };
  }
  for (const { schema, guard } of old.parts) {
    const families = Object.keys(schema.patternProperties ?? {}).map((source) => pair.old.pattern(source));
    if (isTypedMap(schema)) families.push(f.always);
    for (const family of families) {
      const known = f.or([f.among([...old.names.keys(), ...next.names.keys()]), ...wide.map(({ keys }) => keys)]);
      const usesIt = f.and([guard, f.someMember(f.and([family, not(known)]), f.always)]);
      yield { step: undefined, usesIt, isOutright: false };
    }
  }
}

function callUsing(pair: SchemaPair, visit: Visit, { step, usesIt, isOutright }: Loss): Break | undefined {
  const { solver, calls, accepted } = pair;
  const { f } = solver;
  const usesLost = visit.inCall(usesIt);
  let answer = solver.solve(f.and([calls, usesLost, accepted]));
  // Another break may reject every such call, and must not hide this one.
  if (answer.is === "none" && isOutright) answer = solver.solve(f.and([calls, usesLost]));
  if (answer.is === "none") return undefined;

  const steps = [...visit.steps, step];
  const roughPath = steps.map((each) => each ?? "*");
  if (answer.is === "unknown") return unproven(roughPath, `it is no longer declared, and ${answer.reason}`);
  const witness = answer.value;
  const path = pathIn(witness, steps) ?? roughPath;
  const { faults, certain } = examine(pair.old.root, witness);
  if (faults.length > 0 || !certain) return unproven(path, "it is no longer declared, and no call was found to use it");
  const isRejected = examine(pair.next.root, witness).faults.some((fault) =>
    fault.path.every((each, at) => each === path[at]),
  );
  return isRejected
    ? undefined
    : { verdict: "breaking", path, keyword: "properties", witness, witness_kind: "ignored" };
}

/** A call for each parameter that the old schema declares and the new one does not. */
export function* ignoredCalls(pair: SchemaPair): Generator<Break> {
  if (pair.positions === undefined) return;
  const counts = new PairMap<Position, number>();
  const visits: Visit[] = [
    { old: pair.positions.old.root, next: pair.positions.next.root, steps: [], inCall: (is) => is },
  ];
  for (const visit of visits) {
    const count = counts.set(visit.old, visit.next, (counts.get(visit.old, visit.next) ?? 0) + 1);
    pair.solver.budget.spend(10 + visit.steps.length);
    if (count > MAX_VISITS || !isWorthVisiting(pair, visit)) continue;
    for (const loss of lossesAt(pair, visit)) {
      const found = callUsing(pair, visit, loss);
      if (found !== undefined) yield found;
    }
    for (const inner of inside(pair, visit)) visits.push(inner);
  }
}
