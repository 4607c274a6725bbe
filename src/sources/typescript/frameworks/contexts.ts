import type { Class, Node } from "oxc-parser";
import { append, memoize } from "../../../core/model/index.js";
import {
  calledElsewhere,
  constructorCalls,
  enter,
  inheritanceChain,
  instantiate,
  listLiteral,
  runsOf,
  turnsOf,
} from "../evaluate/index.js";
import type { Site, Usage } from "../modules/index.js";
import {
  callOf,
  consumerOf,
  contains,
  enclosing,
  isClass,
  isFunction,
  isHandler,
  isRoutine,
  listCalling,
  unwrap,
} from "../syntax/index.js";
import {
  blame,
  childEnv,
  derived,
  type Env,
  type Evaluator,
  is,
  isKnown,
  isPrimitive,
  type ObjectValue,
  possibleValues,
  type Unknown,
  type Value,
} from "../values/index.js";

/** One way in which a piece of code is reached. */
export interface Context {
  env: Env;
  /** The conditions on the way that are only decided at run time. */
  when: Unknown[];
  /** The objects that were passed on the way, innermost first. */
  objects: Site[];
  /** The calls on the way, outermost first, each with its arguments and the function that it reached. */
  calls: { site: Site; args: Value[]; callee: Node }[];
  /** A function on the way that nothing uses. */
  unused?: Site;
}

export interface Reach {
  /** Without conditions, every branch is taken. */
  conditions: boolean;
  /** Whether to go on to the callers of the function that creates a server. */
  pastServer: boolean;
}

const MAX_DEPTH = 12;
const MAX_CONTEXTS = 3000;

const isScope = (node: Node): node is Node => isRoutine(node) || node.type === "PropertyDefinition";

export const serverCreations = memoize((usage: Usage) =>
  usage.callsNamed(/Server$|^FastMCP$/).filter(({ node }) => node.type === "NewExpression"),
);

/** Follows calls, loops and constructors backwards from a piece of code, to the values that its names take. */
export class Contexts {
  readonly #evaluator: Evaluator;
  readonly #usage: Usage;
  readonly #reach: Reach;
  readonly #entries = new Map<Node, { contexts: Context[]; openAt?: number }>();
  /** For each search that is under way, the results that rest on it. */
  readonly #open: Node[][] = [];
  #subclasses: Map<Node, Site[]> | undefined;
  #lowestOpen = Number.POSITIVE_INFINITY;

  constructor(evaluator: Evaluator, reach: Reach) {
    this.#evaluator = evaluator;
    this.#usage = evaluator.graph.usage;
    this.#reach = reach;
  }

  /** Each way to reach `site`. There is none if a condition on the way never holds. */
  at({ module, node }: Site): Context[] {
    const scope = enclosing(node, isScope);
    const entries = scope ? this.#entriesOf({ module, node: scope }) : [this.#outermost({ module, node })];
    return entries.flatMap((entry) =>
      runsOf(node, scope ?? module.program, entry.env, this.#reach.conditions ? "call" : "values").map(
        ({ env, when }) => {
          const items: Value[] = [];
          for (let turn = env; turn !== entry.env && turn.parent; turn = turn.parent) items.push(turn.args[0]);
          return {
            ...entry,
            env,
            when: [...entry.when, ...when],
            objects: [...items.flatMap(sitesOf), ...entry.objects],
          };
        },
      ),
    );
  }

  #outermost({ module }: Site): Context {
    return { env: this.#evaluator.topLevel(module), when: [], objects: [], calls: [], unused: undefined };
  }

