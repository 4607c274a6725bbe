import type { CallExpression, NewExpression, Node } from "oxc-parser";
import { append, memoize } from "../../../core/model/index.js";
import {
  callOf,
  consumerOf,
  enclosing,
  isClass,
  isFunction,
  isHandler,
  isLoop,
  keyName,
  lastName,
  nameOf,
  unwrap,
} from "../syntax/index.js";
import { type Imported, importedBy, Module, type Site } from "./module.js";

type Resolve = (specifier: string, importer: Module) => unknown;

/** The name under which the called function is known to its own module. */
export function calleeName({ callee }: CallExpression | NewExpression, module: Module): string | undefined {
  const inner = unwrap(callee);
  const declaration = inner.type === "Identifier" ? module.scopes.binding(inner.name, inner)?.id.parent : undefined;
  const imported = declaration ? importedBy(declaration)?.name : undefined;
  return imported === undefined || imported === "default" || imported === "*" ? lastName(inner) : imported;
}

/** Where the searched files use each function and class. It goes by names alone, and evaluates nothing. */
export class Usage {
  readonly modules: readonly Module[];
  readonly #resolve: Resolve;
  readonly #references = new Map<Node, Site[]>();

  constructor(modules: readonly Module[], resolve: Resolve) {
    this.modules = modules;
    this.#resolve = resolve;
  }

  /** The identifiers that stand for a function or class, in its own file and in those that import it. */
  referencesTo({ module, node }: Site): Site[] {
    const known = this.#references.get(node);
    if (known) return known;
    const holder = consumerOf(node);
    const id =
      holder?.type === "VariableDeclarator" ? holder.id : node.type.endsWith("Declaration") && "id" in node && node.id;
    const local = id ? this.#usesOf(id, module) : [];
    const binding = id && module.scopes.binding(lastName(id) ?? "", node.parent ?? node);
    const found = [
      ...local,
      ...(this.#imports(this).get(binding ? binding.id : node) ?? []).flatMap((at) =>
        this.#usesOf(at.node, at.module, at.isNamespace),
      ),
    ];
    this.#references.set(node, found);
    return found;
  }

