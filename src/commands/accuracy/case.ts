import type { JsonObject, Manifest, Path, Place, Tool } from "../../core/model/index.js";

/** A request, the tools that a model is offered for it, and the call that it should make. */
export interface Case extends Place {
  goal: string;
  /** A right reply calls only these. */
  tools: string[];
  /** Without them, any valid arguments are right. */
  arguments?: JsonObject;
  manifest: Manifest;
  offered: readonly Tool[];
  /** Lets strings that differ only in ways that do not matter compare as equal. */
  normalise?: (text: string) => string;
}

/** Each verdict passes the checks that those before it fail. `failed` says nothing of the model: no reply came. */
export const VERDICTS = ["failed", "wrong-tool", "invalid-arguments", "wrong-arguments", "right"] as const;
export type Verdict = (typeof VERDICTS)[number];

export interface Outcome {
  verdict: Verdict;
  reason?: string;
  /** The tool that was called wrongly, or in place of the right one. */
  called?: string;
  /** The argument at fault, if one is. */
  path?: Path;
  inputTokens?: number;
}
