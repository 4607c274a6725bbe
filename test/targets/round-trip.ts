import { isDeepStrictEqual } from "node:util";
import { getOwn, isRecord, setOwn } from "../../src/core/model/json.js";
import { resolveRef } from "../../src/core/schema/refs.js";
import { sampleValue } from "../../src/core/schema/sample.js";
import { accepts } from "../../src/core/schema/validate.js";
import { resolveCall } from "../../src/core/targets/index.js";
import { fromOpenApi, wireTools } from "./wire.js";

/** Objects below this depth get only their required properties, which ends a recursion. */
const DEEPEST_OPTIONAL = 3;

/** Valid calls, from the barest to the fullest. The same each time. */
export function sampleCalls(root) {
  let seed = 1;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const pick = (items) => items[Math.floor(random() * items.length)];

  const guess = (node, fullness, depth) => {
    const { $ref, anyOf, oneOf, allOf, ...own } = node;
    const part = $ref ? resolveRef(root, $ref) : pick(anyOf ?? oneOf ?? allOf ?? []);
    if (part !== undefined) {
      const value = sample(part, fullness, depth + 0.25);
      return isRecord(value) && own.properties ? { ...guess(own, fullness, depth), ...value } : value;
    }
    if (node.enum) return pick(node.enum);
    const type = pick([node.type ?? (node.properties && "object")].flat());
    if (type === "null") return null;
    if (type === "array") return [0, 1].map((i) => sample(node.prefixItems?.[i] ?? node.items, fullness, depth + 1));
    if (type !== "object") return undefined;
    const value = {};
    for (const [key, property] of Object.entries(node.properties ?? {})) {
      const isWanted = node.required?.includes(key) || (depth < DEEPEST_OPTIONAL && random() < fullness);
      const member = isWanted ? sample(property, fullness, depth + 1) : undefined;
      if (member !== undefined) setOwn(value, key, member);
    }
    if (node.additionalProperties) value["any key"] = sample(node.additionalProperties, fullness, depth + 1) ?? null;
    return value;
  };
  const sample = (node = true, fullness, depth) => {
    const value = typeof node === "object" && depth < 8 ? guess(node, fullness, depth) : undefined;
    const isValid =
      value !== undefined && !(Array.isArray(value) && value.includes(undefined)) && accepts(root, value, node);
    return isValid ? value : sampleValue(root, node);
  };
  const calls = [0, 0.4, 0.7, 1].map((fullness) => sample(root, fullness, 0)).filter(isRecord);
  return [...new Map(calls.map((call) => [JSON.stringify(call), call])).values()];
}

/** The call as a model that follows the wire schema would send it. */
function asSent(call, root, wireKeys, fillsNulls) {
  const send = (value, node) => {
    if (typeof node !== "object" || typeof value !== "object" || value === null) return value;
    if (node.$ref) return send(value, resolveRef(root, node.$ref));
    const alternatives = node.anyOf?.map((branch) => send(value, branch));
    if (alternatives && !node.properties) return alternatives.find((sent) => accepts(root, sent, node)) ?? value;
    if (Array.isArray(value)) return value.map((item, i) => send(item, node.prefixItems?.[i] ?? node.items));
    const sent = {};
    if (fillsNulls) for (const key of Object.keys(node.properties ?? {})) setOwn(sent, key, null);
    for (const [key, member] of Object.entries(value)) {
      const wireKey = [key, wireKeys.get(key) ?? key].find((one) => Object.hasOwn(node.properties ?? {}, one)) ?? key;
      setOwn(sent, wireKey, send(member, getOwn(node.properties, wireKey) ?? node.additionalProperties));
    }
    return sent;
  };
  return send(call, root);
}

/** Where null stands for "omitted", a null that only repeats the default cannot be told from none. */
function isSameCall(resolved, call, mayDropNulls) {
  if (!mayDropNulls || typeof call !== "object" || call === null) return isDeepStrictEqual(resolved, call);
  if (typeof resolved !== "object" || resolved === null) return false;
  const keys = [...Object.keys(call), ...Object.keys(resolved)];
  return keys.every((key) => isSameCall(getOwn(resolved, key) ?? null, getOwn(call, key) ?? null, true));
}

/** Sends each call of `callsOf(tool)` through the bundle and back. Returns what went wrong. */
export function failedRoundTrips(manifest, bundle, callsOf) {
  const { target } = bundle;
  const byId = new Map(manifest.tools.map((tool) => [tool.tool_id, tool]));
  const failures = [];
  for (const { name, schema: wireSchema, strict } of wireTools(bundle)) {
    const { tool_id = name, parameters = {} } = getOwn(bundle.renamed, name) ?? {};
    const wireKeys = new Map(Object.entries(parameters).map(([wireKey, key]) => [key, wireKey]));
    const schema = target === "gemini-openapi" ? fromOpenApi(wireSchema) : wireSchema;
    const fillsNulls = Boolean(strict) && target.startsWith("openai");
    const tool = byId.get(tool_id);
    for (const call of callsOf(tool)) {
      const sent = asSent(call, schema, wireKeys, fillsNulls);
      const resolved = resolveCall(manifest, [tool], { target, name, arguments: JSON.stringify(sent) });
      const cameBack = resolved.ok && resolved.tool_id === tool_id && isSameCall(resolved.arguments, call, fillsNulls);
      if (!accepts(schema, sent)) failures.push(`${name} refuses ${JSON.stringify(sent)}`);
      else if (!cameBack) failures.push(`${JSON.stringify(call)} came back as ${JSON.stringify(resolved)}`);
    }
  }
  return failures;
}
