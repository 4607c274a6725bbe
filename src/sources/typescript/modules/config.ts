import { dirname, join, resolve } from "node:path";
import { parse } from "jsonc-parser";
import { isRecord } from "../../../core/model/index.js";
import type { Workspace } from "../../workspace/index.js";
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

  /** The highest major version that the nearest package.json to name `dependency` allows. */
  majorVersion(directory: string, dependency: string): number | undefined {
    for (const { content } of this.packages(directory)) {
      for (const ranges of [content.dependencies, content.devDependencies, content.peerDependencies]) {
        const range = isRecord(ranges) ? ranges[dependency] : undefined;
        const majors = typeof range === "string" ? range.match(/(?<![\w.<])\d+/g) : null;
        if (majors) return Math.max(...majors.map(Number));
      }
    }
    return undefined;
  }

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
    const text = this.#workspace.load(path)?.text;
    const content: unknown = text === undefined || tooDeepAt(text) !== undefined ? undefined : parse(text);
    return isRecord(content) ? { directory: dirname(path), content } : undefined;
  }
}
