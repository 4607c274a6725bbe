import { formatNumber, getOwn, listWords } from "../../core/model/index.js";
import { familyOf } from "../../core/targets/index.js";
import type { Estimate, TokenReport } from "./types.js";

/** Such as "38%". Negative where the result is the larger. */
export function percentSaved(before: number, after: number): string {
  return `${before === 0 ? 0 : Math.round((100 * (before - after)) / before) || 0}%`;
}

/** Cents, or two significant digits of a smaller amount. */
export function dollars(amount: number | undefined): string {
  if (amount === undefined) return "-";
  if (amount >= 100) return `$${formatNumber(amount)}`;
  const decimals = amount === 0 ? 2 : Math.min(9, Math.max(2, 1 - Math.floor(Math.log10(amount))));
  return `$${amount.toFixed(decimals)}`;
}

export const ESTIMATE_HEADINGS = ["Billed (estimate)", "Per request", "Per conversation"];

export function estimateCells(estimate: Estimate | undefined): string[] {
  const billed = estimate ? `~${formatNumber(estimate.billed_tokens)}` : "-";
  return [billed, dollars(estimate?.usd_per_request), dollars(estimate?.usd_per_conversation)];
}

/** Level, tokens, share saved and the estimate. */
export function levelRows({ authored, levels }: TokenReport): string[][] {
  return [
    ["as authored", formatNumber(authored.tokens), "", ...estimateCells(authored.estimate)],
    ...levels.map(({ level, before, after, estimate }) => {
      return [level, formatNumber(after), percentSaved(before, after), ...estimateCells(estimate)];
    }),
  ];
}

/** Explains a bill that rises, or hardly falls, where the tokens fall. */
export function billGapNotes({ authored, levels, model }: TokenReport): string[] {
  const dearer = levels
    .filter(({ before, after, estimate }) => after < before && estimate.billed_tokens > authored.estimate.billed_tokens)
    .map(({ level }) => level);
  if (familyOf(model).form !== "openai") return [];
  const isMostlyUnseen = ({ before, after, estimate }: TokenReport["levels"][number]) =>
    estimate.billed_tokens / authored.estimate.billed_tokens - after / before > 0.25;
  if (dearer.length === 0) {
    const note =
      "The bill falls by less than the tokens do: OpenAI does not show a model most of the JSON that was removed.";
    return levels.some(isMostlyUnseen) ? [note] : [];
  }
  return [
    `The bill rises at ${listWords(dearer)}: OpenAI does not show a model most of the JSON that was removed, ` +
      "and does show the shared notes and each use of a definition that was written out.",
  ];
}

const modelsOf = ({ model, bundles }: TokenReport) => [
  ...new Set([model, ...bundles.flatMap(({ estimate }) => estimate?.model ?? [])]),
];

/** For each model that the report names: what its estimate assumes, and where its price came from. */
export function modelNotes(report: TokenReport, showModel: (model: string) => string): string[] {
  const caveats = modelsOf(report).flatMap((model) => {
    const { caveat } = familyOf(model);
    return caveat ? `${showModel(model)} ${caveat}.` : [];
  });
  const prices = modelsOf(report).map((model) => {
    const price = getOwn(report.prices, model);
    if (price === undefined) return `${showModel(model)}: no price is built in. Set \`build.price\`, or give --price.`;
    const period = `as of ${price.date}${price.until ? ` and until ${price.until}` : ""}`;
    const origin = price.source ? `${period}, from ${price.source}` : "as you set it";
    return `${showModel(model)}: ${dollars(price.input_per_million)} per million input tokens, ${origin}`;
  });
  return [...caveats, ...prices];
}
