import type { Class, Node } from "oxc-parser";
import { append } from "../../../core/model/index.js";
import { constructorOf, enter, inheritanceChain, instantiate, iteratedBy, listLiteral } from "../evaluate/index.js";
import type { Module, Site } from "../modules/index.js";
import { enclosing, type FunctionNode, holderName, isClass, isFunction, unwrap } from "../syntax/index.js";
import { childEnv, type Env, type Evaluator, is, isPrimitive, possibleItems, type Value } from "../values/index.js";
import { calleeName } from "./calls.js";

/** One way in which a piece of code is reached. */
export interface Context {
  env: Env;
  /** The calls and list items that lead there, outermost first. */
  trail: Site[];
}

const MAX_NESTING = 8;

/** Finds the values that a loop's variable, a function's parameters or a class's `this` take in a project. */
export class Contexts {
  readonly #evaluator: Evaluator;
  readonly #callsByName = new Map<string, Site[]>();
  readonly #classes: Site[] = [];
  /** For each name, its calls by the function or class that they turn out to reach. */
  readonly #callers = new Map<string, Map<Node, Site[]>>();
  readonly #samples = new Map<Node, Value>();
  #subclasses: Map<Node, Site[]> | undefined;

  constructor(modules: readonly Module[], evaluator: Evaluator) {
    this.#evaluator = evaluator;
    for (const module of modules) {
      for (const node of module.scopes.nodes) {
        if (isClass(node)) this.#classes.push({ module, node });
        if (node.type !== "CallExpression" && node.type !== "NewExpression") continue;
        append(this.#callsByName, calleeName(node, module) ?? "", { module, node });
      }
    }
  }

  /** Each way to reach `site`, going through the `unrolled` loops, functions and classes around it. */
  at({ module, node }: Site, unrolled: ReadonlySet<Node>, depth = 0): Context[] {
    const scope = enclosing(node, (outer): outer is Node => unrolled.has(outer));
    if (!scope || depth > MAX_NESTING) return [{ env: this.#evaluator.topLevel(module), trail: [] }];
    if (!this.#evaluator.spend(1)) return [];
    const reach = (site: Site) => this.at(site, unrolled, depth + 1);
    const site = { module, node: scope };
    if (isClass(scope)) return this.#instances(scope, module, reach);
    const list = iteratedBy(scope);
    if (list) return reach(site).flatMap((outer) => this.#turns(scope, list, outer));
    return isFunction(scope) ? this.#calls(scope, module, reach) : [];
  }

  #turns(loop: Node, list: Node, { env, trail }: Context): Context[] {
    const value = this.#evaluator.evaluate(list, env);
    const site = { module: env.module, node: list };
    const items =
      loop.type === "ForInStatement" && is(value, "object")
        ? [...value.slots.keys(), ...value.gaps]
        : possibleItems(value, site);
    if (!this.#evaluator.spend(items.length)) return [];
    return items.map((item, index) => ({
      env: childEnv(env, loop, [item, index]),
      trail: [...sitesOf(item), ...trail],
    }));
  }

  #calls(fn: FunctionNode, module: Module, reach: (site: Site) => Context[]): Context[] {
    return this.#callersOf(fn, fn.id?.name ?? holderName(fn), module).flatMap((site) =>
      reach(site).flatMap(({ env, trail }) => {
        if (site.node.type !== "CallExpression") return [];
        const target = unwrap(site.node.callee);
        const callee = this.#evaluator.evaluate(target, env);
        const self = target.type === "MemberExpression" ? this.#evaluator.evaluate(target.object, env) : undefined;
        const { items, gaps } = listLiteral(site.node.arguments, site, env);
        if (!is(callee, "closure") || callee.node !== fn) return [];
        const inner = enter(callee, [...items, ...gaps], is(self, "object") ? self : undefined);
        return [{ env: inner, trail: [...items.flatMap(sitesOf), ...trail, site] }];
      }),
    );
  }

  /** The instances of a class and its subclasses: those that `new` makes, or else one of each class that nothing extends. */
  #instances(node: Class, module: Module, reach: (site: Site) => Context[]): Context[] {
    const within = (self: Value, trail: Site[]) => ({
      env: childEnv(this.#evaluator.topLevel(module), node, [], self),
      trail,
    });
    return this.#subclassesOf(node).flatMap((subclass) => {
      const value = this.#valueAt(subclass);
      if (!is(value, "class")) return [];
      const takesArguments = inheritanceChain(value).classes.some(
        (ancestor) => constructorOf(ancestor.node)?.params.length,
      );
      const made = takesArguments
        ? this.#callersOf(subclass.node, value.node.id?.name ?? holderName(subclass.node), subclass.module)
        : [];
      if (made.length > 0) {
        return made.flatMap((site) =>
          reach(site).map(({ env, trail }) =>
            within(this.#evaluator.evaluate(site.node, env), [subclass, ...trail, site]),
          ),
        );
      }
      const isLeaf = !value.node.abstract && this.#subclassesOf(value.node).length === 1;
      if (!isLeaf) return [];
      const instance = this.#samples.get(value.node) ?? instantiate(value, undefined, subclass);
      this.#samples.set(value.node, instance);
      return [within(instance, [subclass])];
    });
  }

  #subclassesOf(node: Node): Site[] {
    if (!this.#subclasses) {
      this.#subclasses = new Map();
      for (const site of this.#classes) {
        const value = this.#valueAt(site);
        if (is(value, "class"))
          for (const ancestor of inheritanceChain(value).classes) append(this.#subclasses, ancestor.node, site);
      }
    }
    return this.#subclasses.get(node) ?? [];
  }

  #callersOf(target: Node, name: string | undefined, module: Module): Site[] {
    const names = new Set([name, ...module.exportedNames(target, name)]);
    return [...names].flatMap((alias) => (alias === undefined ? [] : (this.#callersByTarget(alias).get(target) ?? [])));
  }

  #callersByTarget(name: string): Map<Node, Site[]> {
    const known = this.#callers.get(name);
    if (known) return known;
    const callers = new Map<Node, Site[]>();
    for (const site of this.#callsByName.get(name) ?? []) {
      const callee = "callee" in site.node ? this.#valueAt({ ...site, node: site.node.callee }) : undefined;
      if (is(callee, "closure") || is(callee, "class")) append(callers, callee.node, site);
    }
    this.#callers.set(name, callers);
    return callers;
  }

  #valueAt({ module, node }: Site): Value {
    return this.#evaluator.evaluate(node, this.#evaluator.topLevel(module));
  }
}

/** Where an item was written; for a pair from `Object.entries`, where its value was. */
function sitesOf(item: Value): Site[] {
  const value = is(item, "list") && item.items.length === 2 ? item.items[1] : item;
  if (isPrimitive(value)) return [];
  const config = is(value, "unknown") ? value.call?.args[0] : value;
  return is(config, "object") ? [config.site] : [];
}
