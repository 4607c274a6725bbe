import { dirname } from "node:path";
import type { Diagnostic } from "../../../core/model/index.js";
import { SourceFile, type Workspace } from "../../workspace/index.js";
import { parseSource } from "../syntax/index.js";
import { ProjectConfig } from "./config.js";
import { Module } from "./module.js";
import { resolveSpecifier } from "./resolve.js";

/** The files of a project, each parsed once, and only when something in it is asked for. */
export class ModuleGraph {
  readonly config: ProjectConfig;
  /** How much text has been parsed, which is what budgets are measured against. */
  size = 0;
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
