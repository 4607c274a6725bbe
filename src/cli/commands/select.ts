import type { Command } from "commander";
import { type SelectToolsOptions, select } from "../../commands/index.js";
import { formatNumber, plural } from "../../core/model/index.js";
import { escapeTerminal, selectionText } from "../../report/index.js";
import { failWithErrors, printDiagnostics } from "../inputs.js";
import { wholeNumber, withExamples } from "../options.js";
import { paint, paintMessage, print, printJson, tell } from "../output.js";
import { type FlagsOf, withOptions } from "../run.js";
import { withSelectionFlags } from "../selection-flags.js";

export function define(command: Command): void {
  withExamples(
    command,
    'toolreg select "Find the failing job, then open an issue" --explain',
    'toolreg select "Book a room" --from tools.json --max-tokens 800 --format json',
  )
    .description("Pick the few tools that are worth sending for a goal.")
    .argument("<goal...>", "what the user wants, in their own words")
    .option("--max-tools <count>", "the most tools, with dependencies (default: 5 and the core tools)", wholeNumber(1))
    .option("--max-tokens <count>", "the most that their definitions may cost", wholeNumber(1))
    .option("--explain", "show how the goal was read, and why each tool is there");
  withSelectionFlags(command).action(run);
}

async function run(words: string[], flags: FlagsOf<SelectToolsOptions> & { explain?: boolean }): Promise<void> {
  const result = await withOptions(flags, (options) => select(words.join(" "), options));
  const { selection, candidates = 0, diagnostics } = result;
  if (!selection) {
    if (flags.format === "json") printJson({ ok: false, diagnostics });
    return failWithErrors(result);
  }
  printDiagnostics({ diagnostics });
  if (flags.format === "json") return printJson(selection);
  print(selectionText(selection, paint, flags.explain));
  for (const note of selection.notes) tell(escapeTerminal(note));
  const share = `${formatNumber(selection.tools.length)} of ${plural(candidates, "tool")}`;
  tell(paintMessage.dim(`${share}, ${plural(selection.tokens, "token")}.`));
}
