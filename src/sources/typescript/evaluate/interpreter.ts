import type {
  BinaryExpression,
  CallExpression,
  NewExpression,
  Node,
  TaggedTemplateExpression,
  TemplateLiteral,
} from "oxc-parser";
import { callArkType, callArkTypeMethod, callTypeBox, callValibot } from "../builders/index.js";
import type { Module, ModuleGraph, Site } from "../modules/index.js";
import { enclosing, isClass, isFunction, isInOptionalChain, lastName, unwrap } from "../syntax/index.js";
import {
  blame,
  codeOf,
  derived,
  type Env,
  type Evaluator,
  flattened,
  is,
  isKnown,
  OVER_BUDGET,
  oneOf,
  overBudget,
  overOptions,
  siteIn,
  unknown,
  type Value,
} from "../values/index.js";
import { asBundledZod, callSchemaAdapter, callZod, callZodMethod, orPlainConversion, zodMember } from "../zod/index.js";
import { instantiate, staticsOf } from "./classes.js";
import { resultOf } from "./functions.js";
import { importValue } from "./imports.js";
import { callGlobal, HELPERS, libraryConstant, reformat, textFormatter } from "./library.js";
import { concatenate, keyOf, listLiteral, objectLiteral } from "./literals.js";
import { listMethod, numberMethod, textMethod } from "./methods.js";
import { binary, conditional, logical, unary } from "./operators.js";
import { argumentsOf } from "./parameters.js";
import { withSharedWrites } from "./shared-writes.js";
import { variable } from "./variables.js";

const MAX_DEPTH = 300;
/** One task may take this many steps, and that many more for each character of source; a project four times as many. */
const STEPS_PER_TASK = 300_000;
const STEPS_PER_CHARACTER = 8;
/** A list of tools, or a digest, may lead into all that the program does at run time, so each is given less. */
const SMALL_TASK_STEPS_PER_CHARACTER = 0.5;
const TASKS_PER_PROJECT = 4;
/** Enough for an ordinary tool, even after others have used up the project's steps. */
const ASSURED_STEPS = 3000;

/** Works out the constant parts of a program. It interprets syntax trees; no code of the user's is ever run. */
export class Interpreter implements Evaluator {
  readonly graph: ModuleGraph;
  readonly assumesDefaults: boolean;
  sharedWrites: Evaluator["sharedWrites"] = new Map();
  /** How often the budget has been too small. */
  overruns = 0;
  followsBranches = false;
  readonly #topLevels = new Map<Module, Env>();
  readonly #instances = new Map<Node, Value>();
  #depth = 0;
  #spent = 0;
  #taskStart = 0;
  #stepsPerCharacter = STEPS_PER_CHARACTER;
  #assuredUntil = 0;

  constructor(graph: ModuleGraph, assumesDefaults = false) {
    this.graph = graph;
    this.assumesDefaults = assumesDefaults;
  }

  asCondition(value: Value): Value {
    if (!this.assumesDefaults || isKnown(value)) return value;
    const { isSetting, parameterOf } = blame(value, value.site);
    // A text with a setting in it is still a text.
    const isWhole = !is(value, "unknown") || value.partial === undefined;
    return isWhole && (isSetting || isFunction(parameterOf)) ? undefined : value;
  }

  /** Renews the budget, so that one runaway expression does not cost the other tools theirs. */
  startTask(size?: "small"): void {
    this.#stepsPerCharacter = size ? SMALL_TASK_STEPS_PER_CHARACTER : STEPS_PER_CHARACTER;
    this.#assuredUntil = this.#spent + ASSURED_STEPS;
    this.extendTask();
  }

  /** The same for a further part of a task, which is assured of nothing. */
  extendTask(): void {
    this.#taskStart = this.#spent;
  }

  /** For a phase of the work that must not suffer from how much the one before it took. */
  resetBudget(): void {
    this.#spent = 0;
    this.startTask("small");
  }

  spend(steps: number): boolean {
    const allowance = (perCharacter: number) => STEPS_PER_TASK + perCharacter * this.graph.size;
    const limit = Math.min(
      TASKS_PER_PROJECT * allowance(STEPS_PER_CHARACTER),
      this.#taskStart + allowance(this.#stepsPerCharacter),
    );
    if (this.#spent + steps > Math.max(limit, this.#assuredUntil)) {
      this.overruns++;
      return false;
    }
    this.#spent += steps;
    return true;
  }

