import type { SourceFile, Workspace } from "../../workspace/index.js";
import { constant, type Machine, TOOL_WORDS, type Value } from "../evaluate/index.js";
import { type Finding, tooMuchCode, unreadFinding } from "../findings.js";
import { parsePython, tokensOf } from "../syntax/index.js";
import type { Run } from "./runs.js";

const DECLARES_ON_IMPORT = /^@(\w+\.)*(function_)?tool\b/m;

/** What keeps a source from being read in full: its syntax, its size, or an import of tools from outside the sources. */
export function fileFindings(
  workspace: Workspace,
  { modules }: Machine,
  file: SourceFile,
  runs: readonly Run[],
  isSource: (file: SourceFile) => boolean,
): Finding[] {
  const { error, statements } = parsePython(file);
  if (error) return [{ ...error, severity: TOOL_WORDS.test(file.text) ? "error" : "warning" }];
  const whole = { file, start: 0, end: file.text.length + 1 };
  const abandoned = runs.find((run) => run.file === file && run.trace.abandoned)?.trace.abandoned;
  const findings = abandoned ? [tooMuchCode(abandoned, constant(tokensOf(whole).text, whole))] : [];
  // A server often gets its tools by importing their modules, which are only read if they are sources too.
  for (const statement of statements.filter((one) => one.kind === "import")) {
    for (const path of modules.filesOf(statement)) {
      const imported = workspace.isExcluded(path) || workspace.sourceOf(path) ? undefined : workspace.load(path);
      if (!imported || isSource(imported) || !DECLARES_ON_IMPORT.test(imported.text)) continue;
      findings.push(notASource(imported, { kind: "module", name: "", path, file: path, at: statement }));
    }
  }
  return findings;
}

function notASource({ name }: SourceFile, module: Value): Finding {
  const fix = "To read them, give its folder as the input, or list it under `sources`.";
  const unread = { at: module.at, reason: `${name} declares tools, and is not a source`, values: [module] };
  return unreadFinding(
    "skipped-entry",
    `The tools of ${name} are left out: it is imported, but is not a source.`,
    unread,
    { fix, severity: "note" },
  );
}
