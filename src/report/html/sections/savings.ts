import { groupBy, LEVELS, type Level, plural } from "../../../core/model/index.js";
import type { BundleTokens, TokenReport } from "../../tokens/index.js";
import { dollars, modelNotes, percentSaved } from "../../tokens/index.js";
import type { Report } from "../data/index.js";
import { type Content, html, type Markup } from "../markup.js";
import { bar, card, empty, note, withCode } from "../parts.js";
import { NOTHING_OFFERED, savingOf } from "../reading.js";
import { table } from "../tables.js";

const PROMISES: Record<Level, string> = {
  none: "Only adapted to the target",
  lossless: "The same calls, and every sentence",
  lean: "Drops words that restate a name or type",
  compact: "Summaries, and the facts that a right call needs",
  minimal: "Summaries, names, types and bounds",
};

export function savingsSection({ tokens }: Report): Markup {
  if (tokens.tools.length === 0) return empty(NOTHING_OFFERED);
  const prices = modelNotes(tokens, (model) => model).map((sentence) => sentence.replace(", or give --price", ""));
  return html`
    <div class="columns">${byLevel(tokens)}${byTarget(tokens)}</div>
    ${note("A figure with ~ is an estimate: a provider does not show a model the JSON that it is sent. No discount for caching is assumed.")}
    ${prices.map((sentence) => note(withCode(sentence)))}`;
}

function byLevel({ authored, levels, encoding }: TokenReport): Markup {
  const most = Math.max(authored.tokens, ...levels.map(({ after }) => after));
  const rows = levels.map(({ level, before, after }) => {
    const saved = html`<span class="${savingOf(before, after) ? "good" : ""}">${percentSaved(before, after)}</span>`;
    return [html`${level} <small>${PROMISES[level]}</small>`, bar(after, most), after, saved];
  });
  const first = ["as authored", bar(authored.tokens, most, "hue-none"), authored.tokens, ""];
  return card(
    "By level",
    table("Savings by level", ["Level", "", "Tokens", "Saved"], [first, ...rows]),
    note(`Exact counts in ${encoding}, with the conventions and any text that moved to the instructions.`),
  );
}

function byTarget({ bundles, encoding, requests_per_conversation }: TokenReport): Markup {
  const levels = LEVELS.filter((level) => bundles.some((bundle) => bundle.level === level));
  const rowsOf = (cell: (bundle: BundleTokens, uncompressed: number) => Content) =>
    [...groupBy(bundles, ({ target }) => target)].map(([target, own]) => {
      const uncompressed = own.find(({ level }) => level === "none")?.[encoding] ?? 0;
      const cells = levels.flatMap((level) => own.filter((bundle) => bundle.level === level));
      const name = html`${target} <small>${own[0]?.estimate?.model ?? "the client's model"}</small>`;
      return [name, ...cells.map((bundle) => cell(bundle, uncompressed))];
    });
  const cost = ({ [encoding]: tokens, estimate }: BundleTokens, uncompressed: number) => {
    const [price, saving] = [estimate?.usd_per_conversation, savingOf(uncompressed, tokens)];
    return html`${price !== undefined && `~${dollars(price)}`} <small class="good">${saving && `−${saving}`}</small>`;
  };
  const headings = ["Target", ...levels];
  return card(
    "By target",
    table("Savings by target", headings, rowsOf(cost)),
    note(
      `The likely cost of ${plural(requests_per_conversation, "request")}, and the share of the bundle's tokens that is saved.`,
    ),
    html`<details class="more"><summary>Tokens of each bundle</summary>
      ${table(
        "Tokens of each bundle",
        headings,
        rowsOf((bundle) => bundle[encoding]),
      )}
      ${note("Each target wraps the tools in fields of its own, so these are not the totals by level.")}
    </details>`,
  );
}
