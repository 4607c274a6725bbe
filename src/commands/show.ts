import type { Diagnostic } from "../core/model/index.js";
import { type HelpReply, Registry } from "../core/runtime/index.js";
import type { SourceLines } from "../pipeline/index.js";
import { loadTools, type ToolsOptions } from "./tools.js";

export interface ShowResult {
  /** The input has no errors, and the topic was found. */
  ok: boolean;
  diagnostics: Diagnostic[];
  /** Exactly what a model gets. There unless the input has errors. */
  reply?: HelpReply;
}

export async function show(topic: string | undefined, options: ToolsOptions): Promise<ShowResult & SourceLines> {
  const { manifest, diagnostics, sourceLine } = await loadTools(options);
  const reply =
    manifest && Registry.from(manifest, { profile: options.profile, filter: options.filter }).help(topic ?? "");
  return { ok: reply?.success === true, diagnostics, reply, sourceLine };
}
