import type { ClassValue, Condition, FunctionValue, Value } from "../evaluate/index.js";
import type { Span } from "../syntax/index.js";

/** The ways to declare a tool. Where one tool is declared in several, the earliest here counts. */
export const FORMS = ["framework", "marker", "class", "decorator", "listed", "literal"] as const;

/** A place in the code that declares a tool, with its parts as far as they are known. */
export interface Site {
  form: (typeof FORMS)[number];
  at: Span;
  name: Value;
  /** Keyword arguments, attributes or entries. */
  options: ReadonlyMap<string, Value>;
  /** What runs the tool. Its docstring and signature stand in for the options that are not given. */
  function?: FunctionValue;
  class?: ClassValue;
  /** Further options that are not known. */
  rest?: Value;
  /** The full name of what was called, or of the class of its server, as `fastmcp.FastMCP`. */
  framework?: string;
  /** What the tool is registered with, if that is known: the `mcp` of `mcp.tool()`. */
  receiver?: Value;
  /** The call, dict or instance that stands for the tool in lists. */
  object?: Value;
  condition?: Condition;
  /** The name of the project's own decorator that marks it. */
  decorator?: string;
  /** It may only pass on a tool that is declared elsewhere. */
  mayForward?: boolean;
}

export const NAME_KEYS = ["name", "name_override", "name_or_callable", "tool_name"];
export const DESCRIPTION_KEYS = ["description", "description_override"];
export const SCHEMA_KEYS = [
  "inputSchema",
  "input_schema",
  "args_schema",
  "params_json_schema",
  "parameters_json_schema",
].concat("fn_schema", "input_model", "parameters", "inputs");

/** The first of these options that is given and is not `None`. */
export function optionOf(options: Site["options"], keys: readonly string[]): Value | undefined {
  return keys
    .map((key) => options.get(key))
    .find((value) => value && !(value.kind === "constant" && value.value === null));
}
