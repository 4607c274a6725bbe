import type { CallExpression, NewExpression, Node } from "oxc-parser";
import { changing, expressionSlot, isCertain, listLiteral, runsOf } from "../evaluate/index.js";
import { calleeName, type Module } from "../modules/index.js";
import {
  callOf,
  consumerOf,
  functionReturning,
  holderName,
  lastName,
  nameOf,
  SCHEMA_KEYS,
  unwrap,
} from "../syntax/index.js";
import { addProblems, newDraft, type ToolDraft } from "../tools/index.js";
import {
  blame,
  type Env,
  is,
  isKnown,
  isText,
  type ObjectValue,
  type Slot,
  siteIn,
  slotOf,
  type Unknown,
  unknown,
  type Value,
} from "../values/index.js";
import type { Candidate } from "./candidate.js";
import {
  closeObjects,
  draftNamed,
  familyOf,
  readAnnotations,
  readConfig,
  readSchema,
  readText,
  slotIn,
  takeOneText,
} from "./fields.js";

type Call = CallExpression | NewExpression;

const REGISTERS = /^registerTool(?:Task)?$|^registerAppTool$/;
const FACTORIES =
  /^(?:tool|dynamicTool|createTool|defineTool|betaZodTool|betaTool|zod(?:Responses)?Function|Dynamic(?:Structured)?Tool|FunctionTool)$/;
const ANNOTATION_KEYS = /^(?:title|\w+Hint)$/;

/** `server.registerTool(name, config, handler)`, `server.tool(name, …)`, and every framework's `tool(…)`. */
export function callCandidate(node: Call, module: Module): Candidate | undefined {
  const name = calleeName(node, module) ?? "";
  if (!REGISTERS.test(name) && !FACTORIES.test(name)) return undefined;
  const isMethod = unwrap(node.callee).type === "MemberExpression";
  const registers = node.arguments.length > 1 && (REGISTERS.test(name) || (name === "tool" && isMethod));
  return {
    site: { module, node },
    kind: registers ? "registration" : "definition",
    isServed: registers,
    read(env) {
      const callee = env.evaluator.evaluate(node.callee, env);
      const draft = readCall(node, name, callee, env);
      if (!draft || !registers) return draft ? [draft] : [];
      const conditions = laterChanges(node, env);
      return conditions ? [{ ...draft, conditions, wrapper: is(callee, "closure") ? callee.node : undefined }] : [];
    },
  };
}

/** Calls of `disable`, `update` and the like on what a registration returns. Nothing if it is removed for good. */
function laterChanges(registration: Call, env: Env): Unknown[] | undefined {
  const { scopes } = env.module;
  const holder = consumerOf(registration);
  const binding = holder?.type === "VariableDeclarator" ? scopes.binding(lastName(holder.id) ?? "", holder) : undefined;
  const changes = (binding ? scopes.referencesTo(binding) : [registration]).flatMap((use) => {
    const method = consumerOf(use);
    const call = method?.type === "MemberExpression" ? callOf(method) : undefined;
    const name = (method && lastName(method)) ?? "";
    const runs =
      call && /^(?:enable|disable|remove|update)$/.test(name) ? runsOf(call, binding?.scope ?? call, env) : [];
    return call && runs.length > 0 ? { call, name, runs } : [];
  });
  const isGone =
    changes.some(({ runs }) => isCertain(runs)) && changes.every(({ name }) => name === "disable" || name === "remove");
  if (isGone) return undefined;
  const needed = changes.some(({ name }) => name !== "enable") ? changes : [];
  return needed.map(({ call, runs }) => changing(call, runs, env));
}

function readCall(node: Call, name: string, callee: Value, env: Env): ToolDraft | undefined {
  const args = argumentSlots(node, env).slice(name === "registerAppTool" ? 1 : 0);
  const [first, second] = args.slice(0, 2).map((slot) => slot.get());
  // A function of the project's own may mean anything by its arguments; the calls inside it are read instead.
  const isOwn = is(callee, "closure") || is(callee, "class");
  if (is(first, "object")) return configuredTool(first, callee, node, env);
  if (is(first, "closure") && is(second, "object")) return configuredTool(second, callee, node, env);
  const [id, config] = args;
  if (!id || is(first, "closure")) return undefined;
  if (is(second, "object") && REGISTERS.test(name)) {
    const isConfig = !isOwn || second.slots.has("description");
    return isConfig ? readConfig(draftNamed(id), second, env.evaluator) : undefined;
  }
  if (isOwn && !(name === "tool" && callee.site.module === env.module && typeof second === "string")) return undefined;
  if (name === "tool" && config) return positionalTool(args, env);
  if (!config && !is(callee, "external")) return undefined;
  const draft = draftNamed(id);
  if (config) addProblems(draft, "input_schema", [blame(second, config.site, "is not a plain object")]);
  return config || !isKnown(first) ? draft : undefined;
}

