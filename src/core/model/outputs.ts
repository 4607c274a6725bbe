export const LEVELS = ["none", "lossless", "lean", "compact", "minimal"] as const;
export type Level = (typeof LEVELS)[number];

export const PROMPT_MODES = ["full", "signatures", "summary", "condensed", "continuation", "rehydration"] as const;
export type PromptMode = (typeof PROMPT_MODES)[number];

export type Encoding = "o200k_base" | "cl100k_base";

/** Code that needs a token count is handed one, so that the runtime can do without a tokenizer. */
export type CountTokens = (text: string) => number;

/** The same for the minified JSON of a value. */
export type CountJson = (value: unknown) => number;

/** Dollars per million input tokens, with where and when the figure was read if it is built in. */
export interface Price {
  input_per_million: number;
  source?: string;
  date?: string;
  /** The last day of a price that the provider has said it will change. */
  until?: string;
}

export interface Budgets {
  total?: number;
  per_tool?: number;
  groups?: Record<string, number>;
}
