import type { Encoding } from "../../model/index.js";

export type Provider = "openai" | "anthropic" | "gemini";

export const DEFAULT_MODELS: Record<Provider, string> = {
  openai: "gpt-4o",
  anthropic: "claude-sonnet-4-5",
  gemini: "gemini-2.5-flash",
};

/** How a family of models bills for tools. */
export interface ModelFamily {
  /** Absent for a model that toolreg does not know. */
  provider?: Provider;
  /** The model's own, or the stand-in for one that is not public. */
  encoding: Encoding;
  /** Billed tokens for each counted one. */
  factor: number;
  /** What having any tool adds to a request that leaves the choice of tool to the model. */
  overhead: number;
  /** The same on OpenAI's Responses API. */
  responsesOverhead?: number;
}

const openai = (encoding: Encoding, overhead: number, responsesOverhead: number): ModelFamily => ({
  provider: "openai",
  encoding,
  factor: 1,
  overhead,
  responsesOverhead,
});

/**
 * `hiddenPrompt` is as Anthropic documents it, except that the one for models before 4.5 is fitted to three requests.
 * The tokenizer that came with Opus 4.7 yields about 30% more.
 */
const claude = (hiddenPrompt: number, factor: 1.2 | 1.6): ModelFamily => ({
  provider: "anthropic",
  encoding: "o200k_base",
  factor,
  overhead: hiddenPrompt + 12,
});

/** The first match wins. The last row of a provider also stands for its models to come. */
const FAMILIES: [RegExp, ModelFamily][] = [
  [/^gpt-(3|4($|-))/, openai("cl100k_base", 9, 3)],
  [/^(gpt-4|chatgpt-4|o\d)/, openai("o200k_base", 9, 3)],
  [/^gpt-/, openai("o200k_base", 89, 7)],
  [/^claude-(3|\w+-4(-[01])?$)/, claude(313, 1.2)],
  [/^claude-\w+-4-[56]/, claude(496, 1.2)],
  [/^claude-opus-4-7/, claude(675, 1.6)],
  [/^claude-opus-4-8/, claude(290, 1.6)],
  [/^claude-sonnet/, claude(354, 1.6)],
  [/^claude-/, claude(286, 1.6)],
  [/^gemini-/, { provider: "gemini", encoding: "o200k_base", factor: 1, overhead: 0 }],
];

export function familyOf(model: string): ModelFamily {
  // A fine-tuned model counts as its base does, though it has a price of its own.
  const name = baseName(model.replace(/^ft:/, ""));
  return FAMILIES.find(([pattern]) => pattern.test(name))?.[1] ?? { encoding: "o200k_base", factor: 1, overhead: 0 };
}

/** Without a gateway's prefix or a snapshot's date: `us.anthropic.claude-opus-4.1-20250805-v1:0` is `claude-opus-4-1`. */
export function baseName(model: string): string {
  const name = model
    .toLowerCase()
    .replace(/^.*(\/|anthropic\.)/, "")
    .replace(/[-@](\d{4}-?\d\d-?\d\d|latest).*/, "");
  return name.startsWith("claude") ? name.replaceAll(".", "-") : name;
}
