import type { Class, Node } from "oxc-parser";
import type { Module, ModuleGraph, Site } from "../modules/index.js";
import type { Binding, FunctionNode, Write } from "../syntax/index.js";

export type Primitive = string | number | boolean | null | undefined;

/** What is known of an expression without running it. */
export type Value = Primitive | Composite;
type Composite = ObjectValue | ListValue | Closure | ClassValue | RegexValue | External | ZodValue | Unknown;

/** A member or variable. It is evaluated when first asked for, so a tool's handler never is. */
export interface Slot {
  site: Site;
  get(): Value;
  /** A getter may refer to the object that holds it, as recursive Zod schemas do. */
  isGetter?: boolean;
}

export interface ObjectValue {
  kind: "object";
  site: Site;
  slots: Map<string, Slot>;
  /** Spreads and keys that are not known: there may be more members than `slots`. */
  gaps: Unknown[];
  /** For an instance: its class, and the package's class that it extends in the end. */
  instanceOf?: ClassValue;
  base?: Value;
  /** For the JSON Schema of a builder: its library, and whether an object may leave it out. */
  builder?: { library: "typebox" | "valibot" | "arktype"; isOptional?: boolean };
}

export interface ListValue {
  kind: "list";
  site: Site;
  items: Value[];
  gaps: Unknown[];
  /** A `Map` is the list of its entries. */
  collection?: "Map" | "Set";
}

export interface Closure {
  kind: "closure";
  site: Site;
  node: FunctionNode;
  env: Env;
}

export interface ClassValue {
  kind: "class";
  site: Site;
  node: Class;
  env: Env;
  /** Static members that are assigned after the declaration, as compilers write them. */
  assigned?: ObjectValue;
}

export interface RegexValue {
  kind: "regex";
  site: Site;
  source: string;
  flags: string;
}

/** Something from a package, or a global (`from` is empty), known only by its name. */
export interface External {
  kind: "external";
  site: Site;
  from: string;
  path: string[];
}

export interface ZodValue {
  kind: "zod";
  site: Site;
  version: 3 | 4;
  /** A schema of the real library. */
  schema: object;
}

export interface Unknown {
  kind: "unknown";
  site: Site;
  /** Ends the sentence "`code` …". */
  reason: string;
  /** Set when a schema is usable in spite of it. */
  warning?: "dynamic-value" | "inexpressible-refinement" | "untyped-parameter" | "invalid-doc-tag";
  severity?: "error";
  /** It comes from the environment or the command line. */
  isSetting?: boolean;
  /** The field was read with this taken as unset. */
  isAssumed?: boolean;
  /** The field was read from the tool's definition instead. */
  isDefinitionUsed?: boolean;
  /** It would be known if this function's arguments, or this loop's items, were. */
  parameterOf?: Node;
  /** Text with `…` for the parts that are not known. */
  partial?: string;
  /** It is one of these. As a gap, it stands for their items or members. */
  options?: Option[];
  /** All that decides its value, from which its digest is made. Without any, that is the code at `site`. */
  inputs?: Input[];
  /** A value that could not be read because of it. */
  hides?: Value;
  /** It only words something, such as a parameter's description. */
  isWording?: boolean;
  /** A package made it, or what it is a part of. */
  isFromPackage?: boolean;
  /** It is what a package's function returned. */
  call?: { callee: External; args: Value[] };
}

/** One value that an unknown may have, and the conditions under which it does. */
export interface Option {
  get(): Value;
  when: Unknown[];
}

/** Code that was not evaluated, with the values of the names around it. */
export interface Code {
  kind: "code";
  node: Node;
  env: Env;
}

/** A function stands for inputs that are only worked out if a digest is made. */
export type Input = Value | Code | Distant | (() => Input[]);

/** Inputs in code that was not followed, such as a function's callers. A digest only goes so many `steps` that way. */
export interface Distant {
  kind: "distant";
  steps: number;
  get(): Input[];
}

/** One call of a function, one turn of a loop, or a file's top level. */
export interface Env {
  evaluator: Evaluator;
  module: Module;
  owner: Node;
  parent?: Env;
  args: Value[];
  self?: Value;
  /** Which turn of its loop it is. */
  turn?: number;
  /** What `super` stands for. */
  inherited?: Value;
  /** By which of its writes have happened. */
  variables: Map<Binding, Map<string, Slot>>;
}

