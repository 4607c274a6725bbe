import type { Diagnostic, Manifest } from "../core/model/index.js";
import type { OutputFiles } from "../host/store/index.js";
import { jsonBytes } from "../host/store/index.js";
import { type TokenReport, tokenReport, tokensMarkdown } from "../report/index.js";
import type { Compilation } from "./compile.js";
import { type EmitOptions, type Emitted, emit } from "./emit.js";

export interface Artifacts {
  files: OutputFiles;
  tokens: TokenReport;
  diagnostics: Diagnostic[];
}

/** Every bundle and prompt, and the token report. With `profile`, only that profile's bundles and prompts. */
export async function makeArtifacts(
  manifest: Manifest,
  { authoredSchemas, settings: { model, price } }: Compilation,
  options: EmitOptions & { profile?: string },
): Promise<Artifacts> {
  const main = emit(manifest, options.profile, options);
  const isWhole = options.profile === undefined;
  const profiles = isWhole ? Object.keys(manifest.profiles).map((name) => emit(manifest, name, options)) : [];

  options.onProgress?.("Counting tokens");
  const artifacts = new Map([...main.others, ...profiles.flatMap(({ bundles, others }) => [...bundles, ...others])]);
  const tokens = await tokenReport({
    manifest,
    tools: main.tools,
    bundles: [...main.bundles.values()],
    artifacts,
    authoredSchemas,
    counters: options.counters,
    model,
    price: price === undefined ? undefined : { input_per_million: price },
  });

  const files: OutputFiles = new Map();
  for (const [path, content] of [...main.bundles, ...artifacts]) {
    options.onProgress?.(`Preparing ${path}`);
    files.set(path, typeof content === "string" ? Buffer.from(content) : jsonBytes(content));
  }
  if (isWhole)
    files.set("reports/tokens.json", jsonBytes(tokens)).set("reports/tokens.md", Buffer.from(tokensMarkdown(tokens)));
  return { files, tokens, diagnostics: distinctFindings([main, ...profiles]) };
}

/** What is said of a tool for one target is said again at each level and in each profile. */
function distinctFindings(emitted: Emitted[]): Diagnostic[] {
  const all = emitted.flatMap(({ diagnostics }) => diagnostics);
  return [...new Map(all.map((found) => [`${found.tool}\0${found.message}`, found])).values()];
}
