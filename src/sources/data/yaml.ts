import type { Diagnostic } from "../../core/model/index.js";
import { formatNumber, LIMITS } from "../../core/model/index.js";
import type { DataDocument, SourceFile } from "../workspace/index.js";
import { tooManyValues } from "./findings.js";
import { carefulTrees } from "./yaml-careful.js";
import { treesByEntry } from "./yaml-entries.js";
import { quickTrees } from "./yaml-quick.js";
import { toDataDocument } from "./yaml-values.js";

/**
 * js-yaml parses ten times as fast, but stops at its first error and refuses some habits that are common. So `yaml`
 * takes over whatever it does not accept, and has the last word. Throws a `Refusal`.
 */
export function parseYaml(file: SourceFile, findings: Diagnostic[]): DataDocument[] {
  if (hasTooManyEntries(file.text)) throw tooManyValues(file, `${formatNumber(LIMITS.yamlEntries)} entries`);
  const roots = treesByEntry(file) ?? quickTrees(file.text) ?? carefulTrees(file, findings);
  return roots.flatMap((root) => (root ? [toDataDocument(file, root, findings)] : []));
}

/** Counts what may start an entry, before a parser has made an object of each. */
function hasTooManyEntries(text: string): boolean {
  if (text.length <= LIMITS.yamlEntries) return false;
  const indicator = /[,[{]|[-:?]\s/g;
  let count = 0;
  while (count <= LIMITS.yamlEntries && indicator.test(text)) count++;
  return count > LIMITS.yamlEntries;
}
