import {
  ancestryOf,
  type Call,
  constant,
  dependingOn,
  dependsOnArgument,
  identityOf,
  isDecidedAtRunTime,
  itemsOf,
  primitiveOf,
  runTimeTests,
  sequence,
  stringOf,
  type Value,
} from "../evaluate/index.js";
import { type Finding, SNAPSHOT, type Unread, unreadFinding, whyUnknown } from "../findings.js";
import { quote } from "../syntax/index.js";
import { type Site, toolListOf } from "../tools/index.js";
import type { Candidate } from "./candidates.js";
import type { Reachability } from "./reachability.js";
import type { Run } from "./runs.js";
import type { Server, Servers } from "./servers.js";

/** What is known of whether a tool is offered. */
export interface Verdict {
  /** Why it is not, as a clause. */
  leftOutAs?: string;
  findings: Finding[];
  unread: Unread[];
}

/**
 * Tells the tools that are offered from those that are only defined. A tool is left out only where all the code that
 * could register it was followed. Otherwise it stays, and that code is recorded as unread.
 */
export class Offering {
  readonly findings: Finding[] = [];
  readonly #reachability: Reachability;
  readonly #servers: Servers;
  /** The sites of the tools that a server certainly registers, or that are in a list of tools. */
  readonly #offered: Site[];
  readonly #offeredIds: ReadonlySet<string | undefined>;
  /** What may be a tool, and was registered or listed, but was not recognised. */
  readonly #unrecognised: Value[];
  readonly #hasServedTools: boolean;
  readonly #hasListing: boolean;

  constructor(runs: readonly Run[], candidates: readonly Candidate[], servers: Servers, reachability: Reachability) {
    this.#reachability = reachability;
    this.#servers = servers;
    const listings = runs.flatMap(({ listing }) => (listing ? contentsOf(listing) : []));
    const served = new Set(listings.flatMap(({ items }) => items).flatMap(identitiesOf));
    const lists = runs.flatMap(({ trace }) => trace.calls.flatMap((call) => itemsOf(toolListOf(call)) ?? []));
    const listed = new Set(lists.flatMap(identitiesOf));
    const isIn = (set: Set<unknown>, { site }: Candidate) =>
      identitiesOfSite(site).some((identity) => set.has(identity));
    const isServed = (one: Candidate) => (one.server && !reachability.doubtOf(one.run)) || isIn(served, one);
    const offered = candidates.filter((one) => isServed(one) || isIn(listed, one));
    this.#offeredIds = new Set(offered.flatMap(({ id, site }) => [id, stringOf(site.name)]).filter(Boolean));
    // A class is offered through the call or the dict that is made from it, which has the same name.
    this.#offered = candidates.filter(({ id }) => this.#offeredIds.has(id)).map(({ site }) => site);
    this.#hasListing = listings.length > 0;
    this.#hasServedTools = candidates.some(isServed);

    const named = new Set(candidates.flatMap(({ id, site }) => (id === undefined ? [] : identitiesOfSite(site))));
    const strangers = listings
      .flatMap(({ items }) => items)
      .filter((item) => !identitiesOf(item).some((identity) => named.has(identity)));
    const nameless = candidates.filter(({ id, server }) => id === undefined && server).map(({ site }) => site.name);
    this.#unrecognised = [...strangers, ...nameless, ...reachability.escapes];
    for (const value of new Set([...strangers, ...listings.flatMap(({ doubts }) => doubts).filter(isDecidedAtRunTime)]))
      this.findings.push(unknownListing(value));
    for (const call of reachability.escapes) this.findings.push(unfollowedCall(call));
  }

