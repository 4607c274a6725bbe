import { append } from "../../../core/model/index.js";
import type { Field } from "../tools/index.js";
import type { Unknown } from "../values/index.js";
import type { Occurrence } from "./candidate.js";

const isDynamic = ({ warning, isAssumed }: Unknown) =>
  !isAssumed && (warning === undefined || warning === "dynamic-value");

export function isIncomplete({ id, problems }: Occurrence): boolean {
  return typeof id !== "string" || problems.some(({ cause }) => isDynamic(cause));
}

/**
 * Code often varies a tool by the environment or by an option. Where a field can be read once those are taken as
 * unset, that reading is used, and the cause stays as a warning.
 */
export function withDefaults(certain: Occurrence[], assumed: Occurrence[]): Occurrence[] {
  const byId = new Map<unknown, Occurrence[]>();
  for (const occurrence of assumed) append(byId, occurrence.id, occurrence);
  return certain.map((occurrence, index) => {
    const { id } = occurrence;
    const sameName =
      typeof id === "string"
        ? (byId.get(id) ?? [])
        : certain.length === assumed.length
          ? assumed.slice(index, index + 1)
          : [];
    // Calls of one wrapper may share a name, and never their values.
    const other =
      sameName.find((one) => isSameWay(one, occurrence)) ??
      (occurrence.isNamedAfterFactory || typeof id !== "string" ? undefined : soleReading(sameName));
    if (typeof other?.id !== "string" || (typeof id !== "string" && !other.fields.input_schema)) return occurrence;
    const merged = {
      ...occurrence,
      id: other.id,
      fields: { ...occurrence.fields },
      sites: new Map([...other.sites, ...occurrence.sites]),
    };
    for (const field of new Set(occurrence.problems.map((problem) => problem.field))) adopt(merged, other, field);
    if (typeof id !== "string") merged.problems = [...merged.problems, { field: "binding", cause: asAssumed(id) }];
    return merged;
  });
}

function isSameWay(a: Occurrence, b: Occurrence): boolean {
  const [first, second] = [a, b].map(({ trail }) =>
    trail.map(({ node }) => node).filter((node) => "arguments" in node),
  );
  return first?.length === second?.length && first?.every((node, index) => node === second?.[index]) === true;
}

function soleReading(readings: Occurrence[]): Occurrence | undefined {
  return new Set(readings.map(({ fields }) => JSON.stringify(fields))).size === 1 ? readings[0] : undefined;
}

function adopt(target: Occurrence, source: Occurrence, field: Field): void {
  const causesIn = ({ problems }: Occurrence) =>
    problems.filter((problem) => problem.field === field).map(({ cause }) => cause);
  const [before, after] = [causesIn(target), causesIn(source)];
  const left = new Set(after.map(({ site }) => site.node));
  const settled = before.filter((cause) => (isDynamic(cause) || cause.isAssumed) && !left.has(cause.site.node));
  const isBetter =
    after.filter(isDynamic).length < before.filter(isDynamic).length ||
    (target.fields[field] === undefined && source.fields[field] !== undefined);
  if (!isBetter || source.fields[field] === undefined) return;
  Object.assign(target.fields, { [field]: source.fields[field] });
  // What the other branch holds is only in the first reading's causes, so the digest needs those too.
  const causes = [
    ...settled.map(asAssumed),
    ...after.map((cause) => ({
      ...cause,
      inputs: [cause, ...before.filter(({ site }) => site.node === cause.site.node)],
    })),
  ];
  target.problems = [
    ...target.problems.filter((problem) => problem.field !== field),
    ...causes.map((cause) => ({ field, cause })),
  ];
}

function asAssumed(cause: Unknown): Unknown {
  return { ...cause, warning: "dynamic-value", isAssumed: true };
}
