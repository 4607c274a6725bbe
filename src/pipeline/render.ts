import { join } from "node:path";
import { toolSlices } from "../core/compress/index.js";
import type { DiffReport } from "../core/diff/index.js";
import { type Diagnostic, jsonDigest, type Level, type Manifest, type Price, type Tool } from "../core/model/index.js";
import { modelWarnings, type SlicedBundle, type Target } from "../core/targets/index.js";
import { jsonContent, type OutputFiles, PatchedFile, textContent } from "../host/store/index.js";
import type { Counters } from "../host/tokenizer/index.js";
import { type BundlesAndPrompts, bundlesAndPrompts } from "./bundles.js";
import type { Build } from "./number.js";
import { chosenBundles } from "./settings.js";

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
    bundles: SlicedBundle[];
    available: readonly Target[];
    artifacts: Map<string, string | SlicedBundle>;
    authoredSchemas: ReadonlyMap<string, unknown>;
    counters: Counters;
    model?: string;
    price?: Price;
  }): { report: TokenSummary; markdown: string };
  diff(report: DiffReport): string;
}

export interface Rendered {
  files: OutputFiles;
  tokens: TokenSummary;
  diagnostics: Diagnostic[];
}

/** The digest of all that `render` reads. There is none for a plug-in's code. */
export function renderingKey(manifest: Manifest, { options, compilation, history }: Build): string | undefined {
  if (options.plugins?.length || options.check || options.cache === false) return undefined;
  const { settings, authoredSchemas } = compilation;
  const tools = toolSlices(manifest, manifest.tools).map(({ key }) => key);
  const asWritten = manifest.tools.map((tool) => jsonDigest(authoredSchemas.get(tool.tool_id) ?? tool.input_schema));
  const choices = [history.out, chosenBundles(options, settings), options.profile, settings.model, settings.price];
  return jsonDigest([{ ...manifest, tools }, asWritten, choices]);
}

/** The bundles, the prompts and the token report, which are most of a build's work. */
export function render(manifest: Manifest, build: Build, reporters: Reporters): Rendered {
  const { options, compilation, counters, cache, history } = build;
  const { settings, authoredSchemas } = compilation;
  const { targets, levels } = chosenBundles(options, settings);
  const { profile, onProgress } = options;
  const available = build.project.context.extensions.targets;
  const make = (name?: string) =>
    bundlesAndPrompts(manifest, name, { targets, available, levels, counters, onProgress });
  const main = make(profile);
  const profiles = profile === undefined ? Object.keys(manifest.profiles).map(make) : [];
  cache.stop();

  onProgress?.("Counting tokens");
  const artifacts = new Map([...main.others, ...profiles.flatMap(({ bundles, others }) => [...bundles, ...others])]);
  const { report, markdown } = reporters.tokens({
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

  const files: OutputFiles = new Map();
  for (const [path, content] of [...main.bundles, ...artifacts]) {
    const isText = typeof content === "string";
    files.set(path, isText ? textContent(content) : new PatchedFile(join(history.out, path), content, cache));
  }
  if (profile === undefined)
    files.set("reports/tokens.json", jsonContent(report)).set("reports/tokens.md", textContent(markdown));
  const summary = report.levels.map(({ level, before, after }) => ({ level, before, after }));
  return {
    files,
    tokens: { encoding: report.encoding, levels: summary },
    diagnostics: [...modelWarnings(settings.model, targets, available), ...distinctFindings([main, ...profiles])],
  };
}

/** What is said of a tool for one target is said again at each level and in each profile. */
function distinctFindings(emitted: BundlesAndPrompts[]): Diagnostic[] {
  const all = emitted.flatMap(({ diagnostics }) => diagnostics);
  return [...new Map(all.map((found) => [`${found.tool}\0${found.message}`, found])).values()];
}
