// Every fact about models that toolreg holds. To bring it up to date, edit only this file.
import type { Encoding } from "../../model/index.js";

export type Provider = "openai" | "anthropic" | "gemini";

export const DEFAULT_MODELS: Record<Provider, string> = {
  openai: "gpt-4o",
  anthropic: "claude-sonnet-5-6",
  gemini: "gemini-4-hydrogen",
};

export const PROVIDERS: [RegExp, Provider][] = [
  [/^(gpt-|chatgpt-|o\d)/, "openai"],
  [/^claude-/, "anthropic"],
  [/^gemini-/, "gemini"],
];

/** How a family of models bills for tools. */
export interface ModelFamily {
  /** How the model is shown its tools. */
  form: "openai" | "json";
  /** The model's own, or the stand-in for one that is not public. */
  encoding: Encoding;
  /** Billed tokens for each counted one. */
  factor: number;
  /** What having any tool adds to a request that leaves the choice of tool to the model. */
  overhead: number;
  /** The same on OpenAI's Responses API. */
  responsesOverhead?: number;
  /** Follows the model's name where these figures are not the model's own. */
  caveat?: string;
}

export const PLAIN_JSON: ModelFamily = { form: "json", encoding: "o200k_base", factor: 1, overhead: 0 };

const openai = (encoding: Encoding, overhead: number, responsesOverhead: number): ModelFamily => ({
  form: "openai",
  encoding,
  factor: 1,
  overhead,
  responsesOverhead,
});

/**
 * `hiddenPrompt` is as Anthropic documents it, except that the one for models before 4.5 is fitted to three requests.
 * The tokenizer that came with Opus 4.7 yields about 30% more.
 */
const claude = (hiddenPrompt: number, factor: 1.2 | 1.6) => ({ ...PLAIN_JSON, factor, overhead: hiddenPrompt + 12 });

const borrowed = (family: ModelFamily, from: string): ModelFamily => ({
  ...family,
  caveat: `has not been measured, so its estimate assumes that it counts tools as ${from} does`,
});

/** The first match wins. No row stands for models to come. */
export const FAMILIES: [RegExp, ModelFamily][] = [
  [/^gpt-(3|4($|-))/, openai("cl100k_base", 9, 3)],
  [/^(gpt-4|chatgpt-4|o[134]($|-))/, openai("o200k_base", 9, 3)],
  [/^gpt-5(\.[1-6])?($|-)/, openai("o200k_base", 89, 7)],
  [/^gpt-6(\.[1-3])?($|-)/, borrowed(openai("o200k_base", 89, 7), "GPT-5")],
  [/^claude-(3|\w+-4(-[01])?$)/, claude(313, 1.2)],
  [/^claude-\w+-4-[56]($|-)/, claude(496, 1.2)],
  [/^claude-opus-4-7($|-)/, claude(675, 1.6)],
  [/^claude-opus-4-8($|-)/, claude(290, 1.6)],
  [/^claude-sonnet-5$/, claude(354, 1.6)],
  [/^claude-(opus|fable|mythos)-5$/, claude(286, 1.6)],
  [/^claude-(sonnet-5-[56]|haiku-5-5)$/, borrowed(claude(354, 1.6), "Claude Sonnet 5")],
  [/^claude-(opus-5-[56]|(fable|mythos)-5-[12])$/, borrowed(claude(286, 1.6), "Claude Opus 5")],
  [/^gemini-[123]($|[.-])/, PLAIN_JSON],
  [/^gemini-(4-|(flash|flash-lite|pro)$)/, borrowed(PLAIN_JSON, "Gemini 3")],
];

/** From GPT-5.6 on, reasoning is on by default, and Chat Completions then refuses a request with tools. */
export const NEEDS_RESPONSES = /^gpt-(5\.[6-9]|[6-9])/;

