import { type Diagnostic, type Manifest, ToolregError } from "../core/model/index.js";
import { type CommonOptions, compileValue, Project, withTokenCounts } from "../pipeline/index.js";

export interface LoadResult {
  ok: boolean;
  diagnostics: Diagnostic[];
  /** There when `ok`, and ready for `Registry.from`. */
  manifest?: Manifest;
}

export interface CompileOptions extends CommonOptions {
  /** What diagnostics call the value, and the catalog's name if it has none. Default: `tools`. */
  name?: string;
}

export async function load(from: string | undefined, options: CommonOptions): Promise<LoadResult> {
  const { ok, diagnostics, manifest } = await new Project(options).load(from);
  return { ok, diagnostics, manifest };
}

export async function compile(value: object, options: CompileOptions): Promise<LoadResult> {
  if (typeof value !== "object" || value === null) {
    throw new ToolregError("compile takes a catalog or a list of tools.", "To read a file, call load.");
  }
  const { ok, diagnostics, manifest } = await withTokenCounts(await compileValue(value, options.name, options));
  return { ok, diagnostics, manifest };
}
