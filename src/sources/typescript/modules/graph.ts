import { dirname } from "node:path";
import type { Diagnostic } from "../../../core/model/index.js";
import { SourceFile, type Workspace } from "../../workspace/index.js";
import { parseSource } from "../syntax/index.js";
import { ProjectConfig } from "./config.js";
import { Module, type Site } from "./module.js";
import { resolveSpecifier } from "./resolve.js";
import { Usage } from "./usage.js";
import { majorVersion } from "./versions.js";

/** The files of a project, each parsed once, and only when something in it is asked for. */
export class ModuleGraph {
  readonly config: ProjectConfig;
  /** How much text has been parsed, which is what budgets are measured against. */
  size = 0;
  /** Among the files that are searched for tools. */
  usage = new Usage([], () => undefined);
  /** The first use of each package whose version had to be guessed. */
  readonly guesses = new Map<string, { site: Site; major?: number }>();
  readonly #versions = new Map<string, ReturnType<typeof majorVersion>>();
  readonly #workspace: Workspace;
  readonly #modules = new Map<string, Module | Diagnostic>();
  readonly #resolved = new Map<string, string | undefined>();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    this.config = new ProjectConfig(workspace);
  }

  /** The module, or why it cannot be parsed. */
  open(file: SourceFile): Module | Diagnostic {
    let module = this.#modules.get(file.path);
    if (!module) {
      const source = file.path.endsWith(".json") ? asModule(file) : file;
      const parsed = parseSource(source);
      module = "program" in parsed ? new Module(source, parsed) : parsed;
      this.#modules.set(file.path, module);
      this.size += file.text.length;
    }
    return module;
  }

  /** The major version of a package that a file imports, if anything says. A guess is noted in `guesses`. */
  majorVersion(name: string, site: Site): number | undefined {
    const directory = dirname(site.module.file.path);
    const key = `${directory}\0${name}`;
    const version = this.#versions.get(key) ?? majorVersion(name, directory, this.config);
    this.#versions.set(key, version);
    if (version.isGuess && !this.guesses.has(name)) this.guesses.set(name, { site, major: version.major });
    return version.major;
  }

  addSearched(modules: readonly Module[]): void {
    this.usage = new Usage([...this.usage.modules, ...modules], (from, importer) => this.imported(from, importer));
  }

  /** Nothing for a package or a missing file. */
  imported(specifier: string, importer: Module): Module | Diagnostic | undefined {
    const key = `${dirname(importer.file.path)}\0${specifier}`;
    if (!this.#resolved.has(key)) {
      this.#resolved.set(key, resolveSpecifier(specifier, importer.file.path, this.#workspace, this.config));
    }
    const path = this.#resolved.get(key);
    const file = path === undefined ? undefined : this.#workspace.load(path);
    return file && this.open(file);
  }
}

/** Importing JSON is requiring a module that exports it. The lines stay where they are. */
function asModule({ path, name, text }: SourceFile): SourceFile {
  return new SourceFile(path, name, `module.exports=${text}`);
}
