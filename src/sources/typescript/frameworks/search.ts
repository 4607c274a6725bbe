import type { Node } from "oxc-parser";
import type { Interpreter } from "../evaluate/index.js";
import type { Module } from "../modules/index.js";
import { enclosing, functionReturning, holderName, isClass, isFunction, isLoop } from "../syntax/index.js";
import { newDraft, type ToolDraft } from "../tools/index.js";
import { overBudget } from "../values/index.js";
import { callCandidate } from "./calls.js";
import type { Candidate, Occurrence } from "./candidate.js";
import { type Context, Contexts } from "./contexts.js";
import { isIncomplete, withDefaults } from "./defaults.js";
import { classCandidate, literalCandidate } from "./definitions.js";
import { listHandlerCandidate, toolSetCandidate } from "./lists.js";
import { offerCandidate } from "./offers.js";

export function candidatesIn(module: Module): Candidate[] {
  return module.scopes.nodes.flatMap((node) =>
    candidatesAt(node, module).filter((candidate) => candidate !== undefined),
  );
}

function candidatesAt(node: Node, module: Module): (Candidate | undefined)[] {
  if (isClass(node)) return [classCandidate(node, module)];
  if (node.type === "ObjectExpression") return [literalCandidate(node, module), toolSetCandidate(node, module)];
  if (node.type !== "CallExpression" && node.type !== "NewExpression") return [];
  return [callCandidate(node, module), listHandlerCandidate(node, module), offerCandidate(node, module)];
}

/** Reads candidates, each in every context that it needs. */
export class Search {
  readonly #certain: Interpreter;
  readonly #assuming: Interpreter;
  readonly #readAtServer = new Set<Candidate>();
  /** The names of the registered tools whose schemas were read. Their definitions need no second reading. */
  readonly #served = new Set<unknown>();
  readonly #contexts: Record<"values" | "server" | "program" | "assumed" | "assumedServer", Contexts>;

