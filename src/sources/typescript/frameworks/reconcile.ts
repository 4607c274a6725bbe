import type { Node } from "oxc-parser";
import { append } from "../../../core/model/index.js";
import type { Module, Site } from "../modules/index.js";
import { lastName, unwrap } from "../syntax/index.js";
import { unknown } from "../values/index.js";
import type { Candidate, Occurrence } from "./candidate.js";

/**
 * One tool is often seen several times: defined here, listed there, registered in a loop. This keeps the best view of
 * each. Tools that merely share a name are all kept, for the linker to report.
 */
export function reconcile(occurrences: readonly Occurrence[]): Occurrence[] {
  const byId = new Map<string, Occurrence[]>();
  for (const occurrence of withoutRenamed(occurrences)) append(byId, occurrence.id as string, occurrence);
  return [...byId.values()].flatMap((sameName) => {
    const nameSites = new Map(sameName.map((occurrence) => [occurrence, nameSite(occurrence)]));
    const byFile = new Map<Module | undefined, Occurrence[]>();
    const firstFile = [...nameSites.values()].find((site) => site !== undefined)?.module;
    for (const [occurrence, site] of nameSites) append(byFile, site?.module ?? firstFile, occurrence);
    return [...byFile.values()].flatMap((views) => distinctTools(views, nameSites));
  });
}

/** A definition that is only registered under other names is no tool under its own. */
function withoutRenamed(occurrences: readonly Occurrence[]): Occurrence[] {
  const registeredAs = new Map<Node, unknown[]>();
  for (const { candidate, trail, origin, id } of occurrences) {
    if (candidate.kind !== "registration") continue;
    const sources = origin?.node === candidate.site.node ? [] : [...trail, ...(origin ? [origin] : [])];
    for (const { node } of sources) append(registeredAs, node, id);
  }
  return occurrences.filter(({ candidate, origin, id }) => {
    const ids = candidate.kind === "definition" && origin ? registeredAs.get(origin.node) : undefined;
    return !ids || ids.includes(id);
  });
}

function distinctTools(views: Occurrence[], nameSites: Map<Occurrence, Site | undefined>): Occurrence[] {
  const best = views.reduce((a, b) => (rank(b) > rank(a) ? b : a));
  const named = views.filter((view) => nameSites.get(view));
  const home = nameSites.get(best) ? best : named[0];
  const places = new Set([home && nameSites.get(home)?.node]);
  const contents = new Set([best, home].map((view) => JSON.stringify(view?.fields)));
  const others = named.filter((view) => {
    const [place, content] = [nameSites.get(view)?.node, JSON.stringify(view.fields)];
    const isOther = view.candidate.kind === home?.candidate.kind && !places.has(place) && !contents.has(content);
    if (!isOther) return false;
    places.add(place);
    contents.add(content);
    return true;
  });
  const located = (view: Occurrence, at = view) => {
    const passed = view.trail.find(({ node }) => !("arguments" in node));
    return { ...view, site: nameSites.get(at) ?? passed ?? view.namedAt ?? view.trail.at(-1) ?? view.site };
  };
  // Side by side, two declarations are a mistake. In different branches or functions, one is chosen at run time.
  const isBeside = (view: Occurrence) =>
    home !== undefined && branchOf(located(view).site) === branchOf(located(home).site);
  const duplicates = others.filter(isBeside);
  const registered = views.filter(
    (view) => view !== best && view.candidate.kind === "registration" && !others.includes(view),
  );
  const differing = [
    ...others.filter((view) => !isBeside(view)),
    ...registered.filter((view) => disagrees(view, best)),
  ];
  const variants = [...new Map(differing.map((view) => [JSON.stringify(view.fields), located(view)])).values()];
  return [
    { ...withRegistrations(located(best, home), registered), variants },
    ...duplicates.map((view) => located(view)),
  ];
}

const isRead = ({ problems }: Occurrence, field: string) =>
  problems.every((problem) => problem.field !== field || problem.cause.warning);

/** Whether two readings differ in a field that both could read. */
function disagrees(a: Occurrence, b: Occurrence): boolean {
  const fields = ["description", "input_schema", "output_schema", "annotations"] as const;
  return fields.some(
    (field) =>
      isRead(a, field) && isRead(b, field) && JSON.stringify(a.fields[field]) !== JSON.stringify(b.fields[field]),
  );
}

/** A registration has the last word, so what could not be read of one may change the tool as it was read. */
function withRegistrations(best: Occurrence, registrations: Occurrence[]): Occurrence {
  const merged = { ...best, fields: { ...best.fields }, problems: [...best.problems] };
  for (const { field, cause } of registrations.flatMap(({ problems }) => problems)) {
    const isMissing = merged.fields[field] === undefined && !isRead(best, field);
    merged.problems.push({
      field,
      cause: cause.warning || isMissing ? cause : { ...cause, warning: "dynamic-value", isDefinitionUsed: true },
    });
  }
  return merged;
}

function branchOf({ node }: Site): Node | undefined {
  for (let inner = node; inner.parent; inner = inner.parent) {
    if (/^(?:IfStatement|ConditionalExpression)$/.test(inner.parent.type)) return inner;
    if (/^(?:BlockStatement|SwitchCase|ArrowFunctionExpression)$/.test(inner.parent.type)) return inner.parent;
  }
  return undefined;
}

/** A view that can be used beats one that cannot; then a registration beats a definition; then the fuller one wins. */
function rank({ candidate, fields, problems }: Occurrence): number {
  const given = Object.values(fields).filter((value) => value !== undefined).length;
  const isUsable = problems.every(({ field, cause }) => field !== "input_schema" || cause.warning);
  const isDescribed = fields.description !== undefined;
  return Number(isUsable) * 1000 + Number(isDescribed) * 100 + Number(candidate.kind === "registration") * 10 + given;
}

/** Where the tool's name is spelt out, as opposed to passed on. */
function nameSite({ id, site, trail }: Occurrence): Site | undefined {
  for (const { module, node } of trail) {
    const argument =
      "arguments" in node ? node.arguments.find((one) => one.type === "Literal" && one.value === id) : undefined;
    if (argument) return { module, node: argument };
  }
  const isPassedOn =
    /^(?:tool)?name$/i.test(lastName(site.node) ?? "") && unwrap(site.node).type === "MemberExpression";
  return isPassedOn || (trail.length > 0 && site.node.type !== "Literal") ? undefined : site;
}

/** Whether code that could not be followed probably only hands on tools that were found elsewhere. */
export function isPassingOn({ fields, problems, candidate }: Occurrence, found: Set<Candidate["kind"]>): boolean {
  if (fields.description !== undefined) return false;
  const isListing = problems.length === 0 && !fields.input_schema;
  if (isListing || candidate.site.node.type === "ObjectExpression") return found.size > 0;
  return !fields.input_schema && found.has("definition");
}

/** A function's name is no more than a guess at the name of the tool that it returns, so it gives way to a real one. */
export function withoutClashingGuesses(occurrences: readonly Occurrence[]): Occurrence[] {
  const taken = new Set(occurrences.filter(({ isNamedAfterFactory }) => !isNamedAfterFactory).map(({ id }) => id));
  const held = new Set(
    occurrences.filter(({ isNamedAfterFactory }) => !isNamedAfterFactory).map(({ origin }) => origin?.node),
  );
  return occurrences.map((occurrence) => {
    const clashes = occurrence.isNamedAfterFactory && taken.has(occurrence.id) && !held.has(occurrence.origin?.node);
    return clashes ? { ...occurrence, id: unknown(occurrence.site, "has no name of its own") } : occurrence;
  });
}
