import { canonicalJson, memoize, sha256Hex, type Tool } from "../model/index.js";
import type { ChangeDraft } from "./change.js";
import { rulesOf } from "./waiver-scope.js";

const READS_AS_A_NUMBER = /^(\d+(e\d+)?|0b[01]+)$/;

/** Stands for what a tool accepts and returns, whatever its wording. */
export const contractDigest = memoize(({ input_schema, output_schema }: Tool) =>
  sha256Hex(canonicalJson([rulesOf(input_schema), output_schema && rulesOf(output_schema)])),
);

/**
 * Names one change to a tool with one contract, so a waiver cannot cover a later break. Messages and witnesses stay
 * out of it, because a newer toolreg may find better ones.
 */
export function fingerprintOf({ kind, path, detail }: ChangeDraft, tool?: string, old?: Tool): string {
  return shortHash([tool, old && contractDigest(old), kind, path, detail]);
}

/** What toolreg 0.1 called the same change. It hashed the tool's wording too, and listed each use of a definition. */
export function legacyFingerprints(draft: ChangeDraft, tool?: string, old?: Tool): string[] {
  return (draft.legacy ?? [draft]).map(({ kind, path, detail }) => shortHash([tool, old?.digest, kind, path, detail]));
}

function shortHash(content: unknown): string {
  let hash = sha256Hex(canonicalJson(content));
  // It gets pasted into YAML without quotes.
  while (READS_AS_A_NUMBER.test(hash.slice(0, 8))) hash = sha256Hex(hash);
  return hash.slice(0, 8);
}
