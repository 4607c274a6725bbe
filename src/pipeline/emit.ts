import type { DiffReport } from "../core/diff/index.js";
import type { Diagnostic, Level, Manifest, Price, Tool } from "../core/model/index.js";
import { type Bundle, modelWarnings, type Target } from "../core/targets/index.js";
import { jsonBytes, type OutputFiles } from "../host/store/index.js";
import type { Counters } from "../host/tokenizer/index.js";
import { type BundlesAndPrompts, bundlesAndPrompts } from "./bundles.js";
import type { Build, Numbered } from "./number.js";
import { diffFiles, manifestFiles } from "./version-files.js";

/** What the tools cost at each level, as authored and compressed. */
export interface TokenSummary {
  encoding: string;
  levels: { level: Level; before: number; after: number }[];
}

/** Reports are rendered a layer above the pipeline, so its caller brings the two that a build writes. */
export interface Reporters {
  tokens(input: {
    manifest: Manifest;
    tools: Tool[];
    bundles: Bundle[];
    available: readonly Target[];
    artifacts: Map<string, string | Bundle>;
    authoredSchemas: ReadonlyMap<string, unknown>;
    counters: Counters;
    model?: string;
    price?: Price;
  }): Promise<{ report: TokenSummary; markdown: string }>;
  diff(report: DiffReport): string;
}

/** Every file of the output folder. With `profile`, only that profile's bundles and prompts, and no token report. */
export async function emit(numbered: Numbered, build: Build, reporters: Reporters) {
  const { manifest } = numbered;
  const { options, compilation, history, counters } = build;
  const { settings, authoredSchemas } = compilation;
  const { targets = settings.targets, levels = settings.levels, profile, onProgress } = options;
  const available = build.project.context.extensions.targets;
  const make = (name?: string) =>
    bundlesAndPrompts(manifest, name, { targets, available, levels, counters, onProgress });
  const main = make(profile);
  const profiles = profile === undefined ? Object.keys(manifest.profiles).map(make) : [];

  onProgress?.("Counting tokens");
  const artifacts = new Map([...main.others, ...profiles.flatMap(({ bundles, others }) => [...bundles, ...others])]);
  const { report, markdown } = await reporters.tokens({
    manifest,
    tools: main.tools,
    bundles: [...main.bundles.values()],
    available,
    artifacts,
    authoredSchemas,
    counters,
    model: settings.model,
    price: settings.price === undefined ? undefined : { input_per_million: settings.price },
  });

  const diffs = await diffFiles(numbered, build, reporters.diff);
  const files: OutputFiles = manifestFiles(numbered, history);
  for (const [path, content] of [...main.bundles, ...artifacts]) {
    onProgress?.(`Preparing ${path}`);
    files.set(path, typeof content === "string" ? Buffer.from(content) : jsonBytes(content));
  }
  if (profile === undefined)
    files.set("reports/tokens.json", jsonBytes(report)).set("reports/tokens.md", Buffer.from(markdown));
  const summary = report.levels.map(({ level, before, after }) => ({ level, before, after }));
  return {
    files: new Map([...files, ...diffs]),
    tokens: { encoding: report.encoding, levels: summary },
    diagnostics: [...modelWarnings(settings.model, targets, available), ...distinctFindings([main, ...profiles])],
  };
}

/** What is said of a tool for one target is said again at each level and in each profile. */
function distinctFindings(emitted: BundlesAndPrompts[]): Diagnostic[] {
  const all = emitted.flatMap(({ diagnostics }) => diagnostics);
  return [...new Map(all.map((found) => [`${found.tool}\0${found.message}`, found])).values()];
}
