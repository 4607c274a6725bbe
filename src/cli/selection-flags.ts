import { type Command, Option } from "commander";
import { formatOption, fromOption, withFilterFlags } from "./options.js";

/** What `select` and `eval` have in common. */
export function withSelectionFlags(command: Command): Command {
  command
    .addOption(fromOption())
    .option("--history <file>", "learn from this JSON Lines file of past goals and their tools");
  withSemanticFlags(command).addOption(formatOption("text", "json"));
  return withFilterFlags(command);
}

export function withSemanticFlags(command: Command): Command {
  const model = new Option("--embedding-model <name>", "a model's name or folder (default: Xenova/all-MiniLM-L6-v2)");
  return command
    .option("--semantic", "also match by meaning; needs @huggingface/transformers")
    .addOption(model)
    .hook(
      "preAction",
      () => void command.setOptionValue("semantic", command.opts().embeddingModel || command.opts().semantic),
    );
}