  verdictOn(candidate: Candidate): Verdict {
    const { site, server, run } = candidate;
    const verdict: Verdict = {
      findings: candidate.tests.length > 0 ? [conditionalTool(candidate.tests)] : [],
      unread: [],
    };
    const keepUnread = (reason: string, values: Value[] = []) =>
      verdict.unread.push({ at: site.at, reason, values: [constant(reason, site.at), ...values] });
    if (site.form === "marker") return verdict;
    if (server || (site.receiver && dependsOnArgument(site.receiver))) {
      const doubt = this.#reachability.doubtOf(run);
      // Without a server that serves anything, this is a library, whose users call it.
      if (doubt && doubt.unfollowed.length === 0 && this.#hasServedTools)
        return { ...verdict, leftOutAs: `nothing ${doubt.missing}` };
      if (doubt && (this.#hasServedTools || this.#servers.all.some(({ starters }) => starters.size > 0))) {
        keepUnread(`no code that can be followed ${doubt.missing}`, doubt.unfollowed);
      }
      const missing = server && !run.entry ? this.#reachability.startersWithout(run.file, server) : 0;
      if (missing > 0)
        keepUnread("not every script that starts its server imports its module", [constant(missing, site.at)]);
      if (server && this.#isSpare(server)) keepUnread("its server is neither started nor mounted");
    } else if (
      (this.#offered.length > 0 || this.#hasListing) &&
      !this.#offeredIds.has(candidate.id) &&
      !site.receiver
    ) {
      const isCertain = this.#hasServedTools && this.#unrecognised.length === 0 && this.#isMeantForServer(site);
      if (isCertain) return { ...verdict, leftOutAs: "no server registers or lists it" };
      keepUnread("no code that can be followed registers or lists it");
    }
    return verdict;
  }

  /** Another server may be the one that clients reach. */
  #isSpare(server: Server): boolean {
    const { all } = this.#servers;
    const parents = new Set(all.flatMap(({ mounts }) => mounts.map(({ parent }) => parent)));
    const isUsed = (one: Server) => one.starters.size > 0 || one.mounts.length > 0 || parents.has(one);
    return !isUsed(server) && all.length > 1;
  }

  /** It is of MCP's own types, or is made in the way that an offered tool is. */
  #isMeantForServer(site: Site): boolean {
    if (/^(fast)?mcp(_types)?\./.test(site.framework ?? "") || site.options.has("inputSchema")) return true;
    const basesOf = ({ object }: Site) => (object?.kind === "instance" ? ancestryOf(object.class).classes : []);
    const own = new Set<unknown>([site.decorator, ...basesOf(site)].filter(Boolean));
    return this.#offered.some((other) => own.has(other.decorator) || basesOf(other).some((base) => own.has(base)));
  }
}

/** A list may hold the object that declares a tool, or its function. */
const identitiesOfSite = ({ object, function: callee }: Site) =>
  [object, callee].flatMap((value) => (value ? [identityOf(value)] : []));

/** A provider's entry may wrap the dict that declares the tool. */
function identitiesOf(item: Value): unknown[] {
  const wrapped =
    item.kind === "dict" ? (item.entries.get("function") ?? item.entries.get("toolSpec"))?.value : undefined;
  return wrapped ? [item, wrapped] : [identityOf(item)];
}

/** What the answer to `tools/list` may hold, and the code that decides which of that it does hold. */
function contentsOf(answer: Value, depth = 0): { items: Value[]; doubts: Value[] }[] {
  const inner =
    answer.kind === "call"
      ? toolListOf(answer)
      : answer.kind === "dict"
        ? answer.entries.get("tools")?.value
        : undefined;
  if (inner && depth < 8) return contentsOf(inner, depth + 1);
  if (answer.kind === "sequence")
    return [{ items: answer.items, doubts: answer.unknownPart ? [answer.unknownPart] : [] }];
  if (answer.kind !== "unknown" || !answer.alternatives || depth >= 8)
    return [{ items: primitiveOf(answer) === null ? [] : [answer], doubts: [] }];
  const contents = answer.alternatives.flatMap((alternative) => contentsOf(alternative, depth + 1));
  // A tool may move from one alternative to another, so each one's names are part of the doubt.
  const names = contents.map(({ items }) =>
    sequence(
      items.flatMap((item) => (item.kind === "call" && item.arguments.keywords.get("name")) || []),
      answer.at,
    ),
  );
  return [
    ...contents,
    { items: [], doubts: [dependingOn([...(answer.inputs ?? []), ...names], answer.at, "depends on a condition")] },
  ];
}

const FIX = `To see what one deployment lists, ${SNAPSHOT}.`;

function conditionalTool(tests: Value[]): Finding {
  const [{ at }] = tests as [Value];
  const reason = `whether it is offered depends on ${quote(at)}`;
  return unreadFinding(
    "conditional-tool",
    `Whether the tool is offered depends on ${quote(at)}. It is read as offered.`,
    { at, reason, values: tests },
    { fix: FIX },
  );
}

function unknownListing(value: Value): Finding {
  const reason = whyUnknown(value);
  return unreadFinding(
    "conditional-tool",
    `The server's list of tools is not known in full: ${reason}.`,
    { at: value.at, reason, values: [value] },
    { fix: FIX },
  );
}

function unfollowedCall(call: Call): Finding {
  const reason = `${quote(call.at)} cannot be followed, and may register tools`;
  return unreadFinding(
    "conditional-tool",
    `${reason}.`,
    { at: call.at, reason, values: [call, ...runTimeTests(call.condition)] },
    { fix: FIX },
  );
}
