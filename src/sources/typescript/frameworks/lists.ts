import type { CallExpression, ObjectExpression } from "oxc-parser";
import { objectLiteral } from "../evaluate/index.js";
import type { Module } from "../modules/index.js";
import { functionReturning, holderName, lastName } from "../syntax/index.js";
import { newDraft, type ToolDraft } from "../tools/index.js";
import { blame, type Env, is, isKnown, possibleItems, siteIn, type Value } from "../values/index.js";
import { configuredTool } from "./calls.js";
import type { Candidate } from "./candidate.js";
import { definedTool } from "./definitions.js";
import { SCHEMA_KEYS, slotIn } from "./fields.js";

/** `server.setRequestHandler(ListToolsRequestSchema, handler)`: whatever the handler may answer is a tool. */
export function listHandlerCandidate(node: CallExpression, module: Module): Candidate | undefined {
  const [request, handler] = node.arguments;
  if (!request || !handler || lastName(node.callee) !== "setRequestHandler") return undefined;
  const method = request.type === "Literal" ? request.value : lastName(request);
  if (method !== "tools/list" && !String(method).startsWith("ListToolsRequestSchema")) return undefined;
  const read = (env: Env) => {
    const { evaluator } = env;
    const site = siteIn(env, handler);
    const request = blame(undefined, site);
    const answer = evaluator.call(evaluator.evaluate(handler, env), [request, request], site);
    return possibleItems(evaluator.member(answer, "tools", site), site).map((item) =>
      is(item, "object") ? definedTool(item, evaluator) : newDraft(blame(item, site), site),
    );
  };
  return { site: { module, node }, kind: "registration", read };
}

/** `tools: { weather: weatherTool }`: a map of tools that have no names but its keys. */
export function toolSetCandidate(node: ObjectExpression, module: Module): Candidate | undefined {
  const factory = functionReturning(node);
  const name = factory ? (factory.id?.name ?? holderName(factory)) : holderName(node);
  if (!/tool(?:s|_?set|kit)$/i.test(name ?? "")) return undefined;
  const read = (env: Env) =>
    [...objectLiteral(node, env).slots].flatMap(([id, slot]) =>
      alternatives(slot.get()).flatMap((value) => {
        const draft = namelessTool(value, env);
        return draft ? [{ ...draft, id, isNamedAfterFactory: false, site: draft.origin ?? slot.site }] : [];
      }),
    );
  return { site: { module, node }, kind: "registration", read };
}

function alternatives(value: Value): Value[] {
  return (is(value, "unknown") && value.options) || [value];
}

function namelessTool(value: Value, env: Env): ToolDraft | undefined {
  const call = is(value, "unknown") ? value.call : undefined;
  const config = call && /^(?:tool|dynamicTool)$/.test(call.callee.path.at(-1) ?? "") ? call.args[0] : value;
  if (!is(config, "object") || slotIn(config, ["name", "id"])) return undefined;
  const schema = slotIn(config, SCHEMA_KEYS)?.get();
  if (isKnown(schema) && !is(schema, "zod") && !is(schema, "object")) return undefined;
  return configuredTool(config, call?.callee, config.site.node, env);
}
