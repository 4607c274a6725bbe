import { type Command, InvalidArgumentError, Option } from "commander";
import { didYouMean } from "../core/model/index.js";

/** The first format is the default. */
export function formatOption(...formats: [string, ...string[]]): Option {
  return new Option("--format <format>", "how to print the result").choices(formats).default(formats[0]);
}

export function fromOption(): Option {
  return new Option("--from <input>", "where the tools come from (default: the built manifest)");
}

export function catalogOption(): Option {
  return new Option("--from <catalog>", "the catalog that declares the servers (default: the one here)");
}

export function withExamples(command: Command, ...examples: string[]): Command {
  const lines = examples.map((example) => `  $ ${example}`).join("\n");
  return command.addHelpText("after", `\n${examples.length > 1 ? "Examples" : "Example"}:\n${lines}`);
}

export function wholeNumber(least: number): (text: string) => number {
  return (text) => {
    if (!/^\d+$/.test(text) || Number(text) < least)
      throw new InvalidArgumentError(`Give a whole number from ${least} up.`);
    return Number(text);
  };
}

/** Takes `--flag a,b` as well as `--flag a --flag b`. */
export function commaList(text: string, earlier: string[] = []): string[] {
  const items = text.split(",").map((item) => item.trim());
  return [...earlier, ...items.filter(Boolean)];
}

export function commaListOf<T extends string>(choices: readonly T[]): (text: string, earlier?: T[]) => T[] {
  return (text, earlier) => {
    const items = commaList(text, earlier);
    const unknown = items.length === 0 ? "" : items.find((item) => !choices.includes(item as T));
    if (unknown === undefined) return [...new Set(items as T[])];
    throw new InvalidArgumentError(didYouMean(unknown, choices) ?? `Choose from ${choices.join(", ")}.`);
  };
}

function keyValuePairs(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const pairs = commaList(text).map((pair) => {
    const equals = pair.indexOf("=");
    if (equals < 1) throw new InvalidArgumentError("Write it as key=value.");
    return [pair.slice(0, equals), pair.slice(equals + 1)];
  });
  return { ...earlier, ...Object.fromEntries(pairs) };
}

export function withFilterFlags(command: Command): Command {
  return command
    .optionsGroup("Filter:")
    .option("--profile <name>", "only the tools of this profile")
    .option("--tools <globs>", "choose tools by id", commaList)
    .option("--groups <ids>", "choose tools by group", commaList)
    .option("--categories <ids>", "choose tools by category", commaList)
    .option("--tags <tags>", "choose tools by tag", commaList)
    .option("--metadata <key=value>", "choose tools by metadata", keyValuePairs)
    .option("--exclude <globs>", "leave these out, and what needs them", commaList)
    .option("--context <key=value>", "leave out tools whose `when` says otherwise", keyValuePairs)
    .option("--read-only", "leave out tools that are not marked read-only")
    .optionsGroup("Options:");
}

export function dollars(text: string): number {
  if (!/^\$?(\d+\.?\d*|\.\d+)$/.test(text)) throw new InvalidArgumentError("Give a number of dollars, such as 2.5.");
  return Number(text.replace("$", ""));
}