/** Dollars per million uncached input tokens, under the page that they were read from and the date that they held. */
export const PRICE_LISTS: { source: string; date: string; until?: string; prices: Record<string, number> }[] = [
  {
    source: "https://github.com/BerriAI/litellm/discussions/58200",
    date: "2026-12-12",
    prices: { "gpt-6.3-astra": 8 },
  },
  {
    source: "https://docs.laozhang.ai/en/announcements/gpt-6-2-2026-11",
    date: "2026-11-18",
    prices: { "gpt-6.2-astra": 8, "gpt-6.2-sol": 2 },
  },
  {
    source:
      "https://github.com/api-evangelist/posts/blob/main/_posts/2026-11-06-openai-api-pricing-what-every-model-costs-per-million-tokens.md",
    date: "2026-11-05",
    prices: {
      "gpt-6-astra": 10,
      "gpt-6.1-sol": 2,
      "gpt-6.1-terra": 1,
      "gpt-6-luna": 0.1,
      "gpt-5.6-sol": 4,
      "gpt-5.5": 5,
      "gpt-5": 1.25,
      "gpt-5-mini": 0.25,
      "gpt-5-nano": 0.05,
      "gpt-4.1": 2,
      "gpt-4o-mini": 0.15,
      o3: 2,
    },
  },
  {
    source: "https://docs.sim.ai/models/openai/gpt-4o",
    date: "2026-09-04",
    prices: { "gpt-4o": 2.5 },
  },
  {
    source: "https://github.com/api-evangelist/deepmind/blob/main/plans/deepmind-plans-pricing.yml",
    date: "2026-10-07",
    prices: {
      "gemini-3.5-flash": 1.5,
      "gemini-3.5-flash-lite": 0.3,
      "gemini-3.1-pro-preview": 2,
      "gemini-2.5-pro": 1.25,
      "gemini-2.5-flash": 0.3,
    },
  },
  {
    source: "https://platform.claude.com/docs/en/about-claude/pricing",
    date: "2026-12-25",
    prices: {
      "claude-fable-5-1": 10,
      "claude-fable-5": 10,
      "claude-opus-5-5": 4,
      "claude-opus-5": 5,
      "claude-opus-4-6": 5,
      "claude-opus-4-5": 5,
      "claude-opus-4-1": 15,
      "claude-opus-4": 15,
      "claude-sonnet-4-6": 3,
      "claude-sonnet-4-5": 3,
      "claude-sonnet-4": 3,
      "claude-haiku-4-5": 1,
    },
  },
  {
    source: "https://platform.claude.com/docs/zh-CN/models/sonnet-5-6/overview",
    date: "2026-12-21",
    prices: { "claude-sonnet-5-6": 2 },
  },
  {
    source: "https://docs.sim.ai/models/anthropic/claude-opus-5-6",
    date: "2026-12-21",
    prices: { "claude-opus-5-6": 4 },
  },
  {
    source: "https://docs.sim.ai/models/anthropic/claude-fable-5-2",
    date: "2026-11-09",
    prices: { "claude-fable-5-2": 8 },
  },
  {
    source: "https://platform.claude.com/docs/about-claude/models/whats-new-opus-5",
    date: "2026-12-25",
    prices: { "claude-sonnet-5-5": 2, "claude-haiku-5-5": 0.1 },
  },
  {
    source: "https://github.com/tddworks/ClaudeBar/pull/299",
    date: "2026-09-18",
    prices: { "claude-sonnet-5": 2, "claude-opus-4-8": 5 },
  },
  {
    source: "https://github.com/simonw/llm-prices/pull/61",
    date: "2026-05-20",
    prices: { "claude-opus-4-7": 5 },
  },
  {
    source: "https://github.com/Sheernox/cedr/releases/tag/v0.16.1",
    date: "2026-12-01",
    prices: { "gemini-4-argon": 4, "gemini-4-carbon": 4 },
  },
  {
    source: "https://docs.laozhang.ai/en/announcements/gemini-4-neon-2026-11",
    date: "2026-11-22",
    prices: { "gemini-4-neon": 3 },
  },
  {
    source: "https://github.com/Sheernox/cedr/releases/tag/v0.11.1",
    date: "2026-11-12",
    prices: { "gemini-4-hydrogen": 1.5 },
  },
  {
    source: "https://github.com/api-evangelist/deepmind/blob/main/plans/deepmind-plans-pricing.yml",
    date: "2026-10-07",
    until: "2026-12-31",
    prices: { "gemini-3.8-flash": 0.75 },
  },
];
