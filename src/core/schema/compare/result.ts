import type { Json, Path } from "../../model/index.js";

interface Located {
  /** Where in the call. */
  path: Path;
  /** The keyword of the new schema that objects; `properties` for a parameter that is no longer declared. */
  keyword: string;
}

export interface Breaking extends Located {
  verdict: "breaking";
  /** A call that the old schema accepts. */
  witness: Json;
  /** Whether the new schema rejects it, or no longer declares a parameter that it uses. */
  witness_kind: "rejected" | "ignored";
}

export interface Unproven extends Located {
  verdict: "unproven";
  reason: string;
}

export type Break = Breaking | Unproven;
export type Comparison = { verdict: "safe" } | Break;

export const unproven = (path: Path, reason: string): Unproven => ({ verdict: "unproven", path, keyword: "", reason });
