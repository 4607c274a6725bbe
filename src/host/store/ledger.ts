import { compareText } from "../../core/model/index.js";
import { jsonBytes } from "./atomic.js";
import { MANIFEST_FILE } from "./versions.js";

export const LEDGER_FILE = ".toolreg-files.json";

/** Whatever a ledger says, only a path of this form can be toolreg's. */
const OWN_PATH = /^(bundles|prompts|reports|profiles|versions)(\/(?!\.)[^/\\:\0]+)+$/;

export function ledgerBytes(paths: Iterable<string>): Buffer {
  return jsonBytes({ format_version: 1, files: [...new Set(paths)].sort(compareText) });
}

/** Takes every path that the text names, so that a ledger with merge conflicts gives those of both sides. */
export function pathsInLedger(text: string): Set<string> {
  const strings = [...text.matchAll(/"([^"\n]*)"/g)].map(([, path = ""]) => path);
  return new Set(strings.filter((path) => path === MANIFEST_FILE || OWN_PATH.test(path)));
}
