import { resolve } from "node:path";
import { type Diagnostic, diagnostic, plural, ToolregError } from "../core/model/index.js";
import type { Embedder, HistoryEvent } from "../core/select/index.js";
import { disk } from "../host/files/index.js";
import { readHistory } from "../host/store/index.js";

/** What a selector may draw on besides the tools. */
export interface AidOptions {
  /** A history file. */
  history?: string;
  /** The local embedder: true for its default model, or a model's name or folder. Or an embedder of your own. */
  semantic?: boolean | string | Embedder;
  cwd?: string;
  onProgress?: (status: string) => void;
}

export interface Aids {
  history?: HistoryEvent[];
  embedder?: Embedder;
  diagnostics: Diagnostic[];
}

export async function loadAids({
  history: file,
  semantic,
  cwd = process.cwd(),
  onProgress,
}: AidOptions): Promise<Aids> {
  const aids: Aids = { diagnostics: [] };
  if (file !== undefined) {
    const path = resolve(cwd, file);
    if (disk.stat(path)?.isDirectory !== false) {
      throw new ToolregError(`There is no history file ${file}.`, "Check the path, or leave out --history.");
    }
    const { events, skipped } = readHistory(path);
    aids.history = events;
    if (skipped > 0) {
      const message = `Skipped ${plural(skipped, "torn or invalid line")} of the history, and read ${plural(events.length, "event")}.`;
      const fix = 'A history is UTF-8, with one {"goal", "tools", "success"} object a line.';
      aids.diagnostics.push(diagnostic("skipped-history", message, { file, fix }));
    }
  }
  if (typeof semantic === "function") aids.embedder = semantic;
  else if (semantic) {
    const { localEmbedder } = await import("../adapters/semantic/index.js");
    aids.embedder = localEmbedder({ model: semantic === true ? undefined : semantic, cwd, onProgress });
  }
  return aids;
}
