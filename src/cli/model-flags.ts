import { type Command, InvalidArgumentError, Option } from "commander";
import { isRecord } from "../core/model/index.js";
import { API_NAMES } from "../host/model/index.js";
import { wholeNumber } from "./options.js";

/** The flags of `ModelOptions`, for a command that asks a model. */
export function withModelFlags(command: Command, purpose: string): Command {
  const api = new Option("--api <api>", "default: messages for Claude, responses at OpenAI, chat elsewhere");
  const timeout = new Option("--timeout <seconds>", "how long to wait for a reply (default: 600)");
  return command
    .optionsGroup("Model:")
    .option("--model <name>", `${purpose}; the key is OPENAI_API_KEY or ANTHROPIC_API_KEY`)
    .option("--base-url <url>", "another server, such as http://127.0.0.1:11434/v1")
    .addOption(api.choices(API_NAMES))
    .option("--extra-body <json>", "more fields for every request, such as '{\"temperature\":0}'", jsonObject)
    .addOption(timeout.argParser(wholeNumber(1)))
    .option("--no-cache", "ask again, and keep no replies")
    .option("--offline", "send nothing, and use only cached replies");
}

function jsonObject(text: string): object {
  try {
    const value: unknown = JSON.parse(text);
    if (isRecord(value)) return value;
  } catch {}
  throw new InvalidArgumentError("Give a JSON object.");
}
