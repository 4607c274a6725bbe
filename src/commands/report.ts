import { basename, dirname, resolve } from "node:path";
import type { Diagnostic, Level, Manifest, Tool } from "../core/model/index.js";
import { filterTools, withoutUndefined } from "../core/model/index.js";
import { makeSlicedBundle } from "../core/targets/index.js";
import { MANIFEST_FILE } from "../host/store/index.js";
import { loadCounter, loadCounters } from "../host/tokenizer/index.js";
import {
  type CommonOptions,
  type Compilation,
  Project,
  type Settings,
  type SourceLines,
  settingsOf,
} from "../pipeline/index.js";
import type { Report } from "../report/index.js";
import { describeTools, summariseUsage, tokenFixes, tokenReport } from "../report/index.js";
import { readArchive } from "./report-archive.js";
import { accuracyOf, readEvalResults } from "./report-eval.js";
import { loadSelectorInputs } from "./selector-inputs.js";

export interface ReportOptions extends CommonOptions {
  /** A history file, for the figures on usage. */
  history?: string;
  /** A file with what `eval --model --format json` printed, for the figures on accuracy. */
  eval?: string;
}

export interface ReportResult extends SourceLines {
  ok: boolean;
  diagnostics: Diagnostic[];
  /** There when `ok`: the data, and the page that shows it. */
  report?: Report;
  html?: string;
}

export async function report(from: string | undefined, options: ReportOptions): Promise<ReportResult> {
  const project = new Project(options);
  const { cwd, onProgress } = project.context;
  const recorded = await loadSelectorInputs({ history: options.history, cwd });
  const results = options.eval === undefined ? undefined : await readEvalResults(options.eval, cwd);
  const input = await project.manifestInput(from);
  const compilation = await project.compile(input, { lint: false });
  const { ok, manifest, diagnostics, sourceLine } = compilation;
  if (manifest === undefined) return { ok, diagnostics, sourceLine };

  const out = compilation.isManifest ? outputFolderOf(input, cwd) : undefined;
  const sources = out === undefined ? undefined : await projectSources(out, manifest, project);
  const { settings, header, authoredSchemas, isManifest } = { ...compilation, ...sources };
  const { tools: offered } = filterTools(manifest);
  onProgress?.("Compressing and counting");
  const tokens = await countTools(manifest, offered, settings, authoredSchemas);
  const count = await loadCounter(tokens.encoding);
  const servers = Object.keys(header.servers ?? {});
  const { instructions, tools } = describeTools(manifest, { offered, tokens, count, authoredSchemas, servers });
  const accepted = settings.acceptedChanges;
  const archived =
    out === undefined ? undefined : await readArchive(out, manifest, { cwd, accepted, tokens, onProgress });
  const evaluated = results && accuracyOf(results, manifest, options.eval);

  const data = withoutUndefined<Report>({
    name: manifest.name,
    version: manifest.version,
    digest: manifest.digest,
    originals: isManifest ? "manifest" : "authored",
    tokens,
    instructions,
    tools,
    archive: archived?.archive,
    ...(recorded.history && summariseUsage(recorded.history, tools)),
    accuracy: evaluated?.accuracy,
  });
  onProgress?.("Drawing the page");
  const { reportPage } = await import("../report/html/page.js");
  // Warnings about the tools themselves are `validate`'s business.
  const warnings = [recorded, archived, evaluated].flatMap((part) => part?.diagnostics ?? []);
  return { ok, diagnostics: warnings, report: data, html: reportPage(data), sourceLine };
}

async function countTools(
  manifest: Manifest,
  tools: Tool[],
  settings: Settings,
  authoredSchemas: Compilation["authoredSchemas"],
): Promise<Report["tokens"]> {
  const { model, price: dollars } = settings;
  // A catalog that builds no bundles still learns what they would save.
  const { targets, levels } =
    settings.targets.length > 0 && settings.levels.length > 0 ? settings : settingsOf({}, "", "");
  // A target's saving is counted against its own uncompressed bundle.
  const counted = [...new Set<Level>(["none", ...levels])];
  const bundles = targets.flatMap((target) =>
    counted.map((level) => makeSlicedBundle(manifest, tools, { target, level }).bundle),
  );
  const price = dollars === undefined ? undefined : { input_per_million: dollars };
  const counters = await loadCounters();
  // Each tool's forms show what was dropped, so the passages are not listed again.
  const counts = tokenReport({ manifest, tools, bundles, authoredSchemas, counters, model, price, mostDropped: 0 });
  const fixes = tokenFixes(manifest, tools, counts, counters[counts.encoding]);
  return { ...counts, levels: counts.levels.filter(({ level }) => levels.includes(level)), fixes };
}

function outputFolderOf(input: string | undefined, cwd: string): string | undefined {
  const isBuilt = input !== undefined && !input.startsWith("git:") && basename(input) === MANIFEST_FILE;
  return isBuilt ? dirname(resolve(cwd, input)) : undefined;
}

/**
 * A manifest holds neither the build's settings nor the schemas as they were written. The catalog that builds to `out`
 * has the first, and the second for as long as it compiles to the same tools.
 */
async function projectSources(out: string, built: Manifest, project: Project) {
  if (!project.hasCatalog) return undefined;
  const settings = await project.settings();
  if (settings.out !== out) return undefined;
  const { manifest, header, authoredSchemas } = await project.compile(undefined, { lint: false });
  return manifest?.digest === built.digest
    ? { settings, header, authoredSchemas, isManifest: false }
    : { settings, header };
}
