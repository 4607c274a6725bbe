import { join, relative } from "node:path";
import { tokenChange } from "../core/diff/index.js";
import type { AcceptedChange, Manifest, Tool } from "../core/model/index.js";
import { compareVersions, type Diagnostic, diagnostic, filterTools, plainDefinition } from "../core/model/index.js";
import { archivedVersions, archivePath, readStored } from "../host/store/index.js";
import { loadCounter } from "../host/tokenizer/index.js";
import { diffVersions } from "../pipeline/index.js";
import type { Archive, TokenReport } from "../report/index.js";
import { shareableDiff } from "../report/index.js";

/** Each version is a whole manifest to read and check. */
const MOST_VERSIONS = 30;

interface ArchiveOptions {
  cwd: string;
  accepted: readonly AcceptedChange[];
  /** Of the newest version. */
  tokens: TokenReport;
  onProgress?: (status: string) => void;
}

/** The versions in `out` that led up to `manifest`. They are read one at a time, and a damaged one is left out. */
export async function readArchive(
  out: string,
  manifest: Manifest,
  { cwd, accepted, tokens, onProgress }: ArchiveOptions,
): Promise<{ archive: Archive; diagnostics: Diagnostic[] }> {
  const count = await loadCounter();
  const totalOf = await totalsFrom(manifest, tokens);
  const weigh = (one: Manifest) => {
    const { tools } = filterTools(one);
    return {
      version: one.version,
      tools: tools.length,
      tokens: tokenChange([], tools, count).after,
      total: totalOf(one),
    };
  };
  const earlier = archivedVersions(out).filter((version) => compareVersions(version, manifest.version) < 0);
  const recent = earlier.slice(1 - MOST_VERSIONS);
  const versions: Archive["versions"] = [];
  const diagnostics: Diagnostic[] = [];
  let previous: Manifest | undefined;
  for (const version of recent) {
    onProgress?.(`Reading version ${version}`);
    const stored = readStored(out, archivePath(version));
    if (stored?.kind === "built") {
      previous = stored.manifest;
      versions.push(weigh(previous));
    } else {
      const problem = stored?.kind === "corrupt" ? stored.problem : "toolreg did not write it";
      const file = relative(cwd, join(out, archivePath(version))).replaceAll("\\", "/");
      const details = { severity: "warning", file, fix: "Restore it from version control." } as const;
      diagnostics.push(diagnostic("corrupt-output", `The report leaves out version ${version}: ${problem}.`, details));
    }
  }
  const archive: Archive = { versions: [...versions, weigh(manifest)], older: earlier.length - recent.length };
  onProgress?.("Comparing versions");
  if (previous) archive.diff = shareableDiff(diffVersions(previous, manifest, { count, accepted }));
  return { archive, diagnostics };
}

/**
 * Counts any version on the scale of `tokens`, so that the page has one total for the newest. An archive holds only
 * normal forms, so each tool is taken to have been as much longer than its normal form as it is today.
 */
async function totalsFrom(newest: Manifest, tokens: TokenReport): Promise<(version: Manifest) => number> {
  const count = await loadCounter(tokens.encoding);
  const byDigest = new Map<string, number>();
  const normal = (tool: Tool) => {
    const size = byDigest.get(tool.digest) ?? count(JSON.stringify(plainDefinition(tool)));
    byDigest.set(tool.digest, size);
    return size;
  };
  const authored = new Map(tokens.tools.map(({ tool_id, authored }) => [tool_id, authored]));
  const excess = new Map(
    filterTools(newest).tools.map((tool) => [tool.tool_id, (authored.get(tool.tool_id) ?? 0) - normal(tool)]),
  );
  const sumOf = (version: Manifest) =>
    filterTools(version).tools.reduce(
      (sum, tool) => sum + normal(tool) + (excess.get(tool.tool_id) ?? 0),
      count(version.conventions.join("\n")),
    );
  const brackets = tokens.authored.tokens - sumOf(newest);
  return (version) => sumOf(version) + brackets;
}
