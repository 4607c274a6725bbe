import { type Diagnostic, filterTools, profileOf } from "../core/model/index.js";
import { type Selection, type SelectOptions, Selector } from "../core/select/index.js";
import type { SourceLines } from "../pipeline/index.js";
import { loadSelectorInputs, missingGoals, type SelectorInputOptions } from "./selector-inputs.js";
import { loadTools, type ToolsOptions } from "./tools.js";

export interface SelectToolsOptions
  extends ToolsOptions,
    SelectorInputOptions,
    Pick<SelectOptions, "maxTools" | "maxTokens"> {}

export interface SelectResult {
  ok: boolean;
  /** The input's, if it has errors. Otherwise what is wrong with the history, and a note if goals would help. */
  diagnostics: Diagnostic[];
  /** The rest is there when `ok`. */
  selection?: Selection;
  /** How many tools there were to choose from. */
  candidates?: number;
}

export async function select(goal: string, options: SelectToolsOptions): Promise<SelectResult & SourceLines> {
  const { manifest, diagnostics: compiled, sourceLine } = await loadTools(options);
  if (!manifest) return { ok: false, diagnostics: compiled, sourceLine };
  const { maxTools, maxTokens, profile, filter } = options;
  const { tools } = filterTools(manifest, profileOf(manifest, profile));
  const { diagnostics, ...inputs } = await loadSelectorInputs(options);
  diagnostics.push(...missingGoals(tools));
  const selection = await new Selector(manifest, tools, inputs).select(goal, { maxTools, maxTokens, ...filter });
  return { ok: true, diagnostics, selection, candidates: tools.length, sourceLine };
}
