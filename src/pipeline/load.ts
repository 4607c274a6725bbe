import { join, relative, resolve } from "node:path";
import type { Manifest } from "../core/model/index.js";
import { type Diagnostic, ToolregError } from "../core/model/index.js";
import { disk } from "../host/files/index.js";
import { MANIFEST_FILE } from "../host/store/index.js";
import { type Compilation, type CompileOptions, compile } from "./compile.js";
import { findCatalog } from "./open.js";
import { projectSettings } from "./settings.js";

export interface LoadResult {
  ok: boolean;
  diagnostics: Diagnostic[];
  /** There when `ok`. */
  manifest?: Manifest;
}

/** The manifest of any INPUT, ready for `Registry.from`, with nothing written. Default: the built manifest. */
export async function load(from?: string, options: { cwd?: string } = {}): Promise<LoadResult> {
  const { ok, diagnostics, manifest } = await loadManifest(from, options);
  return { ok, diagnostics, manifest };
}

/**
 * What `--from` names: any INPUT, or an output folder. Without one it is the built manifest, or the catalog if there
 * has been no build. The manifest has its stored counts either way. An edited manifest is refused, as by the runtime.
 */
export async function loadManifest(from?: string, options: CompileOptions = {}): Promise<Compilation> {
  const compilation = await compile(await manifestInput(from, options.cwd ?? process.cwd()), options);
  const { manifest, diagnostics } = compilation;
  const edited = manifest && diagnostics.find(({ code }) => code === "edited-manifest");
  if (edited) {
    const message = "This manifest is refused: its digest is wrong, so it was changed after the build.";
    return { ...compilation, ok: false, manifest: undefined, diagnostics: [{ ...edited, severity: "error", message }] };
  }
  if (!manifest || manifest.tools.every((tool) => tool.tokens)) return compilation;
  const [{ withStoredCounts }, { loadCounter }] = await Promise.all([
    import("./stored-counts.js"),
    import("../host/tokenizer/count.js"),
  ]);
  return { ...compilation, manifest: withStoredCounts(manifest, await loadCounter()) };
}

/** The INPUT that `loadManifest` reads. Nothing stands for the default catalog. */
export async function manifestInput(from: string | undefined, cwd: string): Promise<string | undefined> {
  const folder = from === undefined ? (await projectSettings(cwd)).out : resolve(cwd, from);
  const built = join(folder, MANIFEST_FILE);
  if (disk.stat(built) && (from === undefined || findCatalog(folder) === undefined)) return built;
  if (from !== undefined || findCatalog(cwd) !== undefined) return from;
  throw new ToolregError(
    `There is no ${relative(cwd, built)}, and no tool_catalog.yaml to build it from.`,
    "Run `toolreg init` and `toolreg build`, or name a file that holds tools with --from.",
  );
}
