import { type CountTokens, listWords, type Manifest, type PromptMode, plural, type Tool } from "../model/index.js";
import { outline } from "./outline.js";
import { frame, type PromptOptions, rehydrationNotice, renderPrompt } from "./render.js";
import { ownTool, toolIndex } from "./tool-index.js";

export interface FitOptions extends PromptOptions {
  maxTokens: number;
  count: CountTokens;
}

export interface FittedPrompt {
  text: string;
  mode: PromptMode;
  /** False when even the tersest form is over the budget. `text` is then that form. */
  fits: boolean;
  /** What the mode that was asked for has and `text` lacks, as sentences for a person. */
  leftOut: string[];
}

/** Which of `signatures` and `summary` is the terser depends on the catalog, so each may stand in for the other. */
const TERSER: Record<PromptMode, PromptMode[]> = {
  full: ["signatures", "summary", "condensed"],
  signatures: ["summary", "condensed"],
  summary: ["signatures", "condensed"],
  condensed: [],
  continuation: [],
  rehydration: [],
};

const CONTENT: [what: string, modes: PromptMode[]][] = [
  ["full descriptions", ["full"]],
  ["parameter descriptions and constraints", ["full"]],
  ["formats, units and rules", ["full", "signatures"]],
  ["sample calls", ["full"]],
  ["types and optional parameters", ["full", "signatures"]],
  ["usage notes and limits", ["full", "summary"]],
  ["required inputs", ["full", "signatures", "summary"]],
  ["summaries", ["full", "signatures", "summary"]],
  ["the groups' prompts", ["full", "signatures", "summary"]],
];

/** No real text averages this many characters a token, so a longer one need not be counted. */
const MOST_CHARACTERS_PER_TOKEN = 32;

/** Steps down from `mode` to terser prompts, then to fewer names, until one is within `maxTokens`. */
export function fitPrompt(manifest: Manifest, tools: readonly Tool[], options: FitOptions): FittedPrompt {
  const { maxTokens, count } = options;
  const fits = (text: string) => text.length <= maxTokens * MOST_CHARACTERS_PER_TOKEN && count(text) <= maxTokens;
  const lacking = (mode: PromptMode) => {
    const lost = CONTENT.filter(([, modes]) => modes.includes(options.mode) && !modes.includes(mode));
    return lost.length > 0 ? [`Left out ${lost.map(([what]) => what).join("; ")}.`] : [];
  };

  for (const mode of [options.mode, ...TERSER[options.mode]]) {
    const text = renderPrompt(manifest, tools, { ...options, mode });
    const isLast = mode === "continuation";
    if (isLast || fits(text)) return { text, mode, fits: fits(text), leftOut: lacking(mode) };
  }

  const mode = options.mode === "rehydration" ? "rehydration" : "condensed";
  const notice = mode === "rehydration" ? [rehydrationNotice(manifest)] : [];
  const around = (index: string) => frame(manifest, [...notice, index], { ...options, mode });
  const ranked = byPriority(manifest, tools);
  const naming = (size: number) => around(toolIndex(manifest, tools, new Set(ranked.slice(0, size))));
  if (fits(naming(0))) {
    const size = largestThatFits(tools.length - 1, (candidate) => fits(naming(candidate)));
    const unnamed = ranked.slice(size).map((tool) => tool.tool_id);
    const names = `Left out the names of ${plural(unnamed.length, "tool")}: ${listWords(unnamed, 10)}.`;
    return { text: naming(size), mode, fits: true, leftOut: [...lacking(mode), names] };
  }

  // The preamble and conventions are never cut: a model that lacks them makes wrong calls without knowing it.
  const [find, help] = [ownTool(manifest, "find_tools"), ownTool(manifest, "help")];
  const text = around(`Find tools with ${find}, and read about one with ${help}(topic).`);
  return { text, mode, fits: fits(text), leftOut: [...lacking(mode), "Left out every tool's name and category."] };
}

/** Core tools first. The rest take turns by category, so that a short list still shows what each one holds. */
function byPriority(manifest: Manifest, tools: readonly Tool[]): Tool[] {
  return outline(manifest, tools)
    .flatMap((section) => section.categories)
    .flatMap((category) => category.tools.map((tool, turn) => ({ tool, turn: tool.core ? -1 : turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ tool }) => tool);
}

/** Bisects between 0, which is known to fit, and `most`. */
function largestThatFits(most: number, fits: (size: number) => boolean): number {
  let [low, high] = [0, most];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}
