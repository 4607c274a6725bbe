import type { JsonObject, Level, Manifest, Path, Place } from "../../core/model/index.js";
import type { ToolsetMode } from "../../core/runtime/index.js";

/** A request, the tools that a model is offered for it, and the call that it should make. */
export interface Case extends Place {
  goal: string;
  /** A right reply calls only these. */
  tools: string[];
  /** Without them, any valid arguments are right. */
  arguments?: JsonObject;
  manifest: Manifest;
  /** The ids of the tools on offer. Default: all. */
  offer?: string[];
  /** Lets strings that differ only in ways that do not matter compare as equal. */
  normalise?: (text: string) => string;
}

/** One way to show the tools to a model. */
export interface Setup {
  mode: ToolsetMode;
  level: Level;
}

export interface Outcome {
  /** `failed` says nothing of the model: no reply came. */
  verdict: "failed" | "wrong-tool" | "invalid-arguments" | "wrong-arguments" | "right";
  reason?: string;
  /** The tool that was called wrongly, or in place of the right one. */
  called?: string;
  /** The argument at fault, if one is. */
  path?: Path;
  /** Over all turns. */
  inputTokens?: number;
}

/** What each case came to under one setup, in the order of the cases. */
export interface Run extends Setup {
  outcomes: Outcome[];
}