  constructor(certain: Interpreter, assuming: Interpreter) {
    this.#certain = certain;
    this.#assuming = assuming;
    this.#contexts = {
      values: new Contexts(certain, { conditions: false, pastServer: true }),
      server: new Contexts(certain, { conditions: true, pastServer: false }),
      program: new Contexts(certain, { conditions: true, pastServer: true }),
      assumed: new Contexts(assuming, { conditions: false, pastServer: true }),
      assumedServer: new Contexts(assuming, { conditions: false, pastServer: false }),
    };
  }

  /** In the order of the candidates, although a server's registrations are read first. */
  readAll(candidates: readonly Candidate[]): Occurrence[] {
    const served = new Map(candidates.filter(({ isServed }) => isServed).map((one) => [one, this.#read(one)]));
    for (const evaluator of [this.#certain, this.#assuming]) evaluator.resetBudget();
    return candidates.flatMap((candidate) => served.get(candidate) ?? this.#read(candidate));
  }

  /**
   * Reads a candidate where it stands. If that fails for want of a parameter or a loop's variable, it is read again
   * for each call and item. What then still hangs on a setting is read with the setting unset.
   */
  #read(candidate: Candidate): Occurrence[] {
    const { overruns } = this.#certain;
    const inPlace = this.#readIn(candidate, this.#certain);
    // A list that is too much work is known in part at best, and would be as much work on each way to it.
    if (candidate.isServed && this.#certain.overruns > overruns && (inPlace.length !== 1 || !inPlace.every(isNamed))) {
      return [{ ...newDraft(overBudget(candidate.site), candidate.site), candidate, trail: [] }];
    }
    const isNested = enclosing(
      candidate.site.node,
      (outer): outer is Node => isFunction(outer) || isLoop(outer) || isClass(outer),
    );
    const isOpen = isNested !== undefined && inPlace.some(needsContext);
    let best = inPlace;
    if (candidate.isServed && (inPlace.length > 0 || enclosing(candidate.site.node, isClass)))
      best = this.#readServed(candidate, inPlace);
    else if (isOpen) {
      const inContext = this.#readIn(candidate, this.#certain, this.#contexts.values);
      // A function that nothing calls, or calls in ways that disagree about one tool, leaves the first reading standing.
      const disagree =
        soleName(inPlace) !== undefined && new Set(inContext.map(({ fields }) => JSON.stringify(fields))).size > 1;
      if (!disagree && inContext.some(({ id }) => typeof id === "string" || !inPlace.some(isNamed))) best = inContext;
    }
    best = best.map(namedByUse);
    // Options that come from a parser of flags are not known to be settings, so the server's own parameters are unset.
    const { assumed, assumedServer } = this.#contexts;
    const isReadPastServer = candidate.isServed && !this.#readAtServer.has(candidate);
    const passes = candidate.isServed ? [...(isReadPastServer ? [assumed] : []), assumedServer] : [assumed, undefined];
    for (const contexts of isOpen ? passes : [undefined]) {
      const wanted = best.filter(({ id }) => candidate.isServed || !this.#served.has(id));
      if (!wanted.some(isIncomplete) || candidate.kind === "offer") break;
      best = withDefaults(best, this.#readIn(candidate, this.#assuming, contexts).map(namedByUse));
    }
    for (const { id, fields } of candidate.isServed ? best : [])
      if (fields.input_schema && fields.description) this.#served.add(id);
    // The way to a tool that is named where it stands says nothing about which tool it is.
    const ownName = soleName(inPlace);
    return best
      .filter((occurrence) => !occurrence.isTentative || isNamed(occurrence))
      .map((occurrence) =>
        occurrence.id === ownName && candidate.isServed ? { ...occurrence, trail: [] } : occurrence,
      );
  }

  /** A server's tools are read on each way to their registration, with the conditions on that way. */
  #readServed(candidate: Candidate, inPlace: Occurrence[]): Occurrence[] {
    // A subclass may give other values to the members that it uses.
    const isSettled = !inPlace.some(needsContext) && !enclosing(candidate.site.node, isClass);
    const read = (reach: "server" | "program") =>
      this.#readIn(candidate, this.#certain, this.#contexts[reach], isSettled ? inPlace : undefined);
    const near = read("server");
    const isOpen = near.some((one) => needsContext(one) || one.conditions.some(({ parameterOf }) => parameterOf));
    const found = isOpen && (!near.every(isNamed) || this.#callersMatter(candidate)) ? read("program") : near;
    if (found === near) this.#readAtServer.add(candidate);
    if (found.length > 0) return found;
    return inPlace.map((occurrence) => ({ ...occurrence, isSkipped: true }));
  }

  /** A server that is started in several ways is read once, with its options unknown, unless they bring other tools. */
  #callersMatter({ site }: Candidate): boolean {
    this.#certain.startTask();
    const [near, far] = [this.#contexts.server.at(site), this.#contexts.program.at(site)];
    const objects = new Set(near.map(({ objects }) => objects[0]?.node));
    return (
      far.length <= near.length || (!objects.has(undefined) && far.some((way) => !objects.has(way.objects[0]?.node)))
    );
  }

  #readIn(candidate: Candidate, evaluator: Interpreter, contexts?: Contexts, known?: ToolDraft[]): Occurrence[] {
    evaluator.startTask(candidate.isServed && !contexts ? "small" : undefined);
    evaluator.followsBranches = candidate.kind !== "definition";
    const inPlace: Context = { env: evaluator.topLevel(candidate.site.module), when: [], objects: [], calls: [] };
    return (contexts?.at(candidate.site) ?? [inPlace]).flatMap(({ env, when, objects, calls, unused }) => {
      evaluator.extendTask();
      return (known ?? candidate.read(env)).map((draft) => ({
        ...draft,
        conditions: [...when, ...draft.conditions],
        candidate,
        trail: [...objects, ...calls.map(({ site }) => site)],
        namedAt: calls.find(({ args }) => args.includes(draft.id))?.site,
        entered: calls.map(({ callee }) => callee),
        unused,
      }));
    });
  }
}

const isNamed = ({ id }: ToolDraft) => typeof id === "string";

function soleName([first, ...others]: ToolDraft[]): string | undefined {
  return typeof first?.id === "string" && others.length === 0 && !first.isNamedAfterFactory ? first.id : undefined;
}

function needsContext({ id, problems }: ToolDraft): boolean {
  return [...(typeof id === "string" ? [] : [id]), ...problems.map(({ cause }) => cause)].some(
    ({ parameterOf }) => parameterOf,
  );
}

/** A tool that a function returns goes by what holds the result of the call. A mere wrapper has no tool of its own. */
function namedByUse(occurrence: Occurrence): Occurrence {
  if (!occurrence.isNamedAfterFactory) return occurrence;
  const call = occurrence.trail.findLast(({ node }) => node.type === "CallExpression" && !functionReturning(node));
  const id = call && holderName(call.node);
  if (call && id !== undefined) return { ...occurrence, id, site: call, isNamedAfterFactory: false };
  const passedIn = occurrence.problems.find(
    ({ field, cause }) => field === "input_schema" && !cause.warning && cause.parameterOf,
  );
  return passedIn ? { ...occurrence, id: passedIn.cause } : occurrence;
}
