import type { Comment, Node, Program } from "oxc-parser";
import { append, oneLine, type Place } from "../../../core/model/index.js";
import type { SourceFile } from "../../workspace/index.js";
import { type Doc, indexDocs, keyName, lastName, type Parsed, Scopes, targetsOf } from "../syntax/index.js";

/** A node of some file. */
export interface Site {
  module: Module;
  node: Node;
}

/** A name (`*` for all) of another module. */
export interface Imported {
  from: string;
  name: string;
}

/** What an exported name stands for: a local name or expression, or an import. */
export type Export = ({ local: Node } | Imported) & { isType?: boolean };

/** One parsed file. */
export class Module {
  readonly file: SourceFile;
  readonly program: Program;
  readonly scopes: Scopes;
  readonly comments: readonly Comment[];
  readonly docs: Map<number, Doc[]>;
  readonly exports = new Map<string, Export>();
  /** The specifiers of `export * from`. */
  readonly stars: string[] = [];
  #exportedNames: Map<string | Node, string[]> | undefined;

  constructor(file: SourceFile, { program, comments }: Parsed) {
    this.file = file;
    this.program = program;
    this.scopes = new Scopes(program);
    this.comments = comments;
    this.docs = indexDocs(comments, file.text);
    for (const statement of program.body) this.#noteExports(statement);
  }

  /** The names under which a top-level declaration is exported. */
  exportedNames(declaration: Node, name: string | undefined): string[] {
    if (!this.#exportedNames) {
      this.#exportedNames = new Map();
      for (const [alias, entry] of this.exports) {
        if ("local" in entry) append(this.#exportedNames, lastName(entry.local) ?? entry.local, alias);
      }
    }
    return this.#exportedNames.get(name ?? declaration) ?? [];
  }

  /** The modules whose code this one loads; `isPassedOn` if it exports theirs as its own. */
  get imports(): { from: string; isPassedOn: boolean }[] {
    return this.scopes.nodes.flatMap((node) => {
      const isRequire = node.type === "CallExpression" && lastName(node.callee) === "require";
      const source = isRequire ? node.arguments[0] : "source" in node ? node.source : undefined;
      const isTypeOnly =
        node.type === "TSImportType" || (node.type === "ImportDeclaration" && node.importKind === "type");
      if (source?.type !== "Literal" || typeof source.value !== "string" || isTypeOnly) return [];
      return [{ from: source.value, isPassedOn: node.type.startsWith("Export") }];
    });
  }

  /** The comment written straight before `node`, or after its decorators. */
  docOf(node: Node): Doc | undefined {
    const exported = node.parent?.type.startsWith("Export") ? node.parent : node;
    const key = node.type === "MethodDefinition" || node.type === "PropertyDefinition" ? node.key : node;
    return (this.docs.get(exported.start) ?? this.docs.get(key.start))?.at(-1);
  }

  #noteExports(statement: Node): void {
    if (statement.type === "ExportDefaultDeclaration") {
      const { declaration } = statement;
      this.exports.set("default", { local: ("id" in declaration && declaration.id) || declaration });
    } else if (statement.type === "ExportAllDeclaration") {
      const from = statement.source.value;
      if (statement.exported) this.exports.set(keyName(statement.exported) ?? "", { from, name: "*" });
      else this.stars.push(from);
    } else if (statement.type === "ExportNamedDeclaration") {
      const { declaration, source, specifiers } = statement;
      for (const { local, exported, exportKind } of specifiers) {
        this.exports.set(keyName(exported) ?? "", {
          ...(source ? { from: source.value, name: keyName(local) ?? "" } : { local }),
          isType: [exportKind, statement.exportKind].includes("type"),
        });
      }
      if (!declaration) return;
      const declared = declaration.type === "VariableDeclaration" ? declaration.declarations : [declaration];
      for (const local of declared.flatMap(({ id }) => (id ? targetsOf(id) : []))) {
        // A type may share its name with a value.
        const name = keyName(local) ?? "";
        this.exports.set(name, { local, isType: !this.scopes.binding(name, statement) });
      }
    }
  }
}

/** What an import specifier refers to. */
export function importedBy(node: Node): Imported | undefined {
  if (node.parent?.type !== "ImportDeclaration") return undefined;
  const from = node.parent.source.value;
  if (node.type === "ImportSpecifier") return { from, name: keyName(node.imported) ?? "" };
  return { from, name: node.type === "ImportDefaultSpecifier" ? "default" : "*" };
}

/** A stretch of a comment. */
export function textSite(module: Module, start: number, end: number): Site {
  return { module, node: { type: "EmptyStatement", start, end } };
}

export function placeOf({ module, node }: Site): Place {
  return module.file.placeAt(node.start);
}

/** The code at a site, short enough for a message. */
export function quote({ module, node }: Site): string {
  const code = oneLine(module.file.text.slice(node.start, Math.min(node.end, node.start + 400))).replaceAll("`", "'");
  return `\`${code.length > 60 ? `${code.slice(0, 59).toWellFormed()}…` : code}\``;
}
