import type { CallExpression, NewExpression, ObjectExpression } from "oxc-parser";
import { listMembers, objectLiteral } from "../evaluate/index.js";
import type { Module, Site } from "../modules/index.js";
import { functionReturning, holderName, lastName, nameOf, SCHEMA_KEYS } from "../syntax/index.js";
import { newDraft, type ToolDraft } from "../tools/index.js";
import {
  blame,
  type Env,
  is,
  isKnown,
  isPrimitive,
  listOf,
  type Possibility,
  possibleItems,
  possibleValues,
  siteIn,
  type Unknown,
  type Value,
} from "../values/index.js";
import { configuredTool } from "./calls.js";
import type { Candidate } from "./candidate.js";
import { definedTool } from "./definitions.js";
import { slotIn } from "./fields.js";

/** `server.setRequestHandler(ListToolsRequestSchema, handler)`: whatever the handler may answer is a tool. */
export function listHandlerCandidate(node: CallExpression | NewExpression, module: Module): Candidate | undefined {
  const [request, handler] = node.arguments;
  if (!request || !handler || lastName(node.callee) !== "setRequestHandler") return undefined;
  const method = request.type === "Literal" ? request.value : lastName(request);
  if (method !== "tools/list" && !String(method).startsWith("ListToolsRequestSchema")) return undefined;
  const read = (env: Env) => {
    const { evaluator } = env;
    const site = siteIn(env, handler);
    const request = blame(undefined, site);
    const answer = evaluator.call(evaluator.evaluate(handler, env), [request, request], site);
    const listed = possibleItems(evaluator.member(answer, "tools", site), site).filter(
      ({ value }) => !isPrimitive(value),
    );
    return listed.map(({ value, when }) => ({
      ...(is(value, "object") ? definedTool(value, evaluator) : newDraft(blame(value, site), site)),
      conditions: when,
    }));
  };
  return { site: { module, node }, kind: "registration", isServed: true, read };
}

/** `tools: { weather: weatherTool }`: a map of tools that have no names but its keys. */
export function toolSetCandidate(node: ObjectExpression, module: Module): Candidate | undefined {
  const factory = functionReturning(node);
  const name = factory ? nameOf(factory) : holderName(node);
  if (!/tool(?:s|_?set|kit)$/i.test(name ?? "")) return undefined;
  const read = (env: Env) =>
    possibleEntries(objectLiteral(node, env), siteIn(env, node), env).flatMap(({ key, value, when }) => {
      const draft = typeof key === "string" && namelessTool(value, env);
      return draft
        ? [{ ...draft, id: key, isNamedAfterFactory: false, site: draft.origin ?? draft.site, conditions: when }]
        : [];
    });
  return { site: { module, node }, kind: "registration", read };
}

type Entry = Possibility & { key: string | Unknown };

/** Each key and value that an object may have. A part that is not known is a key too. */
export function possibleEntries(object: Value, site: Site, env: Env): Entry[] {
  const entries = listMembers(object, site, env, (key, get) => listOf(site, [key, get()]));
  return possibleItems(entries, site).flatMap(({ value: entry, when }) => {
    if (!is(entry, "list")) return { key: blame(entry, site), value: entry, when };
    const [key, value] = entry.items;
    const values = possibleValues(value, site);
    const isAlwaysThere = values.every((one) => !isPrimitive(one.value));
    return values.map(
      (one): Entry => ({ key: String(key), value: one.value, when: isAlwaysThere ? when : [...when, ...one.when] }),
    );
  });
}

function namelessTool(value: Value, env: Env): ToolDraft | undefined {
  const call = is(value, "unknown") ? value.call : undefined;
  const config = call && /^(?:tool|dynamicTool)$/.test(call.callee.path.at(-1) ?? "") ? call.args[0] : value;
  if (!is(config, "object") || slotIn(config, ["name", "id"])) return undefined;
  const schema = slotIn(config, SCHEMA_KEYS)?.get();
  if (isKnown(schema) && !is(schema, "zod") && !is(schema, "object")) return undefined;
  return configuredTool(config, call?.callee, config.site.node, env);
}
