import { memoize } from "../../../core/model/index.js";
import type { SourceFile } from "../../workspace/index.js";
import {
  type Call,
  type ClassValue,
  calleeName,
  callFunction,
  emptyTrace,
  type FunctionValue,
  instantiate,
  type Machine,
  type Module,
  mayDeclareTools,
  memberValue,
  stringOf,
  type Trace,
  type Value,
  type ValueOf,
} from "../evaluate/index.js";
import { type ClassDefinition, codeOf, type FunctionDefinition, parsePython } from "../syntax/index.js";

/** One stretch of following code: a module's top level, or a function that nothing was seen to call. */
export interface Run {
  file: SourceFile;
  trace: Trace;
  entry?: FunctionValue;
  /** The run that defined `entry`. */
  parent?: Run;
  /** For the function with which a low-level server answers `tools/list`: what it returns. */
  listing?: Value;
}

/** A handler is only entered if it registers tools, so that the rest of its code is of no concern. */
const REGISTERS = /\.(add_tool|remove_tool|tool|mount|import_server)\b/;

/** Follows the sources, and then the functions that nothing called, since tools are often registered in them. */
export function followProject(machine: Machine, sources: readonly SourceFile[]): Run[] {
  const { modules } = machine;
  for (const { path } of sources) modules.eager.add(path);
  // Python starts from a module that no other imports, and the order of imports decides what a registry holds.
  const imported = new Set(sources.flatMap((file) => importsOf(machine, file)));
  for (const file of sources) if (!imported.has(file.path) && !isPackageFile(file)) modules.load(file);
  for (const file of sources) modules.load(file);

  const explorer = new Explorer(machine, new Set(sources));
  const entered: Run[] = [];
  const asRun = memoize(({ file, trace }: Module): Run => ({ file, trace }));
  // Entering a function may define more.
  for (let pending = sources.map((file) => asRun(modules.load(file))); pending.length > 0; ) {
    pending = explorer.explore(pending.filter((run) => !explorer.isSuperseded(run)));
    for (const run of pending) entered.push(run);
  }
  for (const run of explorer.enterListings()) entered.push(run);
  const position = new Map(sources.map((file, index) => [file, index]));
  const runs = [...modules.loaded.map(asRun), ...entered.filter((run) => !explorer.isSuperseded(run))];
  return runs.toSorted((a, b) => (position.get(a.file) ?? sources.length) - (position.get(b.file) ?? sources.length));
}

export const isPackageFile = ({ path }: SourceFile): boolean => /(^|[\\/])__init__\.py$/.test(path);

/** The paths of the project's files that a file imports, at its top or in any function. */
export function importsOf({ modules }: Machine, file: SourceFile): string[] {
  return parsePython(file)
    .imports.flatMap((statement) => modules.filesOf(statement))
    .filter((path) => path !== file.path);
}

class Explorer {
  readonly #machine: Machine;
  readonly #sources: ReadonlySet<SourceFile>;
  readonly #entered = new Set<FunctionDefinition>();
  readonly #handlers = new Set<FunctionDefinition>();
  readonly #listings: { handler: FunctionValue; parent: Run }[] = [];
  readonly #instances = new Map<ClassDefinition, ValueOf<"instance">>();

  constructor(machine: Machine, sources: ReadonlySet<SourceFile>) {
    this.#machine = machine;
    this.#sources = sources;
  }

