import type { Binding, JsonObject } from "../../model/index.js";
import type { AnyTargetName } from "../providers/index.js";
import type { BigIntegers } from "./numbers.js";
import type { UnknownArguments } from "./undeclared.js";

export interface CallOptions {
  /** Mends the slips that have exactly one valid reading, such as a number in quotes. */
  repair?: boolean;
  /** Default: `near-miss`, which refuses an undeclared argument that looks like a slip for a declared one. */
  unknownArguments?: UnknownArguments;
  /** Default: `refuse`. */
  bigIntegers?: BigIntegers;
}

export interface ModelCall extends CallOptions {
  /** The target of the bundle that the model was given. Its level makes no difference. */
  target: AnyTargetName;
  name: string;
  /** An object, or the JSON text that OpenAI sends. Absent or empty means no arguments. */
  arguments?: unknown;
}

export type ResolvedCall =
  | { ok: true; tool_id: string; arguments: JsonObject; binding?: Binding; repairs?: Repair[] }
  | { ok: false; errors: CallError[] };

/** Worded for the model, in the names that it was given. */
export interface CallError {
  /** No tool that may be called has the name; the arguments are not one JSON object; or a value breaks the schema. */
  code: "unknown-tool" | "malformed-arguments" | "invalid-argument";
  /** A JSON Pointer into the arguments as the model sent them. */
  path: string;
  message: string;
}

/** One thing that `repair` changed. */
export interface Repair {
  /**
   * `renamed`: the tool's name had `functions.`, `default_api.` or `mcp__server__` before it, or `<|channel|>…` after it.
   * `decoded`: a list, object, number or boolean was sent as text, or the arguments were encoded twice.
   * `omitted`: `null` or `""` was sent for an optional parameter that does not take it.
   */
  kind: "renamed" | "decoded" | "omitted";
  path: string;
  message: string;
}
