import { dirname, relative, resolve } from "node:path";
import type { Declaration, Route, Source } from "../core/model/index.js";
import { diagnostic, didYouMean, type Place, withoutUndefined } from "../core/model/index.js";
import { findFiles, isGlob, pathMatcher } from "../host/files/index.js";
import type { CatalogPart } from "./catalog/index.js";
import { namesFiles, withoutExcluded } from "./exclude.js";
import { withoutInjected } from "./injected.js";
import { globOf } from "./kinds/index.js";
import type { Readers } from "./readers.js";
import type { Workspace } from "./workspace/index.js";
import { DATA_ENDINGS, portablePath } from "./workspace/index.js";

export interface SourceOptions {
  /** Files that must not be read as a source: the catalog itself, and its servers' snapshots. */
  ownFiles: string[];
  outFolder: string;
  onProgress?: (status: string) => void;
}

/** Follows `sources`, also those of a source that is itself a catalog. Each file is read once. */
export class SourceReader {
  /** The documents of every source, whose groups, topics and definitions join the catalog's. */
  readonly parts: CatalogPart[] = [];
  readonly routes = new Map<string, Route>();
  readonly #workspace: Workspace;
  readonly #readers: Readers;
  readonly #options: SourceOptions;
  readonly #seen = new Set<string>();
  readonly #listed = new Set<string>();
  readonly #open: Set<string>;

  constructor(workspace: Workspace, readers: Readers, options: SourceOptions) {
    this.#workspace = workspace;
    this.#readers = readers;
    this.#options = options;
    this.#open = new Set(options.ownFiles);
  }

