import type { AcceptedChange, Bump, Json, Place, SchemaObject } from "../model/index.js";
import type { ChangeKind } from "./kinds.js";

/** Worst first. `unproven` gates and bumps like `breaking`. */
export const SEVERITIES = ["breaking", "unproven", "minor", "patch"] as const;
export type ChangeSeverity = (typeof SEVERITIES)[number];

/** A run of words. Joining all but the `added` ones gives the old words, and all but the `removed` ones the new text. */
export interface WordRun {
  op: "same" | "removed" | "added";
  text: string;
}

export interface Change {
  /** Absent for a change to the catalog as a whole. */
  tool?: string;
  kind: ChangeKind;
  /** A JSON Pointer into the call, the result, the tool or the manifest, as the kind says. `/` is the whole. */
  path: string;
  /** A sentence or two. Names and values stand in backticks. */
  message: string;
  severity: ChangeSeverity;
  /** Arguments that worked and no longer do; for `output`, a result that the old schema ruled out. */
  witness?: Json;
  witness_kind?: "rejected" | "ignored" | "output";
  /** For a rename: the new id of the tool, or the new path of the value. */
  renamed_to?: string;
  /** The entry of `$defs` that was edited, if the schema uses it in several places. */
  definition?: string;
  /** For unread code: where it is. */
  place?: Place;
  /** For a change to prose. */
  words?: WordRun[];
  /** For a change to an enum: the values that `message` only counts. */
  more_values?: Json[];
  /** It breaks no call, but a reviewer should see it. */
  caution?: true;
  /** Why the gate lets it through: a waiver, the tool's stability, or the catalog's `gate`. */
  waived?: "accepted" | "experimental" | "gate";
  /** The reason given in `accepted_changes`. */
  reason?: string;
  fingerprint: string;
}

/** A change before it has its place in a report. */
export interface ChangeDraft extends Omit<Change, "tool" | "fingerprint" | "waived" | "reason"> {
  /** What tells it from another change of the same kind at the same path. Only the fingerprint uses it. */
  detail?: unknown;
  /** The changes that toolreg 0.1 reported in its place, which stored waivers name. */
  legacy?: Pick<ChangeDraft, "kind" | "path" | "detail">[];
  /** For a `detail` that is a list: toolreg 0.1 had it in the order of the new schema's keys, as they were written. */
  detailInOrderOf?(unsorted: SchemaObject): unknown;
}

export interface TokenChange {
  before: number;
  after: number;
  /** No tokenizer was at hand, so the figures are guesses. */
  estimated?: true;
  /** The tools whose count moved, the largest move first. */
  by_tool: { tool: string; before: number; after: number }[];
}

/** Providers cache a prefix of the request: the tools in their order, then the system prompt. */
export interface CacheChange {
  invalidated: boolean;
  /** The first part that differs. */
  at?: "tools" | "system-prompt";
  /** With `at: "tools"`, the first tool that differs. */
  tool?: string;
}

/** How much of the new side could be read. */
export interface Coverage {
  tools: number;
  /** Without a `tool`: code that may add, remove or rename any. */
  partial: { tool?: string; file?: string; line?: number; reason: string }[];
}

export interface DiffReport {
  from: string;
  to: string;
  bump: Bump;
  /** Worst first, then by tool. */
  changes: Change[];
  tokens: TokenChange;
  cache: CacheChange;
  coverage: Coverage;
  /** Entries of `accepted_changes` that match no change. */
  unused_waivers: AcceptedChange[];
}

export function isBreak({ severity }: Pick<Change, "severity">): boolean {
  return severity === "breaking" || severity === "unproven";
}
