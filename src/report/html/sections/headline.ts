import { isBreak } from "../../../core/diff/index.js";
import { formatNumber, plural } from "../../../core/model/index.js";
import { percent } from "../../selection.js";
import { dollars } from "../../tokens/index.js";
import type { Report } from "../data/index.js";
import { type Content, html, type Markup } from "../markup.js";
import { featuredLevel, savingOf } from "../reading.js";

/** The few figures for someone who reads no further. */
export function headline(report: Report): Markup {
  const { tools, tokens } = report;
  const hidden = tools.length - tokens.tools.length;
  const offered = hidden > 0 ? `and ${formatNumber(hidden)} that no model sees` : "all offered to the model";
  return html`<dl class="figures">
    ${figure("Tools", tokens.tools.length, tools.length === 0 ? "the catalog is empty" : offered)}
    ${figure("Tokens as authored", tokens.authored.tokens, "in every request")}
    ${savingFigures(report)}
    ${accuracyFigure(report)}
    ${changeFigure(report)}
  </dl>`;
}

function figure(label: string, value: Content, detail: Content): Markup {
  return html`<div><dt>${label}</dt><dd><strong>${value}</strong> ${detail}</dd></div>`;
}

function savingFigures(report: Report): Content {
  const featured = featuredLevel(report);
  if (featured === undefined) return undefined;
  const { level, before, after, estimate } = featured;
  const share = savingOf(before, after);
  const saving = share
    ? html`<span class="good">${share} fewer</span>`
    : after < before
      ? "hardly fewer"
      : "no fewer than authored";
  const { usd_per_request: price, model } = estimate;
  return [
    figure(`Tokens at ${level}`, after, saving),
    price !== undefined && figure("Per 1,000 requests", `~${dollars(1000 * price)}`, `at ${level}, on ${model}`),
  ];
}

/** Results that may be about other tools make no headline. */
function accuracyFigure(report: Report): Content {
  if (report.accuracy?.measured_on !== "these-tools") return undefined;
  const [baseline, ...rest] = report.accuracy.levels;
  const featured = rest.find(({ level, mode }) => level === featuredLevel(report)?.level && mode === baseline?.mode);
  if (typeof featured?.right_call !== "number" || typeof baseline?.right_call !== "number") return undefined;
  const detail = `against ${percent(baseline.right_call)} uncompressed`;
  return figure(`Right calls at ${featured.level}`, percent(featured.right_call), detail);
}

function changeFigure({ archive }: Report): Content {
  if (archive?.diff === undefined) return undefined;
  const { changes, from } = archive.diff;
  const breaks = changes.filter(isBreak).length;
  const detail = breaks > 0 ? html`<span class="bad">${plural(breaks, "break")}</span>` : "none breaks a call";
  return figure(`Changes since ${from}`, changes.length, detail);
}
