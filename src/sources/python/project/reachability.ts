import { basename, dirname, join } from "node:path";
import { memoize } from "../../../core/model/index.js";
import type { SourceFile } from "../../workspace/index.js";
import {
  ancestryOf,
  type Call,
  calleeName,
  constant,
  type FunctionValue,
  lastName,
  type Machine,
  rootOf,
  runTimeTests,
  type Value,
  valuesOf,
} from "../evaluate/index.js";
import { usesOf } from "../syntax/index.js";
import { importsOf, isPackageFile, type Run } from "./runs.js";
import { isServer, isStart, type Server, type Servers } from "./servers.js";

/** Calls that may register tools with a server that they are given, if they come from another package. */
const REGISTRAR = /regist|tool|install|load|plugin|setup|attach|include/i;
const DYNAMIC_IMPORT = /^(import_module|exec_module|load_module|run_module|run_path)$/;

/** Why a run's code is not known to be executed. */
export interface Doubt {
  /** What no code was seen to do, as in "calls `register`". */
  missing: string;
  /** Code that could not be followed and may execute it. Without any, it is not executed. */
  unfollowed: Value[];
}

const makesServer = ({ trace }: Run) => trace.calls.some(isServer) || trace.instances.some(isServer);

/** Tells which modules are imported and which functions are called when a server starts. */
export class Reachability {
  /** Calls that are given a server and could not be followed. */
  readonly escapes: Call[];
  readonly #machine: Machine;
  readonly #uses = new Map<string, number>();
  #followed: Set<string> | undefined;
  readonly #servers: Servers;
  readonly #dynamicImports: Call[];
  readonly #imports = new Map<string, Set<string>>();
  readonly #conditionalImports = new Map<string, Value[][]>();
  readonly #live: ReadonlySet<string>;

  /** `declaring` are the files whose code registers tools. */
  constructor(machine: Machine, runs: readonly Run[], servers: Servers, declaring: ReadonlySet<SourceFile>) {
    this.#machine = machine;
    this.#servers = servers;
    const calls = runs.flatMap(({ trace }) => trace.calls);
    this.escapes = calls.filter((call) => this.#isEscape(call));
    this.#dynamicImports = calls.filter((call) => DYNAMIC_IMPORT.test(calleeName(call) ?? ""));
    for (const { file, trace } of runs) {
      const imports = this.#imports.get(file.path) ?? new Set(importsOf(machine, file));
      this.#imports.set(file.path, imports);
      for (const { path, condition } of trace.imports) {
        imports.add(path);
        const ways = this.#conditionalImports.get(path) ?? [];
        ways.push(runTimeTests(condition));
        this.#conditionalImports.set(path, ways);
      }
    }
    // Any script could be the one that is started, but not a package, nor a module that only adds tools to a server.
    const imported = new Set([...this.#imports.values()].flatMap((paths) => [...paths]));
    const hosts = new Set([
      ...runs.filter(makesServer).map(({ file }) => file),
      ...servers.all.flatMap(({ starters }) => [...starters]),
    ]);
    const mayStart = (file: SourceFile) =>
      hosts.has(file) || !(imported.has(file.path) || declaring.has(file) || isPackageFile(file));
    this.#live = this.#importedFrom(runs.map(({ file }) => file).filter(mayStart));
  }

  /** The conditions under which a file is imported. None if one import of it is certain. */
  importTests({ path }: SourceFile): Value[] {
    const ways = this.#conditionalImports.get(path) ?? [];
    return ways.some((tests) => tests.length === 0) ? [] : ways.flat();
  }

  /** How many of the files that start a server never import `file`, though another does. */
  startersWithout(file: SourceFile, { starters }: Server): number {
    const count = [...starters].filter((starter) => !this.#importedByStarter(starter).has(file.path)).length;
    return count < starters.size ? count : 0;
  }

  readonly #importedByStarter = memoize((starter: SourceFile) => this.#importedFrom([starter]));

  readonly doubtOf = memoize((run: Run): Doubt | undefined => {
    const { file, entry, parent } = run;
    if (!entry || !parent) {
      if (this.#live.has(file.path)) return undefined;
      // A search path that is set at run time may lead an import to it.
      const mayBeMeant = this.#foreignNames().has(basename(file.path, ".py"));
      return {
        missing: "imports its module",
        unfollowed: mayBeMeant ? [constant(true, { file, start: 0, end: 0 })] : this.#dynamicImports,
      };
    }
    const outer = parent.entry && this.doubtOf(parent);
    if (outer || this.#isEntryPoint(run, entry)) return outer;
    const unfollowed = [...this.escapes, ...this.#usesOf(entry)];
    return { missing: `calls \`${entry.definition.name}\``, unfollowed };
  });

  /** The names in the imports that lead to no file of the project. */
  #foreignNames(): Set<string> {
    const { modules } = this.#machine;
    const foreign = modules.loaded
      .flatMap(({ imports }) => imports)
      .filter((statement) => modules.filesOf(statement).length === 0);
    return new Set(
      foreign.flatMap(({ from = "", names }) => names.flatMap(({ name }) => `${from}.${name}`.split("."))),
    );
  }

  #importedFrom(files: readonly SourceFile[]): Set<string> {
    const reached = new Set(files.map(({ path }) => path));
    for (const path of reached) {
      for (const next of this.#imports.get(path) ?? []) reached.add(next);
      // Importing a module runs the packages around it.
      for (const folder of [dirname(path), dirname(dirname(path))]) {
        if (this.#imports.has(join(folder, "__init__.py"))) reached.add(join(folder, "__init__.py"));
      }
    }
    return reached;
  }

  #isEscape(call: Call): boolean {
    const { callee } = call;
    const isGivenServer = valuesOf(call.arguments).some(
      (value) => value.kind !== "attribute" && this.#servers.find(value),
    );
    if (!isGivenServer || this.#servers.find(callee) || /^(mount|import_server)$/.test(calleeName(call) ?? ""))
      return false;
    return (
      REGISTRAR.test(calleeName(call) ?? calleeName(callee) ?? "") ||
      (callee.kind !== "attribute" && rootOf(callee).kind !== "external")
    );
  }

  /** Something outside the project calls it: a console script, or the framework that it is a hook of. */
  #isEntryPoint(run: Run, { definition, self, opaqueDecorators }: FunctionValue): boolean {
    const isHook =
      self?.kind === "instance" &&
      ancestryOf(self.class).externalBases.some(
        (base) => !/^(ABC|Generic|Protocol|object)$/.test(lastName(base) ?? ""),
      );
    const startsServer = run.trace.calls.some(({ callee }) => isStart(lastName(callee)) && this.#servers.find(callee));
    return Boolean(
      run.listing ||
        isHook ||
        opaqueDecorators ||
        makesServer(run) ||
        startsServer ||
        /^(main|cli|run|serve)$/.test(definition.name),
    );
  }

  /** The uses of a function's name that were not followed: as a value, or in code that was never reached. */
  #usesOf({ definition, className }: FunctionValue): Value[] {
    const name = definition.name === "__init__" ? (className ?? definition.name) : definition.name;
    if (!this.#uses.has(name)) {
      this.#followed ??= new Set([...this.#machine.followedCallees].map(({ file, end }) => `${file.path}\0${end}`));
      const uses = this.#machine.modules.loaded.flatMap(({ file }) =>
        usesOf(file, name).map((end) => `${file.path}\0${end}`),
      );
      this.#uses.set(name, uses.filter((use) => !this.#followed?.has(use)).length);
    }
    const count = this.#uses.get(name);
    return count ? [constant(count, definition.nameSpan)] : [];
  }
}
