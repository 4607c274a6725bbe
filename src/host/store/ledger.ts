import { compareText } from "../../core/model/index.js";
import { VERSION } from "../version.js";
import { jsonBytes } from "./atomic.js";
import { MANIFEST_FILE } from "./versions.js";

export const LEDGER_FILE = ".toolreg-files.json";
export const IGNORE_FILE = ".gitignore";

const GENERATED_FOLDERS = ["bundles", "prompts", "reports", "profiles"];

/** Whatever a ledger says, only a path of this form can be toolreg's. */
const OWN_PATH = new RegExp(String.raw`^(${GENERATED_FOLDERS.join("|")}|versions)(/(?!\.)[^/\\:\0]+)+$`);

export function ledgerBytes(paths: Iterable<string>): Buffer {
  return jsonBytes({ format_version: 1, toolreg: VERSION, files: [...new Set(paths)].sort(compareText) });
}

/** Takes every path that the text names, so that a ledger with merge conflicts gives those of both sides. */
export function pathsInLedger(text: string): Set<string> {
  const strings = [...text.matchAll(/"([^"\n]*)"/g)].map(([, path = ""]) => path);
  return new Set(strings.filter((path) => path === MANIFEST_FILE || path === IGNORE_FILE || OWN_PATH.test(path)));
}

/** Which other release of toolreg wrote a ledger, as a message names it. The first ones did not say. */
export function otherWriter(text: string): string | undefined {
  const [, version] = /"toolreg": "([\w.+-]+)"/.exec(text) ?? [];
  return version === undefined ? "an earlier toolreg" : version === VERSION ? undefined : `toolreg ${version}`;
}

/** Names what toolreg writes, and does not say `*`, since the output folder may hold other things too. */
export function ignoreFileBytes(): Buffer {
  const patterns = [IGNORE_FILE, LEDGER_FILE, MANIFEST_FILE, ...GENERATED_FOLDERS.map((folder) => `${folder}/`)];
  const heading = "# Written by toolreg. Under `versioning: release`, only versions/ is committed.";
  return Buffer.from(`${heading}\n${patterns.map((pattern) => `/${pattern}\n`).join("")}`);
}
