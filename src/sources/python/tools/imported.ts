import { type Diagnostic, diagnostic } from "../../../core/model/index.js";
import type { SourceFile, Workspace } from "../../workspace/index.js";
import type { Modules } from "../evaluate/index.js";
import { placeOf, type Statement } from "../syntax/index.js";

const DECLARES_ON_IMPORT = /^@(\w+\.)*(function_)?tool\b/m;

/** A server often gets its tools by importing their modules, which are only read if they are sources too. */
export function unreadImports(
  workspace: Workspace,
  modules: Modules,
  statements: readonly Statement[],
  sources: ReadonlySet<SourceFile>,
): Diagnostic[] {
  return statements.flatMap((statement) => {
    if (statement.kind !== "import") return [];
    const { from, names } = statement;
    const inside = (name: string) => (from === undefined ? name : `${from}${from.endsWith(".") ? "" : "."}${name}`);
    return [...(from === undefined ? [] : [from]), ...names.map(({ name }) => inside(name))].flatMap((name) => {
      const module = modules.import(name, statement);
      const file = module.kind === "module" && module.file !== undefined ? workspace.load(module.file) : undefined;
      if (!file || sources.has(file) || workspace.isExcluded(file.path) || !DECLARES_ON_IMPORT.test(file.text))
        return [];
      return diagnostic(
        "skipped-entry",
        `The tools of ${file.name} are left out: it is imported, but is not a source.`,
        {
          ...placeOf(statement),
          severity: "note",
          fix: "To read them, give its folder as the input, or list it under `sources`.",
        },
      );
    });
  });
}
