import { resolve } from "node:path";
import { type Diagnostic, diagnostic, plural, type Tool, ToolregError } from "../core/model/index.js";
import type { Embedder, HistoryEvent } from "../core/select/index.js";
import { disk } from "../host/files/index.js";
import { readHistory } from "../host/store/index.js";
import type { CommonOptions } from "../pipeline/index.js";

/** What a selector may draw on besides the tools. */
export interface SelectorInputOptions extends CommonOptions {
  /** A history file. */
  history?: string;
  /** The local embedder: true for its default model, or a model's name or folder. Or an embedder of your own. */
  semantic?: boolean | string | Embedder;
}

interface SelectorInputs {
  history?: HistoryEvent[];
  embedder?: Embedder;
  diagnostics: Diagnostic[];
}

export async function loadSelectorInputs(options: SelectorInputOptions): Promise<SelectorInputs> {
  const { history: file, semantic, cwd = process.cwd(), onProgress } = options;
  const inputs: SelectorInputs = { diagnostics: [] };
  if (file !== undefined) {
    const path = resolve(cwd, file);
    if (disk.stat(path)?.isDirectory !== false) {
      throw new ToolregError(`There is no history file ${file}.`, "Check the path, or leave out --history.");
    }
    const { events, skipped } = readHistory(path);
    inputs.history = events;
    if (skipped > 0) {
      const message = `Skipped ${plural(skipped, "torn or invalid line")} of the history, and read ${plural(events.length, "event")}.`;
      const fix = 'A history is UTF-8, with one {"goal", "tools", "success"} object a line.';
      inputs.diagnostics.push(diagnostic("skipped-history", message, { file, fix }));
    }
  }
  if (typeof semantic === "function") inputs.embedder = semantic;
  else if (semantic) {
    const { localEmbedder } = await import("../adapters/semantic/index.js");
    inputs.embedder = localEmbedder({ model: semantic === true ? undefined : semantic, cwd, onProgress });
  }
  return inputs;
}

/** Among fewer tools, their descriptions mostly tell them apart. */
const LARGE_CATALOG = 50;

/** A note, if goals would help to choose among these tools. */
export function missingGoals(tools: readonly Tool[]): Diagnostic[] {
  if (tools.length < LARGE_CATALOG || tools.some(({ goals }) => goals)) return [];
  const message = `None of the ${plural(tools.length, "tool")} has goals, so requests in people's own words often miss.`;
  return [diagnostic("no-goals", message, { fix: "Run `toolreg enrich` to have a model write some." })];
}
