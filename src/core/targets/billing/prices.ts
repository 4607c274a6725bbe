import { getOwn, type Price } from "../../model/index.js";
import { baseName } from "./models.js";

/** Dollars per million uncached input tokens, under the page that they were read from and the date that they held. */
const PRICE_LISTS: { source: string; date: string; prices: Record<string, number> }[] = [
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
];

export function builtInPrice(model: string): Price | undefined {
  for (const { source, date, prices } of PRICE_LISTS) {
    const input_per_million = getOwn(prices, baseName(model));
    if (input_per_million !== undefined) return { input_per_million, source, date };
  }
  return undefined;
}
