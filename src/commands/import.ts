import { dirname, join, relative, resolve } from "node:path";
import type { CatalogHeader, Manifest } from "../core/model/index.js";
import {
  type Diagnostic,
  diagnostic,
  hasErrors,
  listWords,
  ToolregError,
  withoutUndefined,
} from "../core/model/index.js";
import { disk } from "../host/files/index.js";
import type { McpServer } from "../host/mcp/index.js";
import { writeAtomically } from "../host/store/index.js";
import {
  askServers,
  type CommonOptions,
  type Compilation,
  compileValue,
  findCatalog,
  openText,
  Project,
  redactedCredential,
  type SourceLines,
} from "../pipeline/index.js";
import { type CatalogSettings, catalogOf, catalogYaml } from "../report/index.js";
import { builtManifestIn, enabledServers, type OpenedInput, snapshotPaths } from "../sources/index.js";
import { type GatewaySetup, importedServers } from "./import-servers.js";
import { editorHint } from "./init.js";
import { listOf } from "./live-server.js";

export interface ImportOptions extends CommonOptions {
  /** A file or a folder; `false` only returns the text. Default: tool_catalog.yaml in `cwd`. */
  out?: string | false;
  /** Replace a file that is there. */
  force?: boolean;
  /** Keep a server's list as it was sent, whatever is wrong with its tools. */
  raw?: boolean;
}

export interface ImportResult extends SourceLines {
  ok: boolean;
  diagnostics: Diagnostic[];
  /** The rest is there when `ok`. */
  tools?: number;
  text?: string;
  /** The absolute path of the file, if one was written. */
  path?: string;
  /** There when the input was a client's configuration. */
  gateway?: GatewaySetup;
}

/** What there is to write. `manifest` is what it has to build to. */
interface Draft extends Pick<ImportResult, "diagnostics" | "sourceLine" | "tools" | "gateway"> {
  /** By absolute path. */
  snapshots?: Map<string, Buffer>;
  catalog?: object;
  manifest?: Manifest;
}

export async function importCatalog(
  from: string | McpServer | undefined,
  options: ImportOptions,
): Promise<ImportResult> {
  const { out = ".", force = false } = options;
  const project = new Project(options);
  const { cwd } = project;
  const path = out === false ? undefined : destination(out, cwd, force);
  const folder = path === undefined ? cwd : dirname(path);
  const draft =
    typeof from === "object"
      ? await fromServer(from, cwd, options)
      : await fromInput(from, project, path ?? join(cwd, "tool_catalog.yaml"));
  const { catalog, manifest, snapshots = [], ...findings } = draft;
  if (!catalog) return { ok: false, ...findings };

  const isJson = path !== undefined && /\.json$/i.test(path);
  const text = isJson ? `${JSON.stringify(catalog, null, 2)}\n` : `${editorHint(folder)}\n${catalogYaml(catalog)}`;
  if (manifest) await confirmSame(text, manifest, project);
  options.signal?.throwIfAborted();
  if (path !== undefined) writeAtomically(path, text, { overwrite: force });
  if (path !== undefined) for (const [file, bytes] of snapshots) writeAtomically(file, bytes);
  return { ok: true, ...findings, text, path };
}

/** Refuses early, before a server has been started for nothing. */
function destination(out: string, cwd: string, force: boolean): string {
  const given = resolve(cwd, out);
  const isFolder = disk.stat(given)?.isDirectory || /[/\\]$/.test(out);
  // A new catalog in the first place that is searched would hide one in the second.
  const path = isFolder ? (findCatalog(given) ?? join(given, "tool_catalog.yaml")) : given;
  if (force || !disk.stat(path)) return path;
  const fix = "Name another file with --out, or add --force to replace it.";
  throw new ToolregError(`${relative(cwd, path)} exists already.`, fix);
}