  #entriesOf(scope: Site): Context[] {
    return this.#once(scope, () => {
      const isLast =
        !this.#reach.pastServer &&
        serverCreations(this.#usage).some(({ module, node }) => module === scope.module && contains(scope.node, node));
      return isLast ? this.at(scope) : this.#findEntries(scope);
    });
  }

  /** Code that is reached in too many ways is read as if it had no caller. A way that leads round to itself is none. */
  #once(site: Site, find: () => Context[]): Context[] {
    const known = this.#entries.get(site.node);
    if (known) {
      this.#lowestOpen = Math.min(this.#lowestOpen, known.openAt ?? Number.POSITIVE_INFINITY);
      return known.contexts;
    }
    const unfollowed = [
      { ...this.#outermost(site), when: [calledElsewhere(site.node, this.#evaluator.topLevel(site.module))] },
    ];
    const [depth, outerLowest] = [this.#open.length, this.#lowestOpen];
    if (depth >= MAX_DEPTH || !this.#evaluator.spend(10)) return unfollowed;
    this.#entries.set(site.node, { contexts: [], openAt: depth });
    this.#open.push([]);
    this.#lowestOpen = Number.POSITIVE_INFINITY;
    const found = find();
    const contexts = found.length <= MAX_CONTEXTS && this.#evaluator.spend(found.length + 10) ? found : unfollowed;
    // What was found while this was still open lacks the ways through it, and is looked for again when it is needed.
    for (const node of this.#open.pop() ?? []) this.#entries.delete(node);
    const openAt = this.#lowestOpen < depth ? this.#lowestOpen : undefined;
    if (openAt !== undefined) this.#open[openAt]?.push(site.node);
    this.#entries.set(site.node, { contexts, openAt });
    this.#lowestOpen = Math.min(outerLowest, openAt ?? Number.POSITIVE_INFINITY);
    return contexts;
  }

  #findEntries(scope: Site): Context[] {
    const { module, node } = scope;
    const member = node.type === "PropertyDefinition" ? node : consumerOf(node);
    const owner = member?.parent?.type === "ClassBody" ? { module, node: member.parent.parent as Class } : undefined;
    if (owner && (member === node || (member?.type === "MethodDefinition" && member.kind !== "method"))) {
      return this.#within(owner, member?.type === "MethodDefinition" && member.kind === "constructor");
    }
    const { followed, unfollowed, isCalled } = this.#callsTo(scope, owner?.node);
    if (isCalled && unfollowed.length === 0) return followed;
    const references = this.#usage.referencesTo(scope).filter((use) => !callOf(use.node));
    const isCallback =
      !owner && !this.#usage.isDeclared(node) && member?.type !== "Property" && !this.#usage.isExported(scope);
    const isUsed =
      isHandler(node) ||
      isCalled ||
      isCallback ||
      unfollowed.length + references.length > 0 ||
      this.#isCalledByFramework(scope, owner);
    const uncalled = owner ? this.#within(owner, false) : this.at(scope);
    // With one class there is nothing for an unknown receiver to choose between.
    const choosers = owner && this.#subclassesOf(owner.node).length === 1 ? [] : unfollowed;
    const guards = references.map((use) =>
      runsOf(use.node, use.module.program, this.#evaluator.topLevel(use.module), "call"),
    );
    const isGuarded = guards.every((runs) => runs.every(({ when }) => when.length > 0));
    const when = [...choosers, ...(isGuarded ? guards.flat().flatMap((run) => run.when) : [])];
    return [
      ...followed,
      ...uncalled.map((entry) => ({ ...entry, when: [...entry.when, ...when], unused: isUsed ? entry.unused : scope })),
    ];
  }

  /** A method of a class that extends a package's, or of an object that is passed to a function. */
  #isCalledByFramework({ node }: Site, owner: Site | undefined): boolean {
    const value = owner && this.#valueAt(owner);
    if (is(value, "class")) return inheritanceChain(value).base !== undefined;
    const object = consumerOf(node)?.parent;
    return (
      object?.type === "ObjectExpression" &&
      /^(?:Call|New)Expression$|^ExportDefault/.test(consumerOf(object)?.type ?? "")
    );
  }

  /** The calls that reach a function, and the callees of those that may. */
  #callsTo(target: Site, owner: Node | undefined): { followed: Context[]; unfollowed: Unknown[]; isCalled: boolean } {
    const [followed, unfollowed]: [Context[], Unknown[]] = [[], []];
    const references = this.#usage.referencesTo(target);
    const isPassedOn = references.some(({ node }) => !callOf(node) && !listCalling(node));
    const named = new Set(this.#usage.callsOf(target));
    let isCalled = false;
    for (const site of new Set([...named, ...(isPassedOn ? this.#usage.indirectCalls : [])])) {
      if (site.node.type !== "CallExpression") continue;
      const callee = unwrap(site.node.callee);
      const mayBeTarget = (value: Value) =>
        named.has(site) && !isKnown(value) && mayCall(site, value, target, owner !== undefined);
      const guess = this.#valueAt({ ...site, node: callee });
      const isTarget = is(guess, "closure") && guess.node === target.node;
      const isOnSelf = callee.type === "MemberExpression" && /^(?:ThisExpression|Super)$/.test(callee.object.type);
      const caller = isOnSelf ? enclosing(callee, isClass) : undefined;
      const isVirtual = owner !== undefined && caller !== undefined && this.#areRelated(owner, caller);
      const isForeign =
        callee.type === "MemberExpression" && !isTarget && named.has(site) && !mayCall(site, guess, target, true);
      if (caller ? !isVirtual && !isTarget : isForeign) continue;
      isCalled ||= isTarget;
      if (!isTarget && !isVirtual && !(is(guess, "unknown") && (guess.parameterOf || guess.options))) {
        if (mayBeTarget(guess)) unfollowed.push(derived(guess, site));
        continue;
      }
      for (const context of this.at(site)) {
        for (const { value, self, when } of this.#calleesOf(callee, context.env)) {
          if (mayBeTarget(value)) unfollowed.push(derived(value, site));
          if (!is(value, "closure") || value.node !== target.node) continue;
          const { items, gaps } = listLiteral(site.node.arguments, site, context.env);
          // After a spread of unknown length, no argument's place is known.
          const spreadAt = gaps[0]
            ? site.node.arguments.findIndex(({ type }) => type === "SpreadElement")
            : items.length;
          const args = [
            ...items.slice(0, spreadAt),
            ...(gaps[0] ? value.node.params.map(() => derived(gaps[0], site, ...gaps, ...items)) : []),
          ];
          followed.push(called(context, { site, args, callee: target.node }, enter(value, args, self), when));
        }
      }
    }
    for (const use of references) {
      const list = listCalling(use.node);
      isCalled ||= list !== undefined;
      for (const context of list ? this.at(use) : []) {
        const fn = this.#evaluator.evaluate(use.node, context.env);
        for (const { args, when } of list ? turnsOf(use.node, list, context.env) : []) {
          if (is(fn, "closure"))
            followed.push(called(context, { site: use, args, callee: target.node }, enter(fn, args), when));
        }
      }
    }
    return { followed, unfollowed, isCalled: isCalled || followed.length > 0 };
  }

  #calleesOf(callee: Node, env: Env): { value: Value; self?: Value; when: Unknown[] }[] {
    const site = { module: env.module, node: callee };
    const isMember = callee.type === "MemberExpression" && !callee.computed && callee.property.type === "Identifier";
    if (!isMember) return possibleValues(this.#evaluator.evaluate(callee, env), site);
    return possibleValues(this.#evaluator.evaluate(callee.object, env), site).flatMap(({ value: receiver, when }) => {
      const self = callee.object.type === "Super" ? env.self : is(receiver, "object") ? receiver : undefined;
      return receiver == null
        ? []
        : { value: this.#evaluator.member(receiver, callee.property.name, site), self, when };
    });
  }

  /** The inside of a class, or of its constructor, for each instance. */
  #within(owner: Site, isConstructor: boolean): Context[] {
    return this.#once(owner, () => this.#instancesOf(owner)).map((context) => {
      const { self } = context.env;
      const call = is(self, "object") ? constructorCalls(self).get(owner.node) : undefined;
      return { ...context, env: (call?.owner === owner.node || isConstructor ? call : call?.parent) ?? context.env };
    });
  }

  /** The instances of a class and its subclasses: those that `new` makes, or else one of each that nothing extends. */
  #instancesOf(owner: Site): Context[] {
    const holding = (context: Context, self: ObjectValue, subclass: Site) => ({
      ...context,
      env: childEnv(this.#evaluator.topLevel(owner.module), owner.node, [], self),
      objects: [subclass, ...context.objects],
    });
    return this.#subclassesOf(owner.node).flatMap((subclass) => {
      const value = this.#valueAt(subclass);
      if (!is(value, "class")) return [];
      const references = this.#usage.referencesTo(subclass);
      const isPassedOn = references.some(({ node }) => !callOf(node) && !isClass(node.parent));
      const sites = [...this.#usage.callsOf(subclass), ...(isPassedOn ? this.#usage.indirectCalls : [])];
      const made = [...new Set(sites)].flatMap((site) => {
        const { node } = site;
        if (node.type !== "NewExpression") return [];
        return this.at(site).flatMap((context) => {
          const callee = this.#evaluator.evaluate(node.callee, context.env);
          const self =
            is(callee, "class") && callee.node === subclass.node
              ? this.#evaluator.evaluate(node, context.env)
              : undefined;
          if (!is(self, "object")) return [];
          const { items: args } = listLiteral(node.arguments, site, context.env);
          return holding(called(context, { site, args, callee: subclass.node }, context.env, []), self, subclass);
        });
      });
      const isLeaf = !value.node.abstract && this.#subclassesOf(value.node).length === 1;
      if (made.length > 0 || !isLeaf) return made;
      const isUsed = references.length > 0 || inheritanceChain(value).base !== undefined;
      const sample = holding(this.#outermost(subclass), instantiate(value, undefined, subclass), subclass);
      return [{ ...sample, unused: isUsed ? undefined : subclass }];
    });
  }

  #areRelated(a: Node, b: Node): boolean {
    const ofA = this.#subclassesOf(a);
    return this.#subclassesOf(b).some((site) => ofA.includes(site));
  }

  /** The class itself is among them. */
  #subclassesOf(node: Node): Site[] {
    if (!this.#subclasses) {
      this.#subclasses = new Map();
      for (const site of this.#usage.classes) {
        const value = this.#valueAt(site);
        for (const ancestor of is(value, "class") ? inheritanceChain(value).classes : [])
          append(this.#subclasses, ancestor.node, site);
      }
    }
    return this.#subclasses.get(node) ?? [];
  }

  #valueAt({ module, node }: Site): Value {
    return this.#evaluator.evaluate(node, this.#evaluator.topLevel(module));
  }
}

