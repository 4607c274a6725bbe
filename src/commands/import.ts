import { dirname, join, relative, resolve } from "node:path";
import type { Manifest } from "../core/model/index.js";
import { type Diagnostic, listWords, ToolregError, withoutUndefined } from "../core/model/index.js";
import { disk } from "../host/files/index.js";
import type { McpServer } from "../host/mcp/index.js";
import { writeAtomically } from "../host/store/index.js";
import {
  type CommonOptions,
  type Compilation,
  compileValue,
  findCatalog,
  type LiveOptions,
  openText,
  Project,
  redactedCredential,
  type SourceLines,
} from "../pipeline/index.js";
import { type CatalogSettings, catalogOf, catalogYaml } from "../report/index.js";
import { editorHint } from "./init.js";
import { listOf } from "./live-server.js";

export interface ImportOptions extends CommonOptions, LiveOptions {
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
}

/** What there is to write. `manifest` is what it has to build to. */
interface Draft extends Pick<ImportResult, "diagnostics" | "sourceLine" | "tools"> {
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
    typeof from === "object" ? await fromServer(from, cwd, options) : await fromInput(from, project, folder);
  const { catalog, manifest, ...findings } = draft;
  if (!catalog) return { ok: false, ...findings };

  const isJson = path !== undefined && /\.json$/i.test(path);
  const text = isJson ? `${JSON.stringify(catalog, null, 2)}\n` : `${editorHint(folder)}\n${catalogYaml(catalog)}`;
  if (manifest) await confirmSame(text, manifest, project);
  options.signal?.throwIfAborted();
  if (path !== undefined) writeAtomically(path, text, { overwrite: force });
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

async function fromInput(input: string | undefined, project: Project, folder: string): Promise<Draft> {
  const compilation = await project.compile(input);
  return draftOf(compilation, settingsIn(compilation, folder));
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

export { DEFAULT_TIMEOUT_SECONDS } from "../pipeline/index.js";
