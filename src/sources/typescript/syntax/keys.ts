import type { Node } from "oxc-parser";
import { consumerOf, holderName, isFunction } from "./nodes.js";

/** What frameworks call the parts of a tool. */
export const NAME_KEYS = ["name", "toolName"];
export const HANDLER_KEYS = ["execute", "handler", "handle", "func", "run", "invoke", "callback", "cb", "fn", "_call"];
/** Only tools have these. */
export const SURE_SCHEMA_KEYS = ["inputSchema", "input_schema", "parametersJsonSchema", "argsShape", "paramsSchema"];
export const SCHEMA_KEYS = [...SURE_SCHEMA_KEYS, "parameters", "schema"];
export const OUTPUT_KEYS = ["outputSchema", "output_schema"];

/** A function that a tool's definition holds as its handler. Its caller is the framework, with a model's arguments. */
export function isHandler(fn: Node): boolean {
  const holder = consumerOf(fn);
  return (
    isFunction(fn) &&
    holder !== undefined &&
    "key" in holder &&
    /^(?:execute|handler|invoke|_call)$/.test(holderName(fn) ?? "")
  );
}
