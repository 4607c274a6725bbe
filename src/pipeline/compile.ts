import { resolve } from "node:path";
import type { Catalog, Manifest, Path, SchemaObject } from "../core/model/index.js";
import { compareDiagnostics, type Diagnostic, hasErrors, type Place } from "../core/model/index.js";
import { idleSettings, tune } from "../core/rules/index.js";
import { builtManifestIn } from "../sources/index.js";
import { type OpenedInput, openBytes, openInput } from "./open.js";
import { DEFAULT_OUT, type Settings, settingsOf } from "./settings.js";

export interface CompileOptions {
  /** What relative paths start from. Default: the working directory. */
  cwd?: string;
  /** False skips every check that a comparison can do without. */
  lint?: boolean;
  onProgress?: (status: string) => void;
}

export interface Compilation {
  ok: boolean;
  /** There when `ok`. Its version is the catalog's own: only a build numbers it. */
  manifest?: Manifest;
  /** In the order of their places. */
  diagnostics: Diagnostic[];
  settings: Settings;
  /** Whether the input was a manifest that toolreg built, which is taken as it is. */
  isManifest: boolean;
  authoredSchemas: ReadonlyMap<string, SchemaObject>;
  /** The absolute paths of the files that were read and of the folders that were searched. */
  inputs: { files: string[]; folders: string[] };
  locate(toolId: string, path?: Path): Place;
  sourceLine(place: Place): string | undefined;
  /** Gives later findings their tools' places and applies the catalog's `rules` to them. */
  adopt(diagnostics: readonly Diagnostic[]): Diagnostic[];
}

/** Reads, links and checks an INPUT; without one, the default catalog. Writes nothing. */
export async function compile(input?: string, options: CompileOptions = {}): Promise<Compilation> {
  return compileOpened(await openInput(input, options.cwd ?? process.cwd()), options);
}

/** Compiles a catalog or tool list that is already in memory. `name` stands for its file in diagnostics. */
export function compileValue(value: unknown, name = "tools", options: CompileOptions = {}): Promise<Compilation> {
  const bytes = new TextEncoder().encode(JSON.stringify(value, null, 2));
  return compileOpened(openBytes(bytes, name, options.cwd ?? process.cwd()), options);
}

async function compileOpened(input: OpenedInput, options: CompileOptions): Promise<Compilation> {
  const { cwd = process.cwd() } = options;
  const { workspace } = input;
  const built = input.file && builtManifestIn(input.file);
  const { manifest, diagnostics, authoredSchemas, locate, header } = built
    ? asBuilt(built, { file: input.file?.name })
    : await fromSource(input, options);

  const ok = !hasErrors(diagnostics);
  const files = new Map([...workspace.files.values(), input.file].map((file) => [file?.name, file]));
  const placed = (found: Diagnostic) => (found.file || !found.tool ? found : { ...found, ...locate(found.tool) });
  return {
    ok,
    manifest: ok ? manifest : undefined,
    diagnostics: diagnostics.sort(compareDiagnostics),
    settings: settingsOf(header, workspace.root, cwd),
    isManifest: built !== undefined,
    authoredSchemas,
    inputs: { files: [...workspace.files.keys()], folders: [...workspace.folders] },
    locate,
    sourceLine: ({ file, line }) => (line === undefined ? undefined : files.get(file)?.lineText(line)),
    adopt: (later) => tune(later.map(placed), header.rules),
  };
}

function asBuilt(manifest: Manifest, place: Place) {
  const authoredSchemas = new Map(manifest.tools.map((tool) => [tool.tool_id, tool.input_schema]));
  const header: Catalog["header"] = { name: manifest.name };
  return { manifest, diagnostics: [] as Diagnostic[], authoredSchemas, locate: (_toolId: string) => place, header };
}

async function fromSource(input: OpenedInput, { cwd = process.cwd(), lint = true, onProgress }: CompileOptions) {
  const { workspace } = input;
  const [{ readCatalog }, { link }] = await Promise.all([import("../sources/read.js"), import("../core/link/link.js")]);
  const catalog = await readCatalog(input, resolve(cwd, DEFAULT_OUT), onProgress);
  const { header } = catalog;
  const linked = link(catalog, onProgress);
  if (!lint) return { ...linked, header, diagnostics: [...workspace.diagnostics, ...linked.diagnostics] };

  onProgress?.("Checking the catalog");
  if (header.build?.module_roots) (await import("../sources/modules.js")).checkModules(catalog, workspace);
  const earlier = [...workspace.diagnostics, ...linked.diagnostics];
  const count = header.build?.budgets && (await (await import("../host/tokenizer/count.js")).loadCounter());
  const findings = (await import("../core/rules/lint.js")).lint(linked, catalog, earlier, count);
  return { ...linked, header, diagnostics: tune([...earlier, ...findings, ...idleSettings(catalog)], header.rules) };
}
