import type { Node } from "oxc-parser";
import { importedBy, Module, type ModuleGraph, type Site } from "../modules/index.js";
import { keyName } from "../syntax/index.js";
import { type Unknown, unknown } from "../values/index.js";

/** What a type's name stands for: its declarations (interfaces merge), a whole module, or something of a package. */
export type Named = { module: Module; declarations: Node[] } | { namespace: Module } | { package: string } | Unknown;

/** Looks up `A` or `A.B` through imports, re-exports and namespaces. Nothing for a global. */
export function findType(name: Node, site: Site, graph: ModuleGraph): Named | undefined {
  return new Lookup(graph, site).find(name);
}

/** `import("./types").Name`. */
export function findImportedType(from: string, name: Node | null, site: Site, graph: ModuleGraph): Named | undefined {
  const lookup = new Lookup(graph, site);
  return lookup.inside(lookup.imported(from, "*", site.module), name ? pathOf(name) : ["default"]);
}

function pathOf(name: Node): string[] {
  const path: string[] = [];
  let left = name;
  for (
    ;
    left.type === "TSQualifiedName" || left.type === "MemberExpression";
    left = "left" in left ? left.left : left.object
  ) {
    path.unshift(keyName("right" in left ? left.right : left.property) ?? "");
  }
  return [keyName(left) ?? "", ...path];
}

const MAX_HOPS = 100;

class Lookup {
  readonly #graph: ModuleGraph;
  readonly #site: Site;
  readonly #seen = new Set<string>();
  #hops = 0;

  constructor(graph: ModuleGraph, site: Site) {
    this.#graph = graph;
    this.#site = site;
  }

  find(name: Node): Named | undefined {
    const [first = "", ...rest] = pathOf(name);
    return this.inside(this.#local(first, name, this.#site.module), rest);
  }

  inside(outer: Named | undefined, path: string[]): Named | undefined {
    return path.reduce((found, name) => found && this.#member(found, name), outer);
  }

  imported(from: string, name: string, importer: Module): Named {
    if (++this.#hops > MAX_HOPS) return unknown(this.#site, "is passed on through too many files");
    const module = this.#graph.imported(from, importer);
    if (!module) return { package: from };
    if (!(module instanceof Module)) return unknown(this.#site, `comes from ${module.file}, which cannot be parsed`);
    return name === "*" ? { namespace: module } : this.#member({ namespace: module }, name);
  }

  #member(outer: Named, name: string): Named {
    if ("namespace" in outer) {
      const { namespace } = outer;
      return this.#exported(namespace, name) ?? unknown(this.#site, `is not exported by ${namespace.file.name}`);
    }
    if (!("declarations" in outer)) return outer;
    const { module } = outer;
    const declarations = outer.declarations.flatMap((node): Node[] => {
      if (node.type === "TSEnumDeclaration") return node.body.members.filter(({ id }) => keyName(id) === name);
      return node.type === "TSModuleDeclaration" && node.body ? module.scopes.typeDeclarations(name, node.body) : [];
    });
    return declarations.length > 0 ? { module, declarations } : unknown(this.#site, "is not declared");
  }

  #local(name: string, at: Node, module: Module): Named | undefined {
    const declarations = module.scopes.typeDeclarations(name, at);
    const imported = declarations[0] && importedBy(declarations[0]);
    if (imported) return this.imported(imported.from, imported.name, module);
    return declarations.length > 0 ? { module, declarations } : undefined;
  }

  #exported(start: Module, name: string): Named | undefined {
    const modules = new Set([start]);
    for (const module of modules) {
      const key = `${module.file.path}\0${name}`;
      if (this.#seen.has(key)) continue;
      this.#seen.add(key);
      const entry = module.exports.get(name);
      if (entry && "from" in entry) return this.imported(entry.from, entry.name, module);
      // A type from a JSDoc `@typedef` needs no `export`.
      const local = this.#local((entry && keyName(entry.local)) ?? name, module.program, module);
      if (local && (entry || /\.[cm]?jsx?$/.test(module.file.path))) return local;
      for (const from of module.stars) {
        const next = this.#graph.imported(from, module);
        if (next instanceof Module) modules.add(next);
      }
    }
    return undefined;
  }
}