function argumentSlots(node: Call, env: Env): Slot[] {
  if (node.arguments.every(({ type }) => type !== "SpreadElement")) {
    return node.arguments.map((argument) => expressionSlot(argument, env));
  }
  const { items, gaps, site } = listLiteral(node.arguments, siteIn(env, node), env);
  return [...items, ...gaps].map((item) => slotOf(site, item));
}

/** `tool({ … })`. The AI SDK's tools have no name of their own, and go by the key or variable that holds them. */
export function configuredTool(config: ObjectValue, callee: Value, call: Node, env: Env): ToolDraft | undefined {
  const [name, schema] = [slotIn(config, ["name", "id"]) ?? runnerName(config, callee), slotIn(config, SCHEMA_KEYS)];
  const isFramework = is(callee, "external");
  if (!schema && !(isFramework && (config.slots.has("description") || config.gaps.length > 0))) return undefined;
  if (!name && !isFramework && !config.slots.has("description")) return undefined;
  const site = siteIn(env, call);
  const factory = name ? undefined : functionReturning(call);
  const used = factory ? nameOf(factory) : holderName(call);
  const draft = name ? draftNamed(name) : newDraft(used ?? unknown(site, "has no name"), site);
  draft.isNamedAfterFactory = factory !== undefined;
  draft.origin = config.site;
  draft.family = isFramework ? callee.from : familyOf(config);
  draft.isOfPackage = isFramework;
  readConfig(draft, config, env.evaluator);
  const isLangChain = isFramework && /^@?langchain\b/.test(callee.from);
  const isPlain = schema ? draft.fields.input_schema?.type === "string" : config.gaps.length === 0;
  if (isLangChain && isPlain) takeOneText(draft);
  const zod = schema?.get();
  if (isFramework && /^ai$|^@ai-sdk\//.test(callee.from) && is(zod, "zod") && zod.version === 4) closeObjects(draft);
  return draft;
}

/** OpenAI Agents names a tool after its `execute` function, unless it is given a name. */
function runnerName(config: ObjectValue, callee: Value): Slot | undefined {
  if (!is(callee, "external") || !callee.from.startsWith("@openai/agents")) return undefined;
  const runner = config.slots.get("execute");
  const value = runner?.get();
  const name = is(value, "closure") ? nameOf(value.node) : undefined;
  return runner && name !== undefined && name !== "execute" ? slotOf(runner.site, name) : undefined;
}

/** `tool(name, description?, shape?, annotations?, handler, extras?)`, as MCP and the Claude Agent SDK have it. */
function positionalTool([name, ...rest]: Slot[], env: Env): ToolDraft | undefined {
  const handlerAt = rest.findIndex((slot) => is(slot.get(), "closure"));
  const [given, [, extras]] = [rest.slice(0, handlerAt), rest.slice(handlerAt)];
  if (!name || (handlerAt < 0 && isKnown(rest.at(-1)?.get()))) return undefined;
  const draft = draftNamed(name);
  const first = given[0]?.get();
  if (isText(first) || (!isKnown(first) && given.length > 1)) readText(draft, "description", given.shift());
  const shape = isAnnotations(given[0]?.get()) ? undefined : given.shift();
  readSchema(draft, "input_schema", shape, env.evaluator);
  const options = extras?.get();
  readAnnotations(draft, given[0] ?? (is(options, "object") ? options.slots.get("annotations") : undefined));
  return draft;
}

function isAnnotations(value: Value): boolean {
  if (!is(value, "object") || value.slots.size === 0) return false;
  return [...value.slots].every(([key, slot]) => ANNOTATION_KEYS.test(key) && !is(slot.get(), "zod"));
}
