import { resolve } from "node:path";
import { append, type Diagnostic, ToolregError } from "../../core/model/index.js";
import { disk } from "../../host/files/index.js";
import { writeAtomically } from "../../host/store/index.js";
import { openInput } from "../../pipeline/index.js";
import { readGoals } from "../goals.js";

/** A file of cases for `eval`. It is only ever added to. */
export class CasesFile {
  /** The goals of the cases that it had, by tool. */
  readonly goals = new Map<string, string[]>();
  diagnostics: Diagnostic[] = [];
  readonly #path: string;
  readonly #added: string[] = [];
  #text = "";

  private constructor(path: string) {
    this.#path = path;
  }

  static async open(name: string, cwd: string): Promise<CasesFile> {
    const cases = new CasesFile(resolve(cwd, name));
    const stats = disk.stat(cases.#path);
    if (name === "-" || stats?.isDirectory)
      throw new ToolregError("--cases takes a file.", "Name one, such as cases.jsonl.");
    if (!stats) return cases;
    const { file } = await openInput(cases.#path, cwd);
    if (file?.text.trim() === "") return cases;
    const { goals, diagnostics } = await readGoals(cases.#path, cwd);
    for (const { goal, tools } of goals) for (const id of tools) append(cases.goals, id, goal);
    cases.diagnostics = diagnostics.filter(({ severity }) => severity === "error");
    cases.#text = file?.text.replace(/[^\n]$/, "$&\n") ?? "";
    return cases;
  }

  add(id: string, goals: readonly string[]): void {
    for (const goal of goals) this.#added.push(`${JSON.stringify({ goal, tools: [id], model_written: true })}\n`);
  }

  save(): void {
    if (this.#added.length > 0) writeAtomically(this.#path, this.#text + this.#added.join(""));
  }
}
