import type { Node } from "oxc-parser";
import {
  type Binding,
  callOf,
  contains,
  enclosing,
  type FunctionNode,
  isFunction,
  isLoop,
  isRoutine,
  nameOf,
  type Scopes,
} from "../syntax/index.js";

/** How many of a variable's writes come before a use of it: at least `certain`, and at most `possible`. */
export interface WriteOrder {
  certain: number;
  possible: number;
}

/** An importer comes after all writes. So does a function, unless the code calls it between them. */
export function writesBefore(at: Node, { id, scope, writes }: Binding, scopes: Scopes): WriteOrder {
  const { length } = writes;
  if (length === 0 || at === id || at.parent?.type === "ExportSpecifier") return { certain: length, possible: length };
  const around = (node: Node, test: (outer: Node) => boolean) => {
    let found: Node | undefined;
    for (let outer = node.parent; outer && outer !== scope; outer = outer.parent) if (test(outer)) found = outer;
    return found;
  };
  const [reader, loop] = [around(at, isRoutine), around(at, isLoop)];
  const isDeferred = (node: Node) => around(node, (outer) => isRoutine(outer) || outer.type === "ClassBody");
  const inLoop = (node: Node) => loop !== undefined && contains(loop, node);
  const mayPrecede = (node: Node) => reader || node.end <= at.start || inLoop(node) || isDeferred(node);
  const possible = writes.findLastIndex(({ node }) => mayPrecede(node)) + 1;
  const calledAt = isFunction(reader) ? firstCallOf(reader, scope, scopes) : at.start;
  const mayFollow = (node: Node) => inLoop(node) || (node.end > calledAt && !isDeferred(node));
  const first = writes.findIndex(({ node }) => mayFollow(node));
  return { certain: first < 0 ? possible : Math.min(first, possible), possible };
}

const firstCalls = new WeakMap<Node, number>();

/** `fn` is declared directly in `scope`, so one answer holds for every variable there. */
function firstCallOf(fn: FunctionNode, scope: Node, scopes: Scopes): number {
  if (!firstCalls.has(fn)) firstCalls.set(fn, firstCall(fn, scope, scopes, new Set()));
  return firstCalls.get(fn) as number;
}

/** Where the code of `scope` first calls a function by its name, directly or through others. */
function firstCall(fn: FunctionNode, scope: Node, scopes: Scopes, seen: Set<Node>): number {
  if (callOf(fn)) return fn.start;
  const binding = seen.has(fn) ? undefined : scopes.binding(nameOf(fn) ?? "", fn.parent ?? fn);
  seen.add(fn);
  return (binding ? scopes.referencesTo(binding) : []).reduce((first, use) => {
    if (!callOf(use)) return first;
    const caller = enclosing(use, isRoutine);
    return Math.min(first, caller && !contains(caller, scope) ? firstCall(caller, scope, scopes, seen) : use.start);
  }, Number.POSITIVE_INFINITY);
}
