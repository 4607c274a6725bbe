import type { Diagnostic, Manifest, PromptMode } from "../core/model/index.js";
import { filterTools, listWords, profileOf } from "../core/model/index.js";
import { fitPrompt, renderPrompt } from "../core/prompts/index.js";
import { loadCounter } from "../host/tokenizer/index.js";
import type { SourceLines } from "../pipeline/index.js";
import { loadTools, type ToolsOptions } from "./tools.js";

export interface PromptOptions extends Omit<ToolsOptions, "from"> {
  /** Default: `full`. */
  mode?: PromptMode;
  /** In o200k_base tokens. Default: the profile's `max_tokens`, if it has one. */
  maxTokens?: number;
  /** Adds the catalog's `invocation_guide`. */
  invocationGuide?: boolean;
}

export interface Prompt {
  text: string;
  /** Terser than the one asked for, if that did not fit. */
  mode: PromptMode;
  /** o200k_base. */
  tokens: number;
  /** False when even the tersest form is over the budget. */
  fits: boolean;
  /** What the budget and the filter's hard limits cost, in sentences. */
  left_out: string[];
}

export type PromptResult = { diagnostics: Diagnostic[] } & ((Prompt & { ok: boolean }) | { ok: false; text?: never });

export async function prompt(from: string | undefined, options: PromptOptions): Promise<PromptResult & SourceLines> {
  const { manifest, diagnostics, sourceLine } = await loadTools({ ...options, from });
  if (!manifest) return { ok: false, diagnostics, sourceLine };
  const made = await promptFor(manifest, options);
  return { ok: made.fits, diagnostics, sourceLine, ...made };
}

async function promptFor(manifest: Manifest, options: PromptOptions): Promise<Prompt> {
  const profile = profileOf(manifest, options.profile);
  const { mode = "full", invocationGuide, maxTokens = profile?.max_tokens } = options;
  const { tools, blocked } = filterTools(manifest, profile, options.filter);
  const count = await loadCounter();
  const { text, leftOut, ...fitted } =
    maxTokens === undefined
      ? { text: renderPrompt(manifest, tools, { mode, invocationGuide }), mode, fits: true, leftOut: [] }
      : fitPrompt(manifest, tools, { mode, invocationGuide, maxTokens, count });
  const losses = blocked.map(({ tool_id, needs }) => `${tool_id} (needs ${needs})`);
  const forbidden = losses.length > 0 ? [`Left out for a forbidden dependency: ${listWords(losses, 10)}.`] : [];
  return { text, ...fitted, tokens: count(text), left_out: [...leftOut, ...forbidden] };
}
