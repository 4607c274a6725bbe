import { type Command, Option } from "commander";
import type { AidOptions } from "../commands/index.js";
import { type FilterFlags, formatOption, fromOption, withFilterFlags } from "./options.js";

/** What `select` and `eval` have in common. */
export interface SelectionFlags extends FilterFlags {
  from?: string;
  history?: string;
  semantic?: boolean;
  embeddingModel?: string;
  format: "text" | "json";
}

export function withSelectionFlags(command: Command): Command {
  const model = new Option("--embedding-model <name>", "a model's name or folder (default: Xenova/all-MiniLM-L6-v2)");
  command
    .addOption(fromOption())
    .option("--history <file>", "learn from this JSON Lines file of past goals and their tools")
    .option("--semantic", "also match by meaning; needs @huggingface/transformers")
    .addOption(model.implies({ semantic: true }))
    .addOption(formatOption("text", "json"));
  return withFilterFlags(command);
}

export function aidsFromFlags({ history, semantic, embeddingModel }: SelectionFlags): AidOptions {
  return { history, semantic: embeddingModel || semantic };
}