  topLevel(module: Module): Env {
    const env = this.#topLevels.get(module) ?? {
      evaluator: this,
      module,
      owner: module.program,
      args: [],
      variables: new Map(),
    };
    this.#topLevels.set(module, env);
    return env;
  }

  evaluate(node: Node, env: Env): Value {
    return this.guarded(siteIn(env, node), () => {
      const value = withSharedWrites(this.#evaluate(unwrap(node), env), unwrap(node), env);
      return is(value, "unknown") && !value.inputs ? { ...value, inputs: [codeOf(node, env)] } : value;
    });
  }

  member(target: Value, key: string, site: Site): Value {
    if (is(target, "class")) return this.member(staticsOf(target), key, site);
    if (is(target, "zod")) {
      const member = zodMember(target, key, site);
      return is(member, "unknown") ? { ...derived(member, site, target, key), isFromPackage: true } : member;
    }
    if (is(target, "external")) {
      const path = key === "default" && target.path.length === 0 ? [] : [...target.path, key];
      return libraryConstant(target.from, path) ?? { ...target, site, path };
    }
    if (is(target, "object")) {
      const zod = asBundledZod(target);
      if (zod) return this.member(zod, key, site);
      // Valibot's and ArkType's own members are not those of the JSON Schema that stands for them.
      const library = target.builder?.library;
      const isOwnMember = library === "valibot" || library === "arktype";
      const slot = target.slots.get(isOwnMember && key === "entries" ? "properties" : key);
      if (!slot && isOwnMember) return unknown(site, undefined, [target, key]);
      if (slot) return this.guarded(site, slot.get);
      // Compiled code reaches a CommonJS module through a `default` that its import helper adds.
      if (key === "default" && target.site.node.type === "Program") return target;
      if (key === "constructor" && target.instanceOf) return target.instanceOf;
      const gap = target.gaps.find(({ warning }) => !warning);
      if (gap) return derived(gap, site, key, ...target.gaps);
      return target.base && this.member(target.base, key, site);
    }
    if (is(target, "regex") && key === "source") return target.source;
    if (is(target, "list") && target.gaps[0]) return derived(target.gaps[0], site, target, key);
    const sequence = is(target, "list") ? target.items : typeof target === "string" ? target : undefined;
    if (sequence !== undefined && (key === "length" || key === "size")) return sequence.length;
    if (sequence !== undefined && /^\d+$/.test(key)) return sequence[Number(key)];
    return overOptions(target, derived(target, site, key), (one) => (one == null ? one : this.member(one, key, site)));
  }

  call(callee: Value, args: Value[], site: Site, self?: Value): Value {
    if (is(callee, "closure")) return orPlainConversion(resultOf(callee, args, site, self), callee, args, site);
    if (!is(callee, "external")) {
      return overOptions(callee, derived(callee, site, ...args), (one) => this.call(one, args, site, self));
    }
    const env = this.topLevel(site.module);
    const result =
      callSchemaAdapter(callee, args, site) ??
      callZod(callee, args, site, this) ??
      callTypeBox(callee, args, site) ??
      callValibot(callee, args, site, this) ??
      callArkType(callee, args, site, this) ??
      callGlobal(callee, args, site, env);
    return dependingOn(result, callee, args);
  }

  guarded(site: Site, compute: () => Value): Value {
    if (this.#depth >= MAX_DEPTH || !this.spend(1)) return overBudget(site);
    this.#depth++;
    try {
      return compute();
    } catch (error) {
      // Deeply nested statements in a recursive function can use up the stack within the depth allowed.
      if (error instanceof RangeError) return overBudget(site);
      throw error;
    } finally {
      this.#depth--;
    }
  }

  #evaluate(node: Node, env: Env): Value {
    const site = siteIn(env, node);
    if (isFunction(node)) return { kind: "closure", site, node, env };
    if (isClass(node)) return { kind: "class", site, node, env };
    switch (node.type) {
      case "Literal":
        if ("regex" in node) return { kind: "regex", site, source: node.regex.pattern, flags: node.regex.flags };
        return typeof node.value === "bigint" ? Number(node.value) : node.value;
      case "Identifier":
        return variable(node.name, node, env);
      case "ThisExpression":
        return env.self ?? this.#anyInstance(node, env);
      case "Super":
        return env.inherited ?? unknown(site);
      case "TemplateLiteral":
        return this.#template(node, env);
      case "TaggedTemplateExpression":
        return this.#tagged(node, env);
      case "ObjectExpression":
        return objectLiteral(node, env);
      case "ArrayExpression":
        return listLiteral(node.elements, site, env);
      case "MemberExpression": {
        const [target, key] = [this.evaluate(node.object, env), keyOf(node.property, node.computed, env)];
        if (target == null && isInOptionalChain(node)) return undefined;
        return typeof key === "string" ? this.member(target, key, site) : derived(key, site, target);
      }
      case "TSQualifiedName":
        return this.member(this.evaluate(node.left, env), node.right.name, site);
      case "CallExpression":
      case "NewExpression":
        return this.#invoke(node, env);
      case "ImportExpression": {
        const from = this.evaluate(node.source, env);
        return typeof from === "string" ? importValue({ from, name: "*" }, site, this) : derived(from, site);
      }
      case "BinaryExpression":
        return binary(node as BinaryExpression, env);
      case "UnaryExpression":
        return unary(node, env);
      case "LogicalExpression":
        return logical(node, env);
      case "ConditionalExpression":
        return conditional(node, env);
      case "AssignmentExpression":
        return node.operator === "=" ? this.evaluate(node.right, env) : unknown(site);
      default:
        return unknown(site);
    }
  }

  #invoke(node: CallExpression | NewExpression, env: Env): Value {
    const [site, callee] = [siteIn(env, node), unwrap(node.callee)];
    const { items: args, gaps } = listLiteral(node.arguments, site, env);
    if (gaps[0]) return derived(gaps[0], site, codeOf(node, env));
    const helper = HELPERS.get(lastName(callee) ?? "");
    if (helper) return helper(args, site, env);
    if (callee.type !== "MemberExpression") return this.#apply(this.evaluate(callee, env), args, site);

    const [target, name] = [this.evaluate(callee.object, env), keyOf(callee.property, callee.computed, env)];
    if (typeof name !== "string") return derived(name, site, target, ...args);
    if (target == null && isInOptionalChain(callee)) return undefined;
    return this.#callMethod(target, name, args, site, env, callee.object.type === "Super" ? env.self : target);
  }

  #callMethod(target: Value, name: string, args: Value[], site: Site, env: Env, self = target): Value {
    const ofTarget = (result: Value) => dependingOn(result, target, args, name);
    if (is(target, "zod")) return ofTarget(callZodMethod(target, name, args, site, this));
    if (is(target, "object") && target.builder?.library === "arktype")
      return ofTarget(callArkTypeMethod(target, name, args, site, this));
    if (is(target, "list")) return ofTarget(listMethod(target, name, args, site, env));
    if (typeof target === "number") return ofTarget(numberMethod(target, name, args, site));
    if (typeof target === "string" || is(target, "unknown")) {
      const result = ofTarget(textMethod(target, name, args, site, env));
      if (is(target, "unknown") && target.options && is(result, "unknown") && /^(?:filter|map|flatMap)$/.test(name)) {
        return oneOf(result, [{ get: () => listMethod(flattened(target, site), name, args, site, env), when: [] }]);
      }
      const onOption = (one: Value) => (one == null ? one : this.#callMethod(one, name, args, site, env));
      return is(result, "unknown") ? overOptions(target, result, onOption) : result;
    }
    const receiver = is(self, "class") ? staticsOf(self) : self;
    return this.#apply(this.member(target, name, site), args, site, is(receiver, "object") ? receiver : undefined);
  }

  #apply(callee: Value, args: Value[], site: Site, self?: Value): Value {
    if (is(callee, "class")) return instantiate(callee, args, site);
    if (is(callee, "unknown")) {
      return overOptions(callee, derived(callee, site, ...args), (one) => this.#apply(one, args, site, self));
    }
    const result = this.call(callee, args, site, self);
    // What defeats a function that reads files or the network is of no interest; the call is the place to look.
    const isInside = is(callee, "closure") && is(result, "unknown") && result.site.module === callee.site.module;
    if (!isInside || result.parameterOf || result.call) return result;
    const { start, end } = callee.node;
    if (result.site.node.start < start || result.site.node.end > end) return result;
    return { ...result, site, reason: unknown(site).reason, inputs: [result] };
  }

  #template(node: TemplateLiteral, env: Env, form: "cooked" | "raw" = "cooked"): Value {
    const parts = node.quasis.flatMap(({ value }, index): Value[] => {
      const [text, expression] = [value[form] ?? value.raw, node.expressions[index]];
      return expression ? [text, this.evaluate(expression, env)] : [text];
    });
    return concatenate(parts, siteIn(env, node));
  }

  #tagged(node: TaggedTemplateExpression, env: Env): Value {
    const [site, tag] = [siteIn(env, node), this.evaluate(node.tag, env)];
    if (is(tag, "external") && tag.path.join(".") === "String.raw") return this.#template(node.quasi, env, "raw");
    // A project's own `dedent` does what the package of that name does.
    const format = textFormatter(is(tag, "external") ? tag : { from: lastName(node.tag) ?? "", path: [] });
    if (format) return reformat(this.#template(node.quasi, env), format, site);
    return isKnown(tag) ? unknown(site) : derived(tag, site, codeOf(node.quasi, env));
  }

  /** `this` in a method that is read without a call: an instance of which only the constants are known. */
  #anyInstance(at: Node, env: Env): Value {
    const node = enclosing(at, isClass);
    if (!node) return unknown(siteIn(env, at));
    const site = siteIn(env, node);
    if (!this.#instances.has(node)) {
      this.#instances.set(node, unknown(site));
      const instance = instantiate({ kind: "class", site, node, env: this.topLevel(env.module) }, undefined, site);
      instance.gaps.push({ ...unknown(siteIn(env, at), undefined, [argumentsOf(site, this)]), parameterOf: node });
      this.#instances.set(node, instance);
    }
    return this.#instances.get(node);
  }
}

/** A built-in function's result depends on all that went in, whichever part it is blamed on. */
function dependingOn(result: Value, callee: Value, args: Value[], method?: string): Value {
  if (!is(result, "unknown") || result.options) return result;
  // `wrap("name", schema, async () => …)` is handed a handler, which decides nothing.
  const last = args.length > 1 ? args.at(-1) : undefined;
  const given = is(last, "closure") && (last.node.async || /tool/i.test(method ?? "")) ? args.slice(0, -1) : args;
  return { ...result, inputs: [callee, method, ...given, ...(result.reason === OVER_BUDGET ? [result] : [])] };
}