  /** The calls that may reach a function or class: those of its references, and those of members of its name. */
  callsOf(site: Site): Site[] {
    const { module, node } = site;
    if (isHandler(node)) return [];
    const references = this.referencesTo(site);
    const direct = [site, ...references].flatMap((at) => {
      const call = callOf(at.node);
      return call ? [{ module: at.module, node: call }] : [];
    });
    const name = isFunction(node) || isClass(node) ? nameOf(node) : undefined;
    const isPassedOn = !this.isDeclared(node) || this.isExported(site) || direct.length < references.length;
    const names = isPassedOn ? new Set([name, ...module.exportedNames(node, name)]) : [];
    const byName = [...names].flatMap((alias) => this.#calls(this).byName.get(alias ?? "") ?? []);
    return [...new Map([...direct, ...byName].map((call) => [call.node, call])).values()];
  }

  /** Whether a function or class has a variable of its own, unlike a method or a callback. */
  isDeclared(node: Node): boolean {
    return node.type.endsWith("Declaration") || consumerOf(node)?.type === "VariableDeclarator";
  }

  isExported({ module, node }: Site): boolean {
    const holder = consumerOf(node);
    const id = holder?.type === "VariableDeclarator" ? holder.id : "id" in node && node.id;
    return !enclosing(node, isFunction) && module.exportedNames(node, id ? lastName(id) : undefined).length > 0;
  }

  /** Calls of a loop's variable or a computed member, which may be any function that is passed around. */
  get indirectCalls(): readonly Site[] {
    return this.#calls(this).indirect;
  }

  /** Every call and `new` whose callee has a name that matches. */
  callsNamed(pattern: RegExp): Site[] {
    return [...this.#calls(this).all].flatMap(([name, calls]) => (pattern.test(name) ? calls : []));
  }

  get classes(): Site[] {
    return this.modules.flatMap((module) => module.scopes.nodes.filter(isClass).map((node) => ({ module, node })));
  }

  /** Whether some file is imported by a name that is only known at run time. */
  get hasComputedImports(): boolean {
    const sourceOf = (node: Node) =>
      node.type === "ImportExpression"
        ? node.source
        : node.type === "CallExpression" && lastName(node.callee) === "require" && node.arguments[0];
    return this.modules.some(({ scopes }) =>
      scopes.nodes.map(sourceOf).some((source) => source && source.type !== "Literal"),
    );
  }

  isImported(module: Module): boolean {
    return this.#importedModules(this).has(module);
  }

  readonly #importedModules = memoize(
    (_: Usage) =>
      new Set(this.modules.flatMap((module) => module.imports.map(({ from }) => this.#resolve(from, module)))),
  );

  readonly #calls = memoize((_: Usage) => {
    const calls = { all: new Map<string, Site[]>(), byName: new Map<string, Site[]>(), indirect: [] as Site[] };
    for (const module of this.modules) {
      for (const node of module.scopes.nodes) {
        if (node.type !== "CallExpression" && node.type !== "NewExpression") continue;
        const [site, callee, name] = [{ module, node }, unwrap(node.callee), calleeName(node, module)];
        const binding = callee.type === "Identifier" ? module.scopes.binding(callee.name, callee) : undefined;
        const declaration = binding?.id.parent;
        if (name !== undefined) append(calls.all, name, site);
        if (binding ? isLoop(binding.scope) : name === undefined && callee.type === "MemberExpression")
          calls.indirect.push(site);
        // A name that the file declares as a function is that function, and no other.
        const isOwn =
          declaration &&
          (isFunction(declaration) || isClass(declaration) || ("init" in declaration && isFunction(declaration.init)));
        if (name !== undefined && !isOwn) append(calls.byName, name, site);
      }
    }
    return calls;
  });

  /** For each exported declaration, the imports of it, and of a namespace that holds it. */
  readonly #imports = memoize((_: Usage) => {
    const imports = new Map<Node, (Site & { isNamespace: boolean })[]>();
    for (const module of this.modules) {
      for (const { id } of module.scopes.bindingsIn(module.program)) {
        const imported = id.parent && importedBy(id.parent);
        const declared = imported ? this.#declarations(imported, module, new Set()) : [];
        for (const { node, isNamespace } of declared) append(imports, node, { module, node: id, isNamespace });
      }
    }
    return imports;
  });

  #declarations({ from, name }: Imported, importer: Module, seen: Set<string>): { node: Node; isNamespace: boolean }[] {
    const module = this.#resolve(from, importer);
    if (!(module instanceof Module) || seen.size > 500 || seen.has(`${module.file.path}#${name}`)) return [];
    seen.add(`${module.file.path}#${name}`);
    const direct = module.exports.get(name);
    const found = (name === "*" ? [...module.exports.values()] : direct ? [direct] : []).flatMap((entry) => {
      if ("from" in entry) return this.#declarations(entry, module, seen);
      const id = module.scopes.binding(keyName(entry.local) ?? "", module.program)?.id;
      const imported = id?.parent && importedBy(id.parent);
      return imported
        ? this.#declarations(imported, module, seen)
        : [{ node: id ?? unwrap(entry.local), isNamespace: false }];
    });
    const passedOn = direct
      ? []
      : module.stars.flatMap((star) => this.#declarations({ from: star, name }, module, seen));
    return [...found, ...passedOn].map(({ node, isNamespace }) => ({ node, isNamespace: isNamespace || name === "*" }));
  }

  /** Of a namespace, only uses of the whole count: `space.name(…)` is found by its name. */
  #usesOf(id: Node, module: Module, isNamespace = false): Site[] {
    const binding = module.scopes.binding(lastName(id) ?? "", id.parent?.parent ?? id);
    const isMember = ({ parent }: Node) => parent?.type === "MemberExpression" && !parent.computed && callOf(parent);
    const uses = binding ? module.scopes.referencesTo(binding) : [];
    return uses.filter((use) => !isNamespace || !isMember(use)).map((node) => ({ module, node }));
  }
}
