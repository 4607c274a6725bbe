import { dirname, join, posix, resolve } from "node:path";
import { parse } from "jsonc-parser";
import { isRecord, LIMITS, memoize } from "../../../core/model/index.js";
import { findFiles, isGlob } from "../../../host/files/index.js";
import { parseEither } from "../../data/index.js";
import { SourceFile, type Workspace } from "../../workspace/index.js";
import { tooDeepAt } from "../syntax/index.js";

export interface ConfigFile {
  directory: string;
  content: Record<string, unknown>;
}

/** What a tsconfig.json says about module names. Paths are absolute. */
export interface PathOptions {
  baseUrl?: string;
  paths?: ConfigFile;
}

/** The package.json and tsconfig.json files above the sources. */
export class ProjectConfig {
  readonly #workspace: Workspace;
  readonly #above = new Map<string, ConfigFile[]>();
  readonly #pathOptions = new Map<ConfigFile, PathOptions>();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** Nearest first. */
  packages(directory: string): ConfigFile[] {
    return this.#filesAbove(directory, ["package.json"]);
  }

  pathOptions(directory: string): PathOptions {
    const [config] = this.#filesAbove(directory, ["tsconfig.json", "jsconfig.json"]);
    if (!config) return {};
    const options = this.#pathOptions.get(config) ?? this.#inherit(config, new Set());
    this.#pathOptions.set(config, options);
    return options;
  }

  /** The packages of the monorepo around a folder, by name. */
  siblingPackages(directory: string): Map<string, ConfigFile> {
    const root = this.packages(directory).find((file) => this.#memberGlobs(file).length > 0);
    return root ? this.#members(root) : new Map();
  }

  /** A file that only informs the reading, so one that is too large is passed over. */
  textOf(path: string): string | undefined {
    const size = this.#workspace.tree.stat(path)?.size ?? 0;
    return size > LIMITS.fileBytes ? undefined : this.#workspace.load(path)?.text;
  }

  /** A JSON file, or the last document of a YAML file. */
  dataOf(path: string): Record<string, unknown> | undefined {
    if (path.endsWith(".json")) return this.#read(path)?.content;
    const text = this.textOf(path);
    const value = text && parseEither(new SourceFile(path, path, text)).documents.at(-1)?.value;
    return isRecord(value) ? value : undefined;
  }

  readonly #memberGlobs = memoize(({ directory, content: { workspaces } }: ConfigFile) => {
    const globs =
      this.dataOf(join(directory, "pnpm-workspace.yaml"))?.packages ??
      (isRecord(workspaces) ? workspaces.packages : workspaces);
    return [globs].flat().filter((glob): glob is string => typeof glob === "string" && !glob.startsWith("!"));
  });

  readonly #members = memoize((root: ConfigFile) => {
    const paths = this.#memberGlobs(root).flatMap((glob) => {
      const pattern = posix.join(glob, "package.json");
      return isGlob(pattern)
        ? findFiles(this.#workspace.tree, root.directory, pattern).files
        : join(root.directory, pattern);
    });
    return new Map(paths.flatMap((path) => this.#read(path) ?? []).map((file) => [String(file.content.name), file]));
  });

  #inherit({ directory, content }: ConfigFile, seen: Set<string>): PathOptions {
    const options: PathOptions = {};
    for (const base of [content.extends].flat()) {
      if (typeof base !== "string" || !base.startsWith(".")) continue;
      const path = resolve(directory, base.endsWith(".json") ? base : `${base}.json`);
      const config = seen.has(path) ? undefined : this.#read(path);
      if (config) Object.assign(options, this.#inherit(config, seen.add(path)));
    }
    const { baseUrl, paths } = isRecord(content.compilerOptions) ? content.compilerOptions : {};
    if (typeof baseUrl === "string") options.baseUrl = resolve(directory, baseUrl);
    if (isRecord(paths)) options.paths = { directory, content: paths };
    return options;
  }

  #filesAbove(directory: string, names: string[]): ConfigFile[] {
    const key = join(directory, names[0] ?? "");
    let files = this.#above.get(key);
    if (!files) {
      const here = names.flatMap((name) => this.#read(join(directory, name)) ?? []);
      files = dirname(directory) === directory ? here : [...here, ...this.#filesAbove(dirname(directory), names)];
      this.#above.set(key, files);
    }
    return files;
  }

  #read(path: string): ConfigFile | undefined {
    const text = this.textOf(path);
    const content: unknown = text === undefined || tooDeepAt(text) !== undefined ? undefined : parse(text);
    return isRecord(content) ? { directory: dirname(path), content } : undefined;
  }
}
