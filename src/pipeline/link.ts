import type {
  Catalog,
  CatalogHeader,
  Manifest,
  Path,
  Route,
  SchemaObject,
  ServerConfig,
  UnreadCode,
} from "../core/model/index.js";
import { compareDiagnostics, type Diagnostic, hasErrors, type Place, withCache } from "../core/model/index.js";
import { idleSettings, lint as runRules, tune } from "../core/rules/index.js";
import { disk } from "../host/files/index.js";
import { enabledServers, type OpenedInput, shownLine } from "../sources/index.js";
import { gateSettingProblems } from "./gate-settings.js";
import type { Context } from "./options.js";
import type { Contents } from "./read.js";
import { type Settings, settingsOf, unknownTargets } from "./settings.js";
import { unreadIn, withUnread } from "./unread.js";

/** The way back from a diagnostic to the text that it is about. */
export interface SourceLines {
  sourceLine(place: Place): string | undefined;
}

export interface Compilation extends SourceLines {
  ok: boolean;
  /** There when `ok`. Its version is the catalog's own: only a build numbers it. */
  manifest?: Manifest;
  /** In the order of their places. */
  diagnostics: Diagnostic[];
  /** All that the catalog says apart from its tools. */
  header: CatalogHeader;
  settings: Settings;
  /** What a gateway may start, and where it sends each tool's calls. Empty unless the input is a catalog on this disk. */
  servers: Record<string, ServerConfig>;
  routes: ReadonlyMap<string, Route>;
  /** Whether the input was a manifest that toolreg built. */
  isManifest: boolean;
  authoredSchemas: ReadonlyMap<string, SchemaObject>;
  /** By tool, those of its goals that only a model wrote. A built manifest does not say. */
  modelGoals: ReadonlyMap<string, readonly string[]>;
  /** The manifest's `unread`, with places as diagnostics give them. */
  unread: UnreadCode[];
  /** Absolute paths: the catalog's folder, the files that were read, and the folders that were searched. */
  inputs: { root: string; files: string[]; folders: string[] };
  locate(toolId: string, path?: Path): Place;
  /** With its keys in the author's order. A built manifest does not say. */
  unsortedSchema(toolId: string, field: "input_schema" | "output_schema"): SchemaObject | undefined;
  /** Where a path into the catalog's own keys was written. */
  locateHeader(path: Path): Place;
  /** Gives later findings their tools' places and applies the catalog's `rules` to them. */
  applyRules(diagnostics: readonly Diagnostic[]): Diagnostic[];
}

export interface LinkOptions {
  /** False skips every check that a comparison can do without. */
  lint?: boolean;
}

interface LinkContext extends Context, LinkOptions {
  /** Gets a catalog's manifest before the rules have run on it. */
  onLinked?(manifest: Manifest): void;
}

/** Merges the declarations into a manifest, and runs the rules on it. */
export async function link(input: OpenedInput, contents: Contents, context: LinkContext): Promise<Compilation> {
  const { workspace } = input;
  const isManifest = "built" in contents;
  const { manifest, diagnostics, authoredSchemas, modelGoals, locate, unsortedSchema, header } = isManifest
    ? asBuilt(contents.built, { file: input.file?.name })
    : await linkCatalog(contents.catalog, input, context);

  const local = isManifest || workspace.tree !== disk ? undefined : contents.catalog;
  const unread = isManifest ? (manifest.unread ?? []) : unreadIn(contents.catalog, manifest, workspace);
  const ok = !hasErrors(diagnostics);
  const files = new Map([...workspace.files.values(), input.file].map((file) => [file?.name, file]));
  const placed = (found: Diagnostic) => (found.file || !found.tool ? found : { ...found, ...locate(found.tool) });
  return {
    ok,
    manifest: ok ? (isManifest ? manifest : withUnread(manifest, unread, workspace)) : undefined,
    unread,
    diagnostics: diagnostics.sort(compareDiagnostics),
    header,
    settings: settingsOf(header, workspace.root, context.cwd),
    servers: local ? enabledServers(header, workspace.root) : {},
    routes: local?.routes ?? new Map(),
    isManifest,
    authoredSchemas,
    modelGoals,
    inputs: { root: workspace.root, files: [...workspace.files.keys()], folders: [...workspace.folders] },
    locate,
    unsortedSchema,
    locateHeader: (path) => (isManifest ? { file: input.file?.name } : contents.catalog.locate(path)),
    sourceLine: ({ file, line }) => shownLine(files.get(file), line),
    applyRules: (later) => tune(later.map(placed), header.rules),
  };
}

function asBuilt(manifest: Manifest, place: Place) {
  const authoredSchemas = new Map(manifest.tools.map((tool) => [tool.tool_id, tool.input_schema]));
  const header: CatalogHeader = { name: manifest.name };
  const modelGoals = new Map<string, string[]>();
  return {
    manifest,
    diagnostics: [] as Diagnostic[],
    authoredSchemas,
    modelGoals,
    locate: (_toolId: string) => place,
    unsortedSchema: () => undefined,
    header,
  };
}

async function linkCatalog(catalog: Catalog, { workspace }: OpenedInput, context: LinkContext) {
  const { lint = true, extensions, onProgress } = context;
  const { header } = catalog;
  const linker = await import("../core/link/link.js");
  const linked = withCache(workspace.cache, () => linker.link(catalog, onProgress));
  for (const found of unknownTargets(catalog, extensions.targets)) workspace.report(found);
  for (const found of gateSettingProblems(catalog)) workspace.report(found);
  if (!lint) return { ...linked, header, diagnostics: [...workspace.diagnostics, ...linked.diagnostics] };

  if (!hasErrors(linked.diagnostics)) context.onLinked?.(linked.manifest);
  onProgress?.("Checking the catalog");
  if (header.build?.module_roots) (await import("../sources/modules.js")).checkModules(catalog, workspace);
  const earlier = [...workspace.diagnostics, ...linked.diagnostics];
  const count = header.build?.budgets && (await (await import("../host/tokenizer/count.js")).loadCounter());
  const findings = withCache(workspace.cache, () => runRules(linked, catalog, earlier, count, extensions.rules));
  return {
    ...linked,
    header,
    diagnostics: tune([...earlier, ...findings, ...idleSettings(catalog, extensions.codes)], header.rules),
  };
}
