import type { Field } from "../tools/index.js";
import type { Unknown } from "../values/index.js";
import type { Sighting } from "./candidate.js";

const isDoubt = ({ warning }: Unknown) => warning === undefined || warning === "dynamic-value";

export function hasDoubts({ id, problems }: Sighting): boolean {
  return typeof id !== "string" || problems.some(({ cause }) => isDoubt(cause));
}

/**
 * Code often varies a tool by the environment or by an option. Where a field can be read once those are taken as
 * unset, that reading is used, and the doubt stays as a warning.
 */
export function withDefaults(certain: Sighting[], assumed: Sighting[]): Sighting[] {
  const byId = new Map(assumed.map((sighting) => [sighting.id, sighting]));
  return certain.map((sighting, index) => {
    const { id } = sighting;
    const other =
      typeof id === "string" ? byId.get(id) : certain.length === assumed.length ? assumed[index] : undefined;
    if (typeof other?.id !== "string" || (typeof id !== "string" && !other.fields.input_schema)) return sighting;
    const merged = {
      ...sighting,
      id: other.id,
      fields: { ...sighting.fields },
      sites: new Map([...other.sites, ...sighting.sites]),
    };
    for (const field of new Set(sighting.problems.map((problem) => problem.field))) adopt(merged, other, field);
    if (typeof id !== "string") merged.problems = [...merged.problems, { field: "binding", cause: asAssumed(id) }];
    return merged;
  });
}

function adopt(target: Sighting, source: Sighting, field: Field): void {
  const causesIn = ({ problems }: Sighting) =>
    problems.filter((problem) => problem.field === field).map(({ cause }) => cause);
  const [before, after] = [causesIn(target), causesIn(source)];
  const left = new Set(after.map(({ site }) => site.node));
  const settled = before.filter((cause) => isDoubt(cause) && !left.has(cause.site.node));
  const isBetter =
    after.filter(isDoubt).length < before.filter(isDoubt).length ||
    (target.fields[field] === undefined && source.fields[field] !== undefined);
  if (!isBetter || source.fields[field] === undefined) return;
  Object.assign(target.fields, { [field]: source.fields[field] });
  const causes = [...settled.map(asAssumed), ...after];
  target.problems = [
    ...target.problems.filter((problem) => problem.field !== field),
    ...causes.map((cause) => ({ field, cause })),
  ];
}

function asAssumed(cause: Unknown): Unknown {
  return { ...cause, warning: "dynamic-value", isAssumed: true };
}
