import type { Node } from "oxc-parser";
import { append } from "../../../core/model/index.js";
import type { Module, Site } from "../modules/index.js";
import { lastName, unwrap } from "../syntax/index.js";
import { unknown } from "../values/index.js";
import type { Candidate, Sighting } from "./candidate.js";

/**
 * One tool is often seen several times: defined here, listed there, registered in a loop. This keeps the best view of
 * each. Tools that merely share a name are all kept, for the linker to report.
 */
export function reconcile(sightings: readonly Sighting[]): Sighting[] {
  const byId = new Map<string, Sighting[]>();
  for (const sighting of withoutRenamed(sightings)) append(byId, sighting.id as string, sighting);
  return [...byId.values()].flatMap((namesakes) => {
    const spelt = new Map(namesakes.map((sighting) => [sighting, spelling(sighting)]));
    const byFile = new Map<Module | undefined, Sighting[]>();
    const firstFile = [...spelt.values()].find((site) => site !== undefined)?.module;
    for (const [sighting, site] of spelt) append(byFile, site?.module ?? firstFile, sighting);
    return [...byFile.values()].flatMap((views) => distinctTools(views, spelt));
  });
}

/** A definition that is only registered under other names is no tool under its own. */
function withoutRenamed(sightings: readonly Sighting[]): Sighting[] {
  const registeredAs = new Map<Node, unknown[]>();
  for (const { candidate, trail, origin, id } of sightings) {
    if (candidate.kind !== "registration") continue;
    const source = origin?.node === candidate.site.node ? undefined : (trail[0] ?? origin);
    if (source) append(registeredAs, source.node, id);
  }
  return sightings.filter(({ candidate, origin, id }) => {
    const ids = candidate.kind === "definition" && origin ? registeredAs.get(origin.node) : undefined;
    return !ids || ids.includes(id);
  });
}

function distinctTools(views: Sighting[], spelt: Map<Sighting, Site | undefined>): Sighting[] {
  const best = views.reduce((a, b) => (merit(b) > merit(a) ? b : a));
  const named = views.filter((view) => spelt.get(view));
  const home = spelt.get(best) ? best : named[0];
  const places = new Set([home && spelt.get(home)?.node]);
  const contents = new Set([best, home].map((view) => JSON.stringify(view?.fields)));
  const others = named.filter((view) => {
    const [place, content] = [spelt.get(view)?.node, JSON.stringify(view.fields)];
    const isOther = view.candidate.kind === home?.candidate.kind && !places.has(place) && !contents.has(content);
    if (!isOther) return false;
    places.add(place);
    contents.add(content);
    return true;
  });
  const located = (view: Sighting, at = view) => ({ ...view, site: spelt.get(at) ?? view.trail[0] ?? view.site });
  // Side by side, two declarations are a mistake. In different branches or functions, one is chosen at run time.
  const isBeside = (view: Sighting) => home !== undefined && branchOf(view) === branchOf(home);
  const variants = others.filter((view) => !isBeside(view)).map((view) => located(view).site);
  return [{ ...located(best, home), variants }, ...others.filter(isBeside).map((view) => located(view))];
}

function branchOf({ trail, candidate }: Sighting): Node | undefined {
  const { node } = trail.find((site) => site.node.type === "CallExpression") ?? candidate.site;
  for (let inner = node; inner.parent; inner = inner.parent) {
    if (/^(?:IfStatement|ConditionalExpression)$/.test(inner.parent.type)) return inner;
    if (/^(?:BlockStatement|SwitchCase|ArrowFunctionExpression)$/.test(inner.parent.type)) return inner.parent;
  }
  return undefined;
}

/** A view that can be used beats one that cannot; then a registration beats a definition; then the fuller one wins. */
function merit({ candidate, fields, problems }: Sighting): number {
  const given = Object.values(fields).filter((value) => value !== undefined).length;
  const isUsable = problems.every(({ field, cause }) => field !== "input_schema" || cause.warning);
  const isDescribed = fields.description !== undefined;
  return Number(isUsable) * 1000 + Number(isDescribed) * 100 + Number(candidate.kind === "registration") * 10 + given;
}

/** Where the tool's name is spelt out, as opposed to passed on. */
function spelling({ id, site, trail }: Sighting): Site | undefined {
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
export function isPassingOn({ fields, problems, candidate }: Sighting, found: Set<Candidate["kind"]>): boolean {
  if (fields.description !== undefined) return false;
  const isListing = problems.length === 0 && !fields.input_schema;
  if (isListing || candidate.site.node.type === "ObjectExpression") return found.size > 0;
  return !fields.input_schema && found.has("definition");
}

/** A function's name is no more than a guess at the name of the tool that it returns, so it gives way to a real one. */
export function withoutClashingGuesses(sightings: readonly Sighting[]): Sighting[] {
  const taken = new Set(sightings.filter(({ isNamedAfterMaker }) => !isNamedAfterMaker).map(({ id }) => id));
  const held = new Set(
    sightings.filter(({ isNamedAfterMaker }) => !isNamedAfterMaker).map(({ origin }) => origin?.node),
  );
  return sightings.map((sighting) => {
    const clashes = sighting.isNamedAfterMaker && taken.has(sighting.id) && !held.has(sighting.origin?.node);
    return clashes ? { ...sighting, id: unknown(sighting.site, "has no name of its own") } : sighting;
  });
}