  async read({ header, locate }: CatalogPart, folder: string, isOwn = true): Promise<Declaration[]> {
    const found: Declaration[][] = [];
    const listed = (header.sources ?? []).map((source, index) => {
      const at = (...path: (string | number)[]) => locate(["sources", index, ...path]);
      return { source, at, files: this.#files(source, folder, at("path")) };
    });
    for (const { source, files } of listed) {
      for (const path of files) if (!this.#workspace.sources.has(path)) this.#workspace.sources.set(path, source);
    }
    if (listed.length > 0) this.#readers.expect(listed.flatMap(({ files }) => files));
    for (const { source, at, files } of listed) {
      const reported = this.#workspace.diagnostics.length;
      const perFile: Declaration[][] = [];
      for (const path of files) perFile.push(await this.#readFile(path, source));
      const declarations = perFile.flat().map((declaration) => withoutInjected(declaration, source));
      if (perFile.length > 0 && declarations.length === 0 && this.#workspace.diagnostics.length === reported) {
        const fix = "Mark functions with `/** @tool */` or `# @tool`, or remove the source.";
        this.#warn(`No further tool was found in "${source.path}".`, at("path"), fix);
      }
      const kept = adjust(
        withoutExcluded(declarations, source, (index) => at("exclude", index), this.#workspace, reported),
        source,
      );
      this.#addRoutes(kept, source, isOwn, at("base_url"));
      found.push(kept);
    }
    return found.flat();
  }

  #files(source: Source, folder: string, place: Place): string[] {
    const { tree } = this.#workspace;
    // A catalog written on Windows must build elsewhere too.
    const path = source.path.replaceAll("\\", "/");
    const stats = tree.stat(resolve(folder, path));
    if (stats && !stats.isDirectory) {
      this.#listed.add(resolve(folder, path));
      return [resolve(folder, path)];
    }
    if (!stats && !isGlob(path)) {
      const fix = /^\w+:\/\//.test(path)
        ? "A build opens no connection. Save the file or, for an MCP server, declare it under `servers`."
        : (this.#similarFile(resolve(folder, path)) ?? "Paths are relative to the catalog.");
      this.#workspace.report(
        diagnostic("missing-source", `The source "${source.path}" does not exist.`, { ...place, fix }),
      );
      return [];
    }
    const { outFolder } = this.#options;
    const { files, folders } = stats
      ? findFiles(tree, resolve(folder, path), globOf(this.#readers.kinds, DATA_ENDINGS), outFolder)
      : findFiles(tree, folder, path, outFolder);
    for (const searched of folders) this.#workspace.folders.add(searched);
    if (files.length === 0)
      this.#warn(`The source "${source.path}" matches no file.`, place, "Paths are relative to the catalog.");
    const isExcluded = pathMatcher((source.exclude ?? []).filter(namesFiles).map((glob) => glob.replace(/^\.\//, "")));
    const kept = files.filter((file) => !this.#open.has(file) && !isExcluded(portablePath(folder, file)));
    for (const file of kept) this.#listed.add(file);
    this.#workspace.exclusions.push((file) => !this.#listed.has(file) && isExcluded(portablePath(folder, file)));
    return kept;
  }

  #similarFile(path: string): string | undefined {
    const { tree } = this.#workspace;
    const folder = dirname(path);
    return tree.stat(folder)?.isDirectory ? didYouMean(relative(folder, path), tree.list(folder).sort()) : undefined;
  }

  async #readFile(path: string, source: Source): Promise<Declaration[]> {
    // One server's list may be wanted twice, under two prefixes.
    const key = `${source.prefix ?? ""}\0${this.#workspace.tree.realPath(path)}`;
    if (this.#seen.has(key) || this.#open.has(path)) return [];
    this.#seen.add(key);
    const file = this.#workspace.load(path);
    if (!file) return [];
    this.#options.onProgress?.(`Reading ${file.name}`);
    const parts = await this.#readers.read(file, source);
    if (!this.#readers.textKindOf(file) && parts.length > 0 && parts.every(isEmpty)) {
      this.#warn(`${file.name} has no tools.`, { file: file.name }, "Leave it out with the source's `exclude`.");
    }
    this.#open.add(path);
    const found: Declaration[][] = [];
    for (const part of parts) {
      this.parts.push(part);
      if (part.header.servers) {
        const message = `The servers in ${file.name} are left out: only those of the main catalog are ever started.`;
        this.#workspace.report(diagnostic("skipped-server", message, { file: file.name, fix: "Declare them there." }));
      }
      found.push(part.declarations, await this.read(part, dirname(path), false));
    }
    this.#open.delete(path);
    return found.flat();
  }

  /** Only the catalog itself says where calls go. A file that it lists may be somebody else's. */
  #addRoutes(
    declarations: Declaration[],
    { base_url, headers, timeout, max_result_tokens }: Source,
    isOwn: boolean,
    place: Place,
  ): void {
    if (base_url === undefined) return;
    const operations = isOwn ? declarations.filter(({ fields }) => fields.binding?.method && fields.binding.path) : [];
    for (const { id } of operations) this.routes.set(id, { api: { base_url, headers, timeout, max_result_tokens } });
    if (operations.length > 0) return;
    const reason = isOwn ? "this source has no HTTP operation" : "it is not in the main catalog";
    this.#warn(
      `This \`base_url\` has no effect, since ${reason}.`,
      place,
      "Put it on an OpenAPI source of the main catalog.",
    );
  }

  #warn(message: string, place: Place, fix: string): void {
    this.#workspace.report(diagnostic("unmatched-pattern", message, { ...place, fix }));
  }
}

function isEmpty({
  listsTools,
  header: { sources, servers, groups, categories, topics, profiles, $defs, conventions },
}: CatalogPart) {
  return !listsTools && !(sources ?? servers ?? groups ?? categories ?? topics ?? profiles ?? $defs ?? conventions);
}

/** Applies a source's prefix, also where its tools name each other, and its category. */
function adjust(declarations: Declaration[], { prefix = "", category }: Source): Declaration[] {
  if (prefix === "" && category === undefined) return declarations;
  const ids = new Set(declarations.map(({ id }) => id));
  const prefixed = (names?: string[]) => names?.map((name) => (ids.has(name) ? prefix + name : name));
  return declarations.map(({ id, fields, ...rest }) => ({
    ...rest,
    id: prefix + id,
    fields: withoutUndefined({
      ...fields,
      category: category ?? fields.category,
      dependencies: prefixed(fields.dependencies),
      related: prefixed(fields.related),
      binding: prefix === "" ? fields.binding : { name: id, ...fields.binding },
    }),
  }));
}
