import { isRecord, markNumber, protectNumbers, restoreNumbers } from "../core/model/index.js";
import { ANY, checkedOptions, FLAG, type Registry, TEXT } from "../core/runtime/index.js";
import type { ModelCall, ResolvedCall } from "../core/targets/index.js";
import { readNarrowing } from "./query.js";
import { HttpError } from "./reply.js";

const CALL = {
  target: TEXT,
  name: TEXT,
  arguments: ANY,
  repair: FLAG,
  unknownArguments: { enum: ["near-miss", "refuse", "allow"] },
};

/** `resolveCall` over HTTP. A long number comes back marked, since the caller's language may well hold it whole. */
export function resolveBody(registry: Registry, search: URLSearchParams, body: string): ResolvedCall {
  let sent: unknown;
  try {
    sent = JSON.parse(protectNumbers(body, ["arguments"]));
  } catch {
    throw new HttpError(400, 'The body is not JSON. Send { "target", "name", "arguments" }.');
  }
  const call = checkedOptions("POST /resolve", sent as ModelCall, CALL, ["target", "name"]);
  return registry
    .within(readNarrowing(search))
    .resolveCall({ ...call, arguments: asText(call.arguments), bigIntegers: markNumber });
}

/** Arguments with marked numbers, as the JSON text that the caller sent. */
export function asText(input: unknown): unknown {
  return isRecord(input) ? restoreNumbers(JSON.stringify(input)) : input;
}
