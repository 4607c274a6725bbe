import type { Node } from "oxc-parser";
import { append } from "../../../core/model/index.js";
import type { Site, Usage } from "../modules/index.js";
import { contains } from "../syntax/index.js";
import { type Unknown, unknown } from "../values/index.js";
import type { Occurrence } from "./candidate.js";
import { serverCreations } from "./contexts.js";

export interface Offering {
  /** What is offered, or may be. Each has the conditions of all the ways in which its tool is. */
  kept: Occurrence[];
  /** What is defined and not offered, and why. */
  dropped: { occurrence: Occurrence; reason: string }[];
}

const OUTRANKED = "the server has a tool of its own by that name";

const isHandedOver = ({ candidate }: Occurrence) => candidate.isServed || candidate.kind === "offer";
const nodesOf = ({ origin, trail }: Occurrence) => [origin, ...trail].flatMap((site) => site?.node ?? []);

/** Tells the tools that a program offers from those that it only defines. A library hands none over, and keeps all. */
export function whatIsOffered(all: readonly Occurrence[], usage: Usage): Offering {
  const dropped: Offering["dropped"] = [];
  const drop = (occurrence: Occurrence, reason: string) => {
    if (occurrence.id && typeof occurrence.id === "string") dropped.push({ occurrence, reason });
    return [];
  };
  const hasServer = serverCreations(usage).length > 0;
  // With its entry point in sight, nothing else can call the program's functions.
  const isWholeProgram =
    hasServer && usage.callsNamed(/ServerTransport$|^serveStdio$/).length > 0 && !usage.hasComputedImports;
  const reached = withoutWrapperCalls(all).flatMap((occurrence) => {
    if (occurrence.isSkipped) return drop(occurrence, "its registration is never reached");
    const unused =
      hasServer && occurrence.candidate.isServed
        ? (occurrence.unused ?? unusedFile(occurrence, all, usage))
        : undefined;
    if (!unused) return [occurrence];
    const isFile = unused.node.type === "Program";
    const isPrivate = !isFile && usage.isDeclared(unused.node) && !usage.isExported(unused);
    const reason = isFile ? "nothing imports the file that registers it" : "nothing calls the code that registers it";
    if (isWholeProgram || isPrivate) return drop(occurrence, reason);
    const site = isFile ? occurrence.candidate.site : unused;
    return [
      {
        ...occurrence,
        conditions: [...occurrence.conditions, unknown(site, "is not used by any code that was read", [])],
      },
    ];
  });
  if (!all.some(isHandedOver)) return { kept: reached, dropped };

  const handed = reached.filter(isHandedOver);
  const byId = new Map<unknown, Occurrence[]>();
  const byNode = new Map<Node, Occurrence[]>();
  for (const occurrence of handed) {
    append(byId, occurrence.id, occurrence);
    for (const node of new Set(nodesOf(occurrence))) append(byNode, node, occurrence);
  }
  const waysOf = ({ id, origin }: Occurrence) => byId.get(id) ?? (origin && byNode.get(origin.node)) ?? [];
  const definitions = reached.filter((occurrence) => !isHandedOver(occurrence));
  const takers = new Map<unknown, Occurrence[]>();
  for (const definition of definitions)
    for (const way of definition.family ? waysOf(definition).slice(0, 1) : []) append(takers, definition.family, way);
  const isFollowed = (isServed: boolean) =>
    !handed.some(({ id, candidate }) => typeof id !== "string" && Boolean(candidate.isServed) === isServed);
  const followed = { served: isFollowed(true), offered: isFollowed(false) };
  const served = new Set(
    definitions
      .filter(
        ({ id, origin }) => origin && byNode.get(origin.node)?.some((way) => way.id === id && way.candidate.isServed),
      )
      .map(({ site }) => site.node),
  );
  const servedIds = new Set(definitions.filter(({ site }) => served.has(site.node)).map(({ id }) => id));

  const servesTools = handed.some(({ id, candidate }) => candidate.isServed && typeof id === "string");
  const kept = reached.flatMap((occurrence) => {
    const { id, candidate, site, origin } = occurrence;
    if (typeof id !== "string") return [occurrence];
    const ways = waysOf(occurrence);
    const isRival =
      !isHandedOver(occurrence) &&
      !served.has(site.node) &&
      ways.some((way) => way.candidate.isServed && way.candidate.kind !== "offer");
    if (isRival && (occurrence.isOfPackage || (servedIds.has(id) && candidate.kind === "registration"))) {
      return drop(occurrence, OUTRANKED);
    }
    if (ways.length > 0 && servesTools && !ways.some((way) => way.candidate.isServed)) {
      const inner = unknown(ways[0]?.site ?? site, "is given to a model by the program, and not to its server", []);
      return [{ ...occurrence, conditions: [inner, ...conditionsOf(ways)] }];
    }
    if (ways.length > 0) return [{ ...occurrence, conditions: conditionsOf(ways) }];
    const [taker] = takers.get(occurrence.family) ?? [];
    const isCertain = taker?.candidate.isServed
      ? followed.served
      : taker && followed.offered && !isExported(origin ?? site);
    if (isCertain && !occurrence.isMarked) return drop(occurrence, "nothing registers it");
    return [{ ...occurrence, isUnregistered: true }];
  });
  const ids = new Set(kept.map(({ id }) => id));
  const gone = dropped.filter(({ occurrence, reason }) => !ids.has(occurrence.id) || reason === OUTRANKED);
  return { kept, dropped: [...new Map(gone.toReversed().map((one) => [one.occurrence.id, one])).values()] };
}