/** The operations that the parts of evaluation need of each other. */
export interface Evaluator {
  graph: ModuleGraph;
  /** Changes to an object or list from another file or through another name, by the node that creates it. */
  sharedWrites: ReadonlyMap<Node, (Site & Write)[]>;
  evaluate(node: Node, env: Env): Value;
  member(target: Value, key: string, site: Site): Value;
  call(callee: Value, args: Value[], site: Site, self?: Value): Value;
  topLevel(module: Module): Env;
  /** A value as a condition sees it. */
  asCondition(value: Value): Value;
  /** Whether settings (the environment, and options that no caller gives) count as unset in conditions. */
  assumesDefaults: boolean;
  /** Whether to follow writes that only may happen. That finds the tools in a list, and is too slow for other values. */
  followsBranches: boolean;
  /** Runs one level deeper, unless that is too deep or the budget is spent. */
  guarded(site: Site, compute: () => Value): Value;
  /** Takes from the budget, and says whether there was enough. */
  spend(steps: number): boolean;
}

export function is<K extends Composite["kind"]>(value: Value, kind: K): value is Extract<Composite, { kind: K }> {
  return typeof value === "object" && value?.kind === kind;
}

export function isPrimitive(value: Value): value is Primitive {
  return typeof value !== "object" || value === null;
}

export function isKnown(value: Value): value is Exclude<Value, Unknown | External> {
  return !is(value, "unknown") && !is(value, "external");
}

/** A text, or one that is known in part. */
export function isText(value: Value): boolean {
  return typeof value === "string" || (is(value, "unknown") && value.partial !== undefined);
}

// The common values are made with their optional fields in place. On Node 20, a spread that adds a field is thirty times
// slower than one that replaces it, and gives each copy a hidden class of its own.

export function unknown(site: Site, reason = "is only known at run time", inputs?: Input[]): Unknown {
  return {
    kind: "unknown",
    site,
    reason,
    inputs,
    parameterOf: undefined,
    isSetting: undefined,
    isFromPackage: undefined,
    partial: undefined,
    options: undefined,
    call: undefined,
  };
}

export function codeOf(node: Node, env: Env): Code {
  return { kind: "code", node, env };
}

export const OVER_BUDGET = "takes too many steps to work out";

export function overBudget(site: Site): Unknown {
  return unknown(site, OVER_BUDGET);
}

/** Why `value` is of no use where something else was needed; `site` is blamed if the value itself is known. */
export function blame(value: Value, site: Site, reason?: string): Unknown {
  if (is(value, "unknown")) return value;
  if (!is(value, "external")) return unknown(site, reason, [value]);
  const cause = unknown(value.site, undefined, [value]);
  const name = [value.from, ...value.path].filter(Boolean).join(".");
  if (/^(?:node:)?process\.(?:env|argv)\b|^(?:Deno|Bun)\.env/.test(name)) return { ...cause, isSetting: true };
  if (value.from === "") return cause;
  const isMissing = value.from.startsWith(".");
  const where = isMissing ? "which cannot be found" : "which is not part of the project";
  return { ...cause, reason: `comes from "${value.from}", ${where}`, isFromPackage: !isMissing };
}

/** An unknown that `site` computed from `cause` and `others`. It points at the cause, or at both if they begin together. */
export function derived(cause: Value, site: Site, ...others: Input[]): Unknown {
  const { site: origin, reason, parameterOf, isSetting, isFromPackage } = blame(cause, site);
  const extendsIt = origin.module === site.module && origin.node.start === site.node.start;
  return { ...unknown(extendsIt ? site : origin, reason, [cause, ...others]), parameterOf, isSetting, isFromPackage };
}

export function objectOf(site: Site, slots: Iterable<[string, Slot]> = [], gaps: Unknown[] = []): ObjectValue {
  return { kind: "object", site, slots: new Map(slots), gaps, instanceOf: undefined, base: undefined };
}

export function listOf(site: Site, items: Value[], gaps: Unknown[] = []): ListValue {
  return { kind: "list", site, items, gaps };
}

export function slotOf(site: Site, value: Value): Slot {
  return { site, get: () => value };
}

export function lazySlot(site: Site, compute: () => Value): Slot {
  let [started, value]: [boolean, Value] = [false, undefined];
  return {
    site,
    get() {
      if (started) return value;
      [started, value] = [true, unknown(site, "depends on itself")];
      value = compute();
      // Another tool, with steps of its own, may well be able to work it out.
      started = !is(value, "unknown") || value.reason !== OVER_BUDGET;
      return value;
    },
  };
}

export function siteIn(env: Env, node: Node): Site {
  return { module: env.module, node };
}

export function childEnv(parent: Env, owner: Node, args: Value[], self = parent.self): Env {
  return {
    evaluator: parent.evaluator,
    module: parent.module,
    owner,
    parent,
    args,
    self,
    turn: undefined,
    inherited: parent.inherited,
    variables: new Map(),
  };
}

/** Nothing if it is only decided at run time. */
export function truthOf(value: Value): boolean | undefined {
  return isKnown(value) ? Boolean(value) : undefined;
}