async function fromInput(input: string | undefined, project: Project, path: string): Promise<Draft> {
  const opened = await project.open(input);
  const { header } = opened.file && !builtManifestIn(opened.file) ? await project.header(opened) : {};
  if (header?.client) return fromClient(header, opened, project, path);
  const compilation = await project.compile(opened);
  return draftOf(compilation, settingsIn(compilation, dirname(path)));
}

/** A catalog that declares the client's servers. With `live`, also their snapshots. */
async function fromClient(
  header: CatalogHeader,
  input: OpenedInput,
  { context }: Project,
  path: string,
): Promise<Draft> {
  const { workspace, file } = input;
  if (disk.stat(path) && disk.stat(input.path) && disk.realPath(path) === disk.realPath(input.path)) {
    throw new ToolregError("toolreg never edits a client's configuration.", "Name another file with --out.");
  }
  const { diagnostics } = workspace;
  const findings = { diagnostics, sourceLine: () => undefined };
  if (!header.servers && !hasErrors(diagnostics))
    diagnostics.push(diagnostic("no-tools", `${file?.name} has no servers.`, { file: file?.name }));
  if (hasErrors(diagnostics)) return findings;
  const { servers, gateway } = importedServers(header, input.path, path);
  const asked = context.live && workspace.tree === disk ? enabledServers(header, workspace.root) : {};
  const paths = snapshotPaths(header, dirname(path));
  const snapshots = new Map<string, Buffer>();
  for (const [name, answer] of await askServers(asked, () => ({ file: file?.name }), context)) {
    if (answer.bytes) snapshots.set(paths.get(name) as string, answer.bytes);
    for (const found of answer.diagnostics) diagnostics.push({ ...found, severity: "warning" });
  }
  return { ...findings, catalog: { build: { versioning: "release" }, servers }, gateway, snapshots };
}

/** A catalog's settings, with its paths made relative to the folder of the new one. */
function settingsIn({ header, inputs }: Compilation, folder: string): CatalogSettings {
  const { build = {}, rules, gate, accepted_changes } = header;
  const moved = (path: string) => relative(folder, resolve(inputs.root, path)).replaceAll("\\", "/") || ".";
  const paths = { out: build.out && moved(build.out), module_roots: build.module_roots?.map(moved) };
  return { build: withoutUndefined({ ...build, ...paths }), rules, gate, accepted_changes };
}

async function fromServer(server: McpServer, cwd: string, options: ImportOptions): Promise<Draft> {
  const { list, isRedacted } = await listOf(server, cwd, options);
  const draft: Draft = options.raw
    ? { catalog: list, tools: list.tools.length, diagnostics: [], sourceLine: () => undefined }
    : draftOf(await compileValue(list, "server", options));
  if (isRedacted) draft.diagnostics.push(redactedCredential("The server"));
  return draft;
}

function draftOf({ manifest, diagnostics, sourceLine }: Compilation, settings?: CatalogSettings): Draft {
  const catalog = manifest && catalogOf(manifest, settings);
  return { catalog, manifest, tools: manifest?.tools.length, diagnostics, sourceLine };
}

/** Reads the text back, so that a catalog which would build to other tools is never written. */
async function confirmSame(text: string, manifest: Manifest, project: Project): Promise<void> {
  const rebuilt = await project.compile(openText(text, "catalog.yaml", project.cwd), { lint: false });
  if (rebuilt.manifest?.digest === manifest.digest) return;
  const digests = new Set(rebuilt.manifest?.tools.map(({ digest }) => digest));
  const changed = manifest.tools.filter(({ digest }) => !digests.has(digest)).map(({ tool_id }) => `"${tool_id}"`);
  const error = rebuilt.diagnostics.find(({ severity }) => severity === "error");
  const cause = error?.message ?? `It would change ${listWords(changed, 5) || "the header"}.`;
  throw new ToolregError(
    `No catalog was written, since it would not build to the same tools. ${cause}`,
    "List the input under `sources` in a catalog instead.",
  );
}