  /** A caller that turned up later knows the function's arguments, so its run is the better one. */
  isSuperseded({ entry, parent, listing }: Run): boolean {
    if (!entry || !parent) return false;
    return (!listing && this.#machine.called.has(entry.definition)) || this.isSuperseded(parent);
  }

  /** The runs of the functions and methods that these runs define. */
  explore(parents: readonly Run[]): Run[] {
    for (const parent of parents) if (!parent.entry) this.#learnFrom(parent);
    // Callers tend to take no arguments and to come last in a file.
    const functions = [true, false].flatMap((isCaller) =>
      this.#eachOf(parents, (parent) =>
        parent.trace.functions
          .filter(({ parameters }) => parameters.every((parameter) => parameter.default) === isCaller)
          .reverse()
          .flatMap((callee) => (this.#isWanted(callee.definition) ? this.#enter(callee, parent) : [])),
      ),
    );
    return [
      ...functions,
      ...this.#eachOf(parents, (parent) => parent.trace.classes.flatMap((type) => this.#enterMethods(type, parent))),
    ];
  }

  #eachOf(parents: readonly Run[], work: (parent: Run) => Run[]): Run[] {
    return parents.flatMap((parent) =>
      this.isSuperseded(parent) ? [] : this.#machine.within(emptyTrace(), parent.file.text.length, () => work(parent)),
    );
  }

  /** Last of all, since any other code may fill the registry that they list. */
  enterListings(): Run[] {
    const live = this.#listings.splice(0).filter(({ parent }) => !this.isSuperseded(parent));
    return live.flatMap(({ handler, parent }) => this.#eachOf([parent], () => [this.#enter(handler, parent, true)]));
  }

  #learnFrom(run: Run): void {
    const { calls, instances } = run.trace;
    for (const instance of instances) this.#instances.set(instance.class.definition, instance);
    for (const call of calls) {
      const handler = listHandlerOf(call);
      if (handler) this.#listings.push({ handler, parent: run });
      if (handler) this.#entered.add(handler.definition);
      const isRegistration = /^(add_)?tool$|^call_tool$/.test(calleeName(call) ?? calleeName(call.callee) ?? "");
      const [target] = call.arguments.positional;
      if (isRegistration && target?.kind === "function") this.#handlers.add(target.definition);
    }
  }

  #isWanted(definition: FunctionDefinition): boolean {
    if (!this.#sources.has(definition.file) || this.#entered.has(definition) || this.#machine.called.has(definition))
      return false;
    return this.#handlers.has(definition) ? REGISTERS.test(codeOf(definition)) : mayDeclareTools(definition);
  }

  #enter(entry: FunctionValue, parent: Run, isListing = false, follow?: () => Value): Run {
    const machine = this.#machine;
    const trace = emptyTrace();
    this.#entered.add(entry.definition);
    machine.isExploring = true;
    const result = machine.recording(trace, () =>
      machine.under(undefined, follow ?? (() => callFunction(machine, entry, undefined, entry.at))),
    );
    const file = this.#sources.has(entry.at.file) ? entry.at.file : parent.file;
    const run = { file, trace, entry, parent, listing: isListing ? result : undefined };
    this.#learnFrom(run);
    return run;
  }

  #enterMethods(type: ClassValue, parent: Run): Run[] {
    const machine = this.#machine;
    const methods = type.members
      .names()
      .reverse()
      .filter((name) => {
        const method = memberValue(type, name);
        return method?.kind === "function" && this.#isWanted(method.definition);
      });
    if (methods.length === 0) return [];
    const runs: Run[] = [];
    const made = this.#instances.get(type.definition);
    // A copy, since a method that may never be called must not change the real one.
    let self: Value | undefined = made && { ...made, attributes: new Map(made.attributes) };
    const create = () => (self = instantiate(machine, type, undefined, type.at));
    const initialiser = memberValue(type, "__init__");
    if (!self && initialiser?.kind === "function" && !this.#entered.has(initialiser.definition))
      runs.push(this.#enter(initialiser, parent, false, create));
    self ??= machine.under(undefined, create);
    for (const name of methods.filter((name) => name !== "__init__")) {
      const method = machine.attribute(self, name, type.at);
      if (method.kind === "function" && this.#isWanted(method.definition)) runs.push(this.#enter(method, parent));
    }
    return runs;
  }
}

/** The function under `@server.list_tools()`, or that is given as `on_list_tools`. */
function listHandlerOf(call: Call): FunctionValue | undefined {
  const { positional, keywords } = call.arguments;
  const isHandlerFor = calleeName(call) === "add_request_handler" && stringOf(positional[0]) === "tools/list";
  const handler =
    calleeName(call.callee) === "list_tools"
      ? positional[0]
      : isHandlerFor
        ? positional.at(-1)
        : keywords.get("on_list_tools");
  return handler?.kind === "function" ? handler : undefined;
}
