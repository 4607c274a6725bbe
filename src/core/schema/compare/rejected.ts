import { append, type Json, jsonEqual, type Path, type SchemaObject } from "../../model/index.js";
import { examine } from "../validate.js";
import { divide, type FailureCase, isRecursive } from "./cases.js";
import { type Formula, not } from "./formula.js";
import { type Break, unproven } from "./result.js";
import type { SchemaPair } from "./schema-pair.js";

/** How often one subschema is searched for further breaks, however many places use it. */
const MAX_VISITS = 20;

interface Checked {
  result: Break;
  /** The part of the new schema that rejects the call. */
  rejectedBy?: SchemaObject;
}

function closeness(a: Path, b: Path): number {
  const differs = a.findIndex((step, at) => step !== b[at] && !(typeof step === "number" && typeof b[at] === "number"));
  return differs < 0 ? a.length + Number(a.length === b.length) : differs;
}

/** The validator has the last word on a witness, so a fault in the solver cannot raise a false alarm. */
function confirm({ old, next }: SchemaPair, witness: Json, near: Path): Checked[] {
  const before = examine(old.root, witness);
  const after = examine(next.root, witness);
  const [fault] = after.faults.toSorted((a, b) => closeness(near, b.path) - closeness(near, a.path));
  if (fault === undefined || before.faults.length > 0 || !before.certain || !after.certain) {
    return [{ result: unproven(near, `validators may disagree on ${JSON.stringify(witness).slice(0, 200)}`) }];
  }
  // One value can break two keywords at once, and neither may hide the other.
  return after.faults
    .filter(({ path }) => jsonEqual(path, fault.path))
    .map(({ path, keyword, schema }) => ({
      result: { verdict: "breaking", path, keyword, witness, witness_kind: "rejected" },
      rejectedBy: schema,
    }));
}

function check(pair: SchemaPair, { fault, given, path, inCall }: FailureCase): Checked[] {
  const { solver, calls } = pair;
  const { f } = solver;
  // Most cases end here, at far less than the cost of building a whole call.
  if (solver.solve(f.and([given, fault])).is === "none") return [];
  const answer = solver.solve(f.and([calls, inCall(fault)]));
  if (answer.is === "none") return [];
  return answer.is === "found" ? confirm(pair, answer.value, path) : [{ result: unproven(path, answer.reason) }];
}

/** The calls that the new schema rejects: one for each place and keyword that objects, unless `onlyFirst`. */
export function* rejectedCalls(pair: SchemaPair, onlyFirst: boolean): Generator<Break> {
  const { solver, old, accepted } = pair;
  const visits = new Map<Formula, number>();
  const reported = new Map<SchemaObject | undefined, string[]>();
  const recursive: Checked[] = [];
  const given = old.formula(old.root);
  const pending: FailureCase[] = [{ path: [], fault: not(accepted), given, inCall: (condition) => condition }];

  for (let failure = pending.pop(); failure !== undefined; failure = pending.pop()) {
    const { fault, deadline } = failure;
    const checked = deadline !== undefined && solver.budget.spent > deadline ? [] : check(pair, failure);
    if (checked.length === 0) continue;
    const isProof = checked.some(({ result }) => result.verdict === "breaking");
    // Inside a union, an unproven result has been reported already.
    const results = isProof || deadline === undefined ? checked : [];
    visits.set(fault, (visits.get(fault) ?? 0) + 1);

    if (fault === solver.f.always || (onlyFirst && isProof) || (visits.get(fault) ?? 0) > MAX_VISITS) {
      for (const { result, rejectedBy } of results) {
        append(reported, rejectedBy, result.keyword);
        yield result;
      }
    } else if (isRecursive(solver, failure)) {
      recursive.push(...results);
    } else {
      for (const narrower of divide(solver, failure).reverse()) pending.push(narrower);
    }
  }
  // A break in a recursive schema comes again at every depth, and is reported once.
  for (const { result, rejectedBy } of recursive) if (!reported.get(rejectedBy)?.includes(result.keyword)) yield result;
}
