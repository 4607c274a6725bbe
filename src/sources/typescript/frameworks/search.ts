import type { Node } from "oxc-parser";
import type { Interpreter } from "../evaluate/index.js";
import type { Module } from "../modules/index.js";
import { enclosing, functionReturning, holderName, isClass } from "../syntax/index.js";
import type { ToolDraft } from "../tools/index.js";
import { callCandidate } from "./calls.js";
import type { Candidate, Occurrence } from "./candidate.js";
import { Contexts } from "./contexts.js";
import { isIncomplete, withDefaults } from "./defaults.js";
import { classCandidate, literalCandidate } from "./definitions.js";
import { listHandlerCandidate, toolSetCandidate } from "./lists.js";

const MAX_ROUNDS = 6;

export function candidatesIn(module: Module): Candidate[] {
  return module.scopes.nodes.flatMap((node) =>
    candidatesAt(node, module).filter((candidate) => candidate !== undefined),
  );
}

function candidatesAt(node: Node, module: Module): (Candidate | undefined)[] {
  if (isClass(node)) return [classCandidate(node, module)];
  if (node.type === "ObjectExpression") return [literalCandidate(node, module), toolSetCandidate(node, module)];
  if (node.type === "NewExpression") return [callCandidate(node, module)];
  return node.type === "CallExpression" ? [callCandidate(node, module), listHandlerCandidate(node, module)] : [];
}

/** Reads candidates, each in every context that it needs. */
export class Search {
  readonly #modules: readonly Module[];
  readonly #certain: Interpreter;
  readonly #assuming: Interpreter;
  readonly #contexts = new Map<Interpreter, Contexts>();

  constructor(modules: readonly Module[], certain: Interpreter, assuming: Interpreter) {
    this.#modules = modules;
    this.#certain = certain;
    this.#assuming = assuming;
  }

  /**
   * Reads a candidate where it stands. If that fails for want of a parameter or a loop's variable, it is read again
   * for each call or item, and so on outwards. What then still hangs on a setting is read with the setting unset.
   */
  read(candidate: Candidate): Occurrence[] {
    let unrolled = new Set<Node>();
    let best = this.#readIn(candidate, unrolled, this.#certain);
    const [first] = best;
    const isOneTool = best.length === 1 && typeof first?.id === "string" && !first.isNamedAfterFactory;
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const wider = new Set([...unrolled, ...best.flatMap(scopesWanted)]);
      if (wider.size === unrolled.size) break;
      const next = this.#readIn(candidate, wider, this.#certain);
      // A function that nothing calls, or calls in ways that disagree about one tool, leaves the last reading standing.
      const disagree = isOneTool && new Set(next.map(({ fields }) => JSON.stringify(fields))).size > 1;
      if (next.length === 0 || disagree || namedCount(next) < Math.min(namedCount(best), 1)) break;
      [best, unrolled] = [next, wider];
    }
    if (best.some(isIncomplete)) best = withDefaults(best, this.#readIn(candidate, unrolled, this.#assuming));
    return best.filter(({ id, isTentative }) => !isTentative || typeof id === "string").map(namedByUse);
  }

  #readIn(candidate: Candidate, unrolled: ReadonlySet<Node>, evaluator: Interpreter): Occurrence[] {
    evaluator.startTask();
    const contexts =
      unrolled.size === 0
        ? [{ env: evaluator.topLevel(candidate.site.module), trail: [] }]
        : this.#contextsOf(evaluator).at(candidate.site, unrolled);
    return contexts.flatMap(({ env, trail }) => {
      evaluator.extendTask();
      return candidate.read(env).map((draft) => ({ ...draft, candidate, trail }));
    });
  }

  #contextsOf(evaluator: Interpreter): Contexts {
    const contexts = this.#contexts.get(evaluator) ?? new Contexts(this.#modules, evaluator);
    this.#contexts.set(evaluator, contexts);
    return contexts;
  }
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

const namedCount = (drafts: readonly ToolDraft[]) => drafts.filter(({ id }) => typeof id === "string").length;

function scopesWanted({ id, problems }: ToolDraft): Node[] {
  const causes = typeof id === "string" ? problems.map(({ cause }) => cause) : [id];
  return causes.flatMap(({ parameterOf: scope }) => {
    const isConstructor = scope?.parent?.type === "MethodDefinition" && scope.parent.kind === "constructor";
    return (isConstructor ? enclosing(scope, isClass) : scope) ?? [];
  });
}
