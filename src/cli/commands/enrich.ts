import type { Command } from "commander";
import type { EnrichOptions, EnrichResult } from "../../commands/index.js";
import { groupBy, listWords, plural, ToolregError } from "../../core/model/index.js";
import { openInput } from "../../pipeline/index.js";
import { escapeTerminal } from "../../report/index.js";
import { failWithErrors } from "../inputs.js";
import { withInterruption } from "../interruption.js";
import { withModelFlags } from "../model-flags.js";
import { formatOption, wholeNumber, withExamples, withFilterFlags } from "../options.js";
import { EXIT_FINDINGS, printJson, printVerbatim, tell } from "../output.js";
import { type FlagsOf, withOptions } from "../run.js";

type Flags = FlagsOf<EnrichOptions> & { fromReply?: string; timeout?: number };

const MOST_NAMED = 5;

export function define(command: Command): void {
  withExamples(
    command,
    "toolreg enrich --model gpt-5-mini --cases cases.jsonl",
    "toolreg enrich --print-prompt > prompt.txt",
    "toolreg enrich --from-reply reply.txt",
  )
    .description("Have a model write everyday requests for each new or changed tool, so that selection finds it.")
    .option("--from <catalog>", "the catalog (default: the one here)")
    .option("--cases <file>", "also draft separate cases for eval, and add them to this file")
    .option("--force", "also ask about the tools that have not changed")
    .option("--batch-size <count>", "tools in one prompt (default: 10, or 50 with --print-prompt)", wholeNumber(1))
    .addOption(formatOption("text", "json"));
  withModelFlags(command, "the model to ask")
    .option("--concurrency <count>", "requests at a time (default: 4)", wholeNumber(1))
    .optionsGroup("Without an API key:")
    .option("--print-prompt", "print a prompt to paste into any chat")
    .option("--from-reply <file>", "read the chat's reply from this file, or -");
  withFilterFlags(command).action(run);
}

async function run(flags: Flags): Promise<void> {
  const { enrich } = await import("../../commands/enrich/index.js");
  const reply = flags.fromReply === undefined ? undefined : await readReply(flags.fromReply);
  const result = await withOptions(flags, (options) =>
    withInterruption((signal) => enrich({ ...options, reply, timeoutSeconds: flags.timeout, signal })),
  );
  if (!result.ok) process.exitCode = EXIT_FINDINGS;
  if (flags.format === "json") return printJson(result);
  if (result.file === undefined) return failWithErrors(result);
  if (result.prompt !== undefined) printVerbatim(result.prompt);
  for (const line of summaryOf(result, flags)) if (line) tell(escapeTerminal(line));
}

async function readReply(input: string): Promise<string> {
  const { file, workspace, path } = await openInput(input, process.cwd());
  if (file && (input === "-" || (workspace.isFile(path) && workspace.isFile(input)))) return file.text;
  const [problem] = workspace.diagnostics;
  throw new ToolregError(problem?.message ?? `${input} is no file.`, problem?.fix ?? "Save the reply as text.");
}

function summaryOf(result: EnrichResult, flags: Flags): (string | false)[] {
  const { file, listed, written, removed, failed, unchanged, remaining, prompt } = result;
  const left = plural(remaining.length, "more tool");
  if (prompt !== undefined) {
    const next = `toolreg enrich --from-reply FILE${flags.cases === undefined ? "" : ` --cases ${flags.cases}`}`;
    return [
      `Paste this into a chat, save the reply, and run \`${next}${flags.force ? " --force" : ""}\`.`,
      remaining.length > 0 && `Then print the next prompt, for ${left}.`,
    ];
  }
  const wrote = (key: "goals" | "cases", noun: string, where?: string) => {
    const lists = written.map((one) => one[key]).filter((list) => list.length > 0);
    return (
      lists.length > 0 && `Wrote ${plural(lists.flat().length, noun)} for ${plural(lists.length, "tool")} to ${where}.`
    );
  };
  const namesOf = (some: typeof failed) =>
    listWords(
      some.map(({ tool }) => tool),
      MOST_NAMED,
    );
  return [
    wrote("goals", "goal", file),
    wrote("cases", "case", flags.cases),
    listed && `Added ${file} to the catalog's sources.`,
    removed.length > 0 && `Removed the goals of ${listWords(removed, MOST_NAMED)}, which the catalog no longer has.`,
    unchanged > 0 && `${plural(unchanged, "tool is", "tools are")} up to date.`,
    written.length + failed.length + unchanged + remaining.length === 0 && "There is no tool to write goals for.",
    ...[...groupBy(failed, ({ reason }) => reason)].map(([reason, some]) => `Nothing for ${namesOf(some)}. ${reason}`),
    failed.length > 0 && "Those tools keep what they had, and the next run asks about them again.",
    remaining.length > 0 && `The reply leaves ${left}. Run \`toolreg enrich --print-prompt\` for the next prompt.`,
    written.length > 0 && "Review what the model wrote, and run `toolreg build`.",
  ];
}
