import { join } from "node:path";
import type { DiffReport } from "../core/diff/index.js";
import type { Manifest } from "../core/model/index.js";
import { isPreRelease, isRecord, sha256Hex } from "../core/model/index.js";
import {
  archivePath,
  type Content,
  FOREIGN_VERSION,
  IGNORE_FILE,
  ignoreFileBytes,
  jsonContent,
  MANIFEST_FILE,
  type OutputFiles,
  readOutput,
  textContent,
} from "../host/store/index.js";
import type { History } from "./history.js";
import type { Build, Numbered } from "./number.js";

const [DIFF_JSON, DIFF_MARKDOWN] = ["reports/diff.json", "reports/diff.md"];

/** The manifest, and the archives that the folder lacks. One that it has is never written again, except to amend it. */
export function manifestFiles(
  { manifest, change: { amended } }: Numbered,
  history: History,
  content: Content,
): OutputFiles {
  const bytes = [...content];
  const files: OutputFiles = new Map([[MANIFEST_FILE, bytes]]);
  const { builtVersion: built, foreign, versions, out } = history;
  if (history.isReleaseOnly) files.set(IGNORE_FILE, [ignoreFileBytes()]);
  if (built && built.version !== amended && !versions.includes(built.version)) {
    files.set(archivePath(built.version), jsonContent(built));
  }
  if (manifest.version === amended || !(versions.includes(manifest.version) || isPreRelease(manifest.version))) {
    files.set(archivePath(manifest.version), bytes);
  }
  if (foreign) {
    const path = archivePath(FOREIGN_VERSION);
    const isTaken = files.has(path) || readOutput(out, path)?.equals(foreign) === false;
    const hash = sha256Hex(foreign.toString("latin1")).slice(0, 8);
    files.set(isTaken ? path.replace(/json$/, `${hash}.json`) : path, [foreign]);
  }
  return files;
}

/**
 * The report says how this version came about, so a build that changes nothing must arrive at the same one again.
 * Where the old side is no longer at hand, as after `--baseline`, the stored report stays.
 */
export async function diffFiles(
  { manifest, base, change: { diff }, compare }: Numbered,
  build: Build,
  diffMarkdown: (report: DiffReport) => string,
): Promise<OutputFiles> {
  const { history } = build;
  const stored = diff ? undefined : storedReport(history.out, manifest);
  const named = stored && history.archived(stored.from);
  if (stored && named?.digest !== stored.fromDigest) return stored.files;

  const old = diff ? base : (named ?? history.before(manifest.version) ?? (await foreignTools(build)));
  const from = old ?? manifest;
  const report = { ...(diff ?? compare(from)), to: manifest.version };
  const json = jsonContent({ ...report, from_digest: from.digest, to_digest: manifest.digest });
  return new Map([
    [DIFF_JSON, json],
    [DIFF_MARKDOWN, textContent(diffMarkdown(report))],
  ]);
}

function storedReport(out: string, { version, digest }: Manifest) {
  const [json, markdown] = [readOutput(out, DIFF_JSON), readOutput(out, DIFF_MARKDOWN)];
  const report = json && parseOrNothing(json.toString());
  if (!json || !markdown || !isRecord(report) || report.to !== version || report.to_digest !== digest) return undefined;
  const files: OutputFiles = new Map([
    [DIFF_JSON, [json]],
    [DIFF_MARKDOWN, [markdown]],
  ]);
  return { files, from: String(report.from), fromDigest: report.from_digest };
}

function parseOrNothing(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The tools of a manifest that toolreg did not write, if they can be read. */
async function foreignTools({ project, history: { out, foreign } }: Build): Promise<Manifest | undefined> {
  const path = foreign ? MANIFEST_FILE : archivePath(FOREIGN_VERSION);
  const { manifest } = readOutput(out, path) ? await project.compile(join(out, path), { lint: false }) : {};
  return manifest && { ...manifest, version: FOREIGN_VERSION };
}
