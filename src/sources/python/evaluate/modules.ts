import { basename, dirname, join } from "node:path";
import { memoize } from "../../../core/model/index.js";
import type { SourceFile, Workspace } from "../../workspace/index.js";
import { type ImportStatement, type ParsedModule, parsePython, type Span } from "../syntax/index.js";
import type { Machine } from "./machine.js";
import { Scope } from "./scope.js";
import { emptyTrace, type Trace } from "./trace.js";
import { external, unknown, type Value, type ValueOf } from "./values.js";

export interface Module extends ParsedModule {
  file: SourceFile;
  scope: Scope;
  trace: Trace;
}

/** Packages that toolreg has built-in knowledge of. A local file or folder of the same name, often `mcp`, does not hide them. */
const WELL_KNOWN =
  /^(typing|typing_extensions|types|collections|dataclasses|datetime|enum|functools|inspect|json|textwrap|copy|pydantic|fastmcp|mcp|agents)$/;

/** Finds the project's own modules and follows each one once. */
export class Modules {
  /** The paths of the modules that an import runs at once. Any other waits until one of its names is used. */
  readonly eager = new Set<string>();
  readonly #workspace: Workspace;
  readonly #machine: Machine;
  readonly #follow: (module: Module, file: SourceFile) => void;
  readonly #loaded = new Map<SourceFile, Module>();
  readonly #found = new Map<string, ValueOf<"module"> | undefined>();
  readonly #matches = new Map<string, ValueOf<"module">[]>();
  readonly #asking = new Set<string>();

  constructor(workspace: Workspace, machine: Machine, follow: (module: Module, file: SourceFile) => void) {
    this.#workspace = workspace;
    this.#machine = machine;
    this.#follow = follow;
  }

  load(file: SourceFile): Module {
    let module = this.#loaded.get(file);
    if (module) return module;
    module = { ...parsePython(file), file, scope: new Scope(), trace: emptyTrace() };
    // Its name is never "__main__" here, but a server often registers its tools under that test.
    module.scope.bind("__name__", unknown({ file, start: 0, end: 0 }));
    module.scope.bind("__file__", unknown({ file, start: 0, end: 0 }));
    this.#loaded.set(file, module);
    this.#follow(module, file);
    return module;
  }

  get loaded(): Module[] {
    return [...this.#loaded.values()];
  }

  /** What importing the file at `path` does: its code registers tools and fills registries. */
  run(path: string): void {
    const machine = this.#machine;
    machine.trace.imports.push({ path, condition: machine.condition });
    const file = this.eager.has(path) && machine.isShallow ? this.#workspace.load(path) : undefined;
    if (file) this.load(file);
  }

  /** The paths of the project's files that a statement imports, each package before what is in it. */
  readonly filesOf = memoize((statement: ImportStatement): readonly string[] => {
    const { from, names } = statement;
    const inside = (name: string) => (from === undefined ? name : `${from}${from.endsWith(".") ? "" : "."}${name}`);
    return [...new Set(names.flatMap(({ name }) => this.filesNamed(inside(name), statement)))];
  });

  filesNamed(dottedName: string, at: Span): string[] {
    const ends = [...dottedName.matchAll(/^\.+|[^.]+/g)].map(({ index, 0: part }) => index + part.length);
    const modules = ends.map((end) => this.import(dottedName.slice(0, end), at));
    return modules.flatMap((module) => (module.kind === "module" && module.file) || []);
  }

  /** `name` may begin with dots. */
  import(name: string, at: Span): Value {
    const dots = name.length - name.replace(/^\.+/, "").length;
    const parts = name.slice(dots).split(".").filter(Boolean);
    const here = dirname(at.file.path);
    const search = () => {
      const roots = dots > 0 ? [join(here, "../".repeat(dots - 1))] : this.#searchPath(here);
      return roots.flatMap((root) => this.#find(join(root, ...parts), name, at) ?? []);
    };
    const matches = this.#matches.get(`${here}\0${name}`) ?? search();
    this.#matches.set(`${here}\0${name}`, matches);
    const found = matches.find((match) => dots > 0 || this.#isImportable(match, parts, at));
    if (found) return found;
    return dots > 0 ? unknown(at, "imports a file that is not there") : external(name, at);
  }

  member(module: ValueOf<"module">, name: string, at: Span): Value | undefined {
    const question = `${module.path}\0${name}`;
    const file = module.file === undefined ? undefined : this.#workspace.load(module.file);
    // `from . import a` in `__init__.py` asks the package for the name that it is defining.
    if (file && !this.#asking.has(question) && this.#asking.size < 50) {
      this.#asking.add(question);
      const { scope, error } = this.load(file);
      const binding = scope.lookUp(name);
      const value = binding && this.#machine.resolve(binding, at);
      this.#asking.delete(question);
      if (value) return value;
      if (error) return unknown(at, `needs ${error.file}, which has a syntax error on line ${error.line}`);
    }
    return this.#find(join(module.path, name), `${module.name}.${name}`, at);
  }

  scopeOf({ file }: Span): Scope {
    return this.load(file).scope;
  }

  /** The dotted name of a file in a package; for any other, its path from the catalog. */
  nameOf(file: SourceFile): string {
    const parts = basename(file.path) === "__init__.py" ? [] : [basename(file.path, ".py")];
    let folder = dirname(file.path);
    for (; this.#isPackage(folder) && folder !== dirname(folder); folder = dirname(folder))
      parts.unshift(basename(folder));
    return folder === dirname(file.path) ? this.#workspace.pathFromRoot(file.path) : parts.join(".");
  }

  #isPackage(folder: string): boolean {
    return this.#workspace.isFile(join(folder, "__init__.py"));
  }

  /** Where Python may have been started: each folder above the file, the catalog's, and the `src` in each. */
  #searchPath(here: string): string[] {
    const folders = [here];
    for (let folder = here; folder !== dirname(folder); folder = dirname(folder)) folders.push(dirname(folder));
    return [...folders, this.#workspace.root].flatMap((folder) => [folder, join(folder, "src")]);
  }

  #isImportable(found: ValueOf<"module">, [top = "", ...rest]: string[], at: Span): boolean {
    if (found.file === at.file.path) return false;
    if (WELL_KNOWN.test(top))
      return rest.length > 0 && found.file !== undefined && !/^(server|types)$/.test(rest[0] ?? "");
    // Any folder could be a namespace package; one that has no Python in it is not meant.
    return found.file !== undefined || this.#workspace.tree.list(found.path).some((entry) => entry.endsWith(".py"));
  }

  #find(path: string, name: string, at: Span): ValueOf<"module"> | undefined {
    if (!this.#found.has(path)) {
      const file = [join(path, "__init__.py"), `${path}.py`].find((candidate) => this.#workspace.isFile(candidate));
      const exists = file !== undefined || this.#workspace.tree.stat(path)?.isDirectory;
      this.#found.set(path, exists ? { kind: "module", name, path, file, at } : undefined);
    }
    return this.#found.get(path);
  }
}
