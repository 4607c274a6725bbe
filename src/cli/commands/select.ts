import type { Command } from "commander";
import { loadAids } from "../../commands/index.js";
import { filterTools, formatNumber, plural, profileOf } from "../../core/model/index.js";
import { Selector } from "../../core/select/index.js";
import { escapeTerminal, selectionText } from "../../report/index.js";
import { manifestOrExplain, printDiagnostics } from "../inputs.js";
import { filterFromFlags, wholeNumber, withExamples } from "../options.js";
import { paint, paintMessage, print, printJson, tell, withProgress } from "../output.js";
import { aidsFromFlags, type SelectionFlags, withSelectionFlags } from "../selection-flags.js";
import { loadTools } from "../tools.js";

interface Flags extends SelectionFlags {
  maxTools?: number;
  maxTokens?: number;
  explain?: boolean;
}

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

async function run(words: string[], flags: Flags): Promise<void> {
  const compilation = await loadTools(flags);
  const manifest = manifestOrExplain(compilation);
  if (!manifest) {
    if (flags.format === "json") printJson({ ok: false, diagnostics: compilation.diagnostics });
    return;
  }
  const { tools } = filterTools(manifest, profileOf(manifest, flags.profile));
  const options = { maxTools: flags.maxTools, maxTokens: flags.maxTokens, ...filterFromFlags(flags) };
  const selection = await withProgress(async (onProgress) => {
    const { diagnostics, ...aids } = await loadAids({ ...aidsFromFlags(flags), onProgress });
    printDiagnostics({ diagnostics });
    return new Selector(manifest, tools, aids).select(words.join(" "), options);
  });

  if (flags.format === "json") return printJson(selection);
  print(selectionText(selection, paint, flags.explain));
  for (const note of selection.notes) tell(escapeTerminal(note));
  const share = `${formatNumber(selection.tools.length)} of ${plural(tools.length, "tool")}`;
  tell(paintMessage.dim(`${share}, ${plural(selection.tokens, "token")}.`));
}
