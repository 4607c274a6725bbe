import { canonicalJson } from "../../../core/model/index.js";
import type { SourceFile } from "../../workspace/index.js";
import { constant, holdByDefault, type Value } from "../evaluate/index.js";
import { declaredTwice } from "../findings.js";
import type { Span } from "../syntax/index.js";
import { FORMS, type Reading, type Site } from "../tools/index.js";
import type { Run } from "./runs.js";
import type { Server } from "./servers.js";

/** A site as one run met it, under one of the names that it is served by. */
export interface Candidate {
  /** The source that its tool is counted under. */
  file: SourceFile;
  run: Run;
  site: Site;
  server?: Server;
  /** Without it, the name is not known. */
  id?: string;
  /** The conditions under which it is registered. */
  tests: Value[];
  /** The conditions under which its module is imported. */
  importTests: Value[];
  /** That of its source, which is added to `id` later. */
  prefix: string;
}

export type NamedCandidate = Candidate & Reading & { id: string };

export const spanKey = ({ file, start, end }: Span): string => `${file.path}\0${start}\0${end}`;

/**
 * One tool is often met several times: as a class and again in the list that a server makes of its classes, or in
 * both arms of an `if`. This keeps the best candidate of each.
 */
export function bestCandidates(candidates: readonly NamedCandidate[]): NamedCandidate[] {
  const registered = new Set(
    candidates.flatMap(({ site }) => (site.form === "framework" && site.function?.definition) || []),
  );
  const byId = new Map<string, NamedCandidate[]>();
  for (const candidate of candidates) {
    const { form, function: callee } = candidate.site;
    if (form !== "framework" && form !== "class" && callee && registered.has(callee.definition)) continue;
    const others = byId.get(candidate.id) ?? [];
    byId.set(candidate.id, others);
    const other = others.find((one) => isSameTool(one, candidate));
    if (!other) others.push(candidate);
    else {
      const [best, second] = isBetter(candidate, other) ? [candidate, other] : [other, candidate];
      others[others.indexOf(other)] = best;
      if (
        best.site.form === second.site.form &&
        !areAlike(best, second) &&
        (areExclusive(best, second) || !isBetter(best, second))
      )
        addVariant(best, second);
    }
  }
  const kept = new Set([...byId.values()].flat());
  return candidates.filter((candidate) => kept.has(candidate));
}

const nameOrigin = ({ site: { name } }: Candidate) => spanKey((name.kind === "member" ? name.value : name).at);

/** Two declarations of one form that differ are a mistake, which linking reports. */
function isSameTool(a: NamedCandidate, b: NamedCandidate): boolean {
  if (areExclusive(a, b)) return true;
  if (nameOrigin(a) !== nameOrigin(b)) return false;
  if (a.site.form !== b.site.form || spanKey(a.site.at) === spanKey(b.site.at)) return true;
  const runner = ({ site }: Candidate) => (site.class ?? site.function)?.definition;
  return (runner(a) !== undefined && runner(a) === runner(b)) || areAlike(a, b);
}

/** Each has a condition that the other lacks, as in the two arms of an `if`. */
function areExclusive(a: Candidate, b: Candidate): boolean {
  const differ = (one: Value[], other: Value[]) =>
    one.some((test) => !other.includes(test)) && other.some((test) => !one.includes(test));
  return a.prefix === b.prefix && (a.run === b.run ? differ(a.tests, b.tests) : differ(a.importTests, b.importTests));
}

const contentOf = ({ declaration: { fields } }: NamedCandidate) =>
  canonicalJson([fields.description, fields.input_schema, fields.annotations]);

const areAlike = (a: NamedCandidate, b: NamedCandidate) => contentOf(a) === contentOf(b);

/** A deployment may offer the variant, so a change to it must not pass unseen. */
function addVariant({ declaration, unread, id }: NamedCandidate, variant: NamedCandidate): void {
  const { at } = variant.site;
  const { description = "", input_schema, annotations } = variant.declaration.fields;
  const reason = "it is declared again, differently";
  declaration.gaps?.push({ field: "description", diagnostic: { ...declaredTwice(at), tool: id } });
  unread.push(
    { at, reason, field: "description", values: [constant(description, at)] },
    { at, reason, values: [constant(canonicalJson([input_schema, annotations]), at), ...variant.tests] },
    ...variant.unread,
  );
}

function isBetter(a: NamedCandidate, b: NamedCandidate): boolean {
  const rank = ({ site, declaration, tests, importTests }: NamedCandidate) => [
    Number(!declaration.fields.input_schema),
    FORMS.indexOf(site.form),
    Number(holdByDefault([...tests, ...importTests]) === false),
    declaration.gaps?.filter(({ diagnostic }) => diagnostic.severity !== "note").length ?? 0,
  ];
  const otherRank = rank(b);
  const differences = rank(a).map((count, index) => count - (otherRank[index] ?? 0));
  return (differences.find(Boolean) ?? 0) < 0;
}
