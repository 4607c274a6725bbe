import { join, resolve } from "node:path";
import type { Command } from "commander";
import { type ReportOptions, report } from "../../commands/index.js";
import { plural, ToolregError } from "../../core/model/index.js";
import { disk } from "../../host/files/index.js";
import { writeAtomically } from "../../host/store/index.js";
import { escapeTerminal } from "../../report/index.js";
import { failWithErrors, printDiagnostics } from "../inputs.js";
import { formatOption, fromOption, withExamples } from "../options.js";
import { printJson, printVerbatim, tell } from "../output.js";
import { type FlagsOf, withOptions } from "../run.js";

const DEFAULT_NAME = "toolreg-report";

type Flags = FlagsOf<ReportOptions, "html" | "json"> & { from?: string; out?: string };

export function define(command: Command): void {
  withExamples(
    command,
    "toolreg report --history history.jsonl --eval results.json",
    "toolreg report --from tools.json --out tools.html",
  )
    .description("Write one offline HTML page: what the tools cost, what to edit, what changed, and the catalog.")
    .addOption(fromOption())
    .option("-o, --out <file>", `where to write, or - for standard output (default: ${DEFAULT_NAME}.html; - for json)`)
    .option("--history <file>", "add usage figures from this JSON Lines file of past goals and their tools")
    .option("--eval <file>", "add the results that `eval --model --format json` printed")
    .addOption(formatOption("html", "json"))
    .action(run);
}

async function run(flags: Flags): Promise<void> {
  const { from, format } = flags;
  const file = outputFile(flags);
  const result = await withOptions(flags, (options) => report(from, options));
  if (result.report === undefined || result.html === undefined) {
    failWithErrors(result);
    if (format === "json") printJson({ ok: false, diagnostics: result.diagnostics });
    return;
  }
  printDiagnostics(result);
  const text = format === "json" ? `${JSON.stringify(result.report, null, 2)}\n` : result.html;
  if (file === undefined) return printVerbatim(text);
  writeAtomically(file, text);
  tell(escapeTerminal(`Wrote the report on ${plural(result.report.tools.length, "tool")} to ${file}.`));
}

/** Nothing for standard output. */
function outputFile({ out, format, from, history, eval: results }: Flags): string | undefined {
  const name = `${DEFAULT_NAME}.${format}`;
  if (out === undefined) return format === "html" ? name : undefined;
  if (out === "-") return undefined;
  if (out === "" || /[\\/]$/.test(out) || disk.stat(out)?.isDirectory) return join(out, name);
  const isInput = [from, history, results].some((input) => input !== undefined && resolve(input) === resolve(out));
  // An earlier report is replaced, but a slip must not cost anyone a catalog or a source file.
  const isForeign = disk.stat(out)?.size && !(format === "html" ? /\.html?$/i : /\.json$/i).test(out);
  if (isInput || isForeign) {
    throw new ToolregError(`The report would replace ${out}.`, `Name another file with --out, such as ${name}.`);
  }
  return out;
}
