import { join, resolve } from "node:path";
import type { Catalog, Declaration } from "../core/model/index.js";
import { diagnostic, didYouMean, listWords } from "../core/model/index.js";
import { PYTHON_ENDINGS, SCRIPT_ENDINGS, type Workspace } from "./workspace/index.js";

const ENDINGS = [...PYTHON_ENDINGS, "/__init__.py", ...SCRIPT_ENDINGS, "/index.ts", "/index.js"];

/** With `build.module_roots`, looks up each tool's `module` and `class` on disk. Nothing is imported or run. */
export function checkModules(catalog: Catalog, workspace: Workspace): void {
  const names = catalog.header.build?.module_roots ?? [];
  const roots = names.map((name) => resolve(workspace.root, name));
  const missing = roots.findIndex((root) => !workspace.tree.stat(root)?.isDirectory);
  if (missing >= 0) {
    const place = catalog.locate(["build", "module_roots", missing]);
    const fix = "Paths are relative to the catalog.";
    workspace.report(
      diagnostic("missing-module", `The module root "${names[missing]}" is not a folder.`, { ...place, fix }),
    );
  } else if (roots.length > 0) {
    const namesIn = new Map<string, Set<string> | undefined>();
    for (const declaration of [...catalog.own, ...catalog.imported])
      checkTool(declaration, roots, names, namesIn, workspace);
  }
}

function checkTool(
  { id, fields, locate }: Declaration,
  roots: string[],
  rootNames: string[],
  namesIn: Map<string, Set<string> | undefined>,
  workspace: Workspace,
): void {
  const { module, class: className } = fields.binding ?? {};
  if (typeof module !== "string") return;
  const path = candidates(module, roots, workspace.root).find((candidate) => workspace.isFile(candidate));
  if (path === undefined) {
    const message = `The module "${module}" of "${id}" is not under ${listWords(rootNames, 5, "or")}.`;
    const fix = similarModule(module, roots, workspace) ?? "Correct it, or add its folder to `build.module_roots`.";
    workspace.report(diagnostic("missing-module", message, { ...locate(["binding", "module"]), tool: id, fix }));
    return;
  }
  if (typeof className !== "string") return;
  if (!namesIn.has(path)) namesIn.set(path, boundNames(workspace.load(path)?.text ?? ""));
  const names = namesIn.get(path);
  if (!names || names.has(className)) return;
  const fix = didYouMean(className, names) ?? "Correct the class, or name the module that defines it.";
  const message = `The class "${className}" of "${id}" is not in ${workspace.nameOf(path)}.`;
  workspace.report(diagnostic("missing-class", message, { ...locate(["binding", "class"]), tool: id, fix }));
}

/** A module is a dotted name or a path, with or without its ending. Source readers give paths from the catalog. */
function candidates(module: string, roots: string[], catalogFolder: string): string[] {
  const stems = new Set([module.replaceAll(".", "/"), module, module.replace(/\.[cm]?js$/, "")]);
  const paths = [...stems].flatMap((stem) => ["", ...ENDINGS].map((ending) => stem + ending));
  return [...roots.flatMap((root) => paths.map((path) => join(root, path))), join(catalogFolder, module)];
}

function similarModule(module: string, roots: string[], { tree }: Workspace): string | undefined {
  const parents = module.split(".").slice(0, -1);
  const folders = roots.map((root) => join(root, ...parents)).filter((folder) => tree.stat(folder)?.isDirectory);
  const siblings = folders.flatMap((folder) => tree.list(folder).sort());
  return didYouMean(
    module,
    siblings.map((name) => [...parents, name.replace(/\.\w+$/, "")].join(".")),
  );
}

const NAME = String.raw`[\p{ID_Start}_$][\p{ID_Continue}$]*`;
const DEFINITION = new RegExp(
  String.raw`^[ \t]*(?:(?:export|default|abstract|async)\s+)*(?:class|def|function|const|let|var)\s+(${NAME})|^(?:(?:module\.)?exports\.)?(${NAME})\s*(?::[^=\n]+)?=`,
  "gmu",
);
const IMPORT_LIST = /^[ \t]*(?:from\s+\S+\s+import\s+(\([^()]*\)|.*)|(?:export|module\.exports\s*=)\s*(\{[^{}]*\}))/gm;

/** The names that a module defines or passes on; nothing when a star import makes that unknowable. */
function boundNames(source: string): Set<string> | undefined {
  const code = source.replace(/"""[\s\S]*?"""|'''[\s\S]*?'''|^[ \t]*\/\*[\s\S]*?\*\//gm, "");
  if (/^[ \t]*(from\s+\S+\s+import|export)\s+\*/m.test(code)) return undefined;
  const defined = [...code.matchAll(DEFINITION)].map((match) => match[1] ?? match[2] ?? "");
  const passedOn = [...code.matchAll(IMPORT_LIST)].flatMap((match) =>
    (match[1] ?? match[2] ?? "").split(/[\s,(){}:]+/),
  );
  return new Set([...defined, ...passedOn]);
}
