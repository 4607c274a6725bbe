import { formatNumber, groupBy, LEVELS, type Level, plural } from "../../../core/model/index.js";
import type { BundleTokens, Estimate, TokenReport } from "../../tokens/index.js";
import { dollars, modelNotes, percentSaved } from "../../tokens/index.js";
import type { Report } from "../data/index.js";
import { type Content, html, type Markup } from "../markup.js";
import { bar, card, empty, note, table, withCode } from "../parts.js";
import { NOTHING_OFFERED } from "../reading.js";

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
    ${tokens.fixes.length > 0 && card("What would save most", html`<ul class="fixes">${tokens.fixes.map(fixItem)}</ul>`)}
    ${note("A figure with ~ is an estimate: a provider does not show a model the JSON that it is sent. No discount for caching is assumed.")}
    ${prices.map((sentence) => note(withCode(sentence)))}`;
}

function byLevel({ authored, levels, encoding }: TokenReport): Markup {
  const most = Math.max(authored.tokens, ...levels.map(({ after }) => after));
  const rows = levels.map(({ level, before, after }) => {
    const saved = html`<span class="${after < before ? "good" : ""}">${percentSaved(before, after)}</span>`;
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
  const rows = [...groupBy(bundles, ({ target }) => target)].map(([target, own]) => {
    const uncompressed = own.find(({ level }) => level === "none")?.[encoding] ?? 0;
    const cell = ({ [encoding]: tokens, estimate }: BundleTokens) => {
      const saving = tokens < uncompressed && html` <span class="good">−${percentSaved(uncompressed, tokens)}</span>`;
      return html`${tokens}${saving} <small>${cost(estimate)}</small>`;
    };
    const cells = levels.flatMap((level) => own.filter((bundle) => bundle.level === level).map(cell));
    return [html`${target} <small>${own[0]?.estimate?.model ?? "the client's model"}</small>`, ...cells];
  });
  const conversation = plural(requests_per_conversation, "request");
  return card(
    "By target",
    table("Savings by target", ["Target", ...levels], rows),
    note(`Each bundle's tokens as it is sent, against no compression, and its likely cost over ${conversation}.`),
  );
}

function cost(estimate: Estimate | undefined): Content {
  const price = estimate?.usd_per_conversation;
  return price !== undefined && `~${dollars(price)}`;
}

function fixItem({ saved, message }: Report["tokens"]["fixes"][number]): Markup {
  return html`<li><b class="good">−${formatNumber(saved)} tokens</b> <span>${withCode(message)}</span></li>`;
}