/** Whether a call of the same name, whose callee is not known, could be one of `target`. */
function mayCall({ node }: Site, callee: Value, target: Site, isMethod: boolean): boolean {
  if (node.type !== "CallExpression" || !isFunction(target.node)) return false;
  if (unwrap(node.callee).type !== "MemberExpression") return !isMethod;
  const { params } = target.node;
  const fits = node.arguments.length <= params.length || params.at(-1)?.type === "RestElement";
  return fits && !blame(callee, target).isFromPackage;
}

function called(caller: Context, call: Context["calls"][number], env: Env, when: Unknown[]): Context {
  const objects = [...[...call.args, env.self].flatMap(sitesOf), ...caller.objects];
  return { ...caller, env, when: [...caller.when, ...when], objects, calls: [...caller.calls, call] };
}

/** Where an item was written; for a pair from `Object.entries`, where its value was. */
export function sitesOf(item: Value): Site[] {
  const value = is(item, "list") && item.items.length === 2 ? item.items[1] : item;
  if (isPrimitive(value)) return [];
  const config = is(value, "unknown") ? value.call?.args.find((arg) => is(arg, "object")) : value;
  if (is(config, "class")) return [config.site];
  return is(config, "object") ? [config.instanceOf?.site ?? config.site] : [];
}
