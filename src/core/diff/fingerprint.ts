import { canonicalJson, sha256Hex, type Tool } from "../model/index.js";
import type { ChangeDraft } from "./change.js";

const READS_AS_A_NUMBER = /^(\d+(e\d+)?|0b[01]+)$/;

/**
 * Names one change to one version of a tool, so a waiver cannot cover a later break. Wording and witnesses stay out
 * of it, because a newer toolreg may find better ones.
 */
export function fingerprintOf({ kind, path, detail }: ChangeDraft, tool?: string, old?: Tool): string {
  let hash = sha256Hex(canonicalJson([tool, old?.digest, kind, path, detail]));
  // It gets pasted into YAML without quotes.
  while (READS_AS_A_NUMBER.test(hash.slice(0, 8))) hash = sha256Hex(hash);
  return hash.slice(0, 8);
}