/** A tool that is offered on one way whatever happens has no conditions. */
function conditionsOf(ways: readonly Occurrence[]): Unknown[] {
  const served = ways.filter(({ candidate }) => candidate.isServed);
  const lists = (served.length > 0 ? served : ways).map(({ conditions }) => conditions);
  return lists.some((list) => list.length === 0) ? [] : [...new Set(lists.flat())];
}

/** A call of the project's own `registerTool` says less than the registration inside it, once that has been followed. */
function withoutWrapperCalls(all: readonly Occurrence[]): Occurrence[] {
  const served = all.filter(({ candidate }) => candidate.isServed);
  const followed = new Set(served.flatMap(({ id, entered = [] }) => (typeof id === "string" ? entered : [])));
  const lost = new Set(
    served.flatMap(({ id, trail }) => (typeof id === "string" ? [] : trail.map(({ node }) => node))),
  );
  return all.filter(({ wrapper, candidate }) => !wrapper || !followed.has(wrapper) || lost.has(candidate.site.node));
}

/** A file that only registers tools on a server from elsewhere does so when it is imported. */
function unusedFile(
  { candidate, entered = [] }: Occurrence,
  all: readonly Occurrence[],
  usage: Usage,
): Site | undefined {
  const { module } = candidate.site;
  if (entered.length > 0 || usage.isImported(module) || serverCreations(usage).some((site) => site.module === module))
    return undefined;
  const registrations = all.filter((one) => one.candidate.isServed && one.candidate.site.module === module);
  const registers = (statement: Node) => registrations.some((one) => contains(statement, one.candidate.site.node));
  const actions = module.program.body.filter(({ type }) => type.endsWith("Statement"));
  return actions.some((action) => contains(action, candidate.site.node)) && actions.every(registers)
    ? { module, node: module.program }
    : undefined;
}

/** Whether the statement that holds a definition is exported, so that other programs may offer it. */
function isExported({ module, node }: Site): boolean {
  const statement = module.program.body.find((one) => contains(one, node));
  const declared = statement?.type === "VariableDeclaration" ? statement.declarations : statement ? [statement] : [];
  const names = declared.flatMap((one) => ("id" in one && one.id?.type === "Identifier" ? one.id.name : []));
  return (
    /^Export|^ExpressionStatement$/.test(statement?.type ?? "") ||
    names.some((name) => module.exportedNames(node, name).length > 0)
  );
}
