import { type Change, isBreak, type WordRun } from "../../../core/diff/index.js";
import { formatNumber } from "../../../core/model/index.js";
import {
  cacheSentence,
  type Entry,
  excerpt,
  type Section,
  sectionsOf,
  tally,
  tokenSentence,
  waiverSentence,
  witnessOf,
} from "../../diff-layout.js";
import type { Report } from "../data/index.js";
import { type Content, html, type Markup } from "../markup.js";
import { empty, leftOff, note, toolLink, withCode } from "../parts.js";

const MOST_ENTRIES = 200;
const MOST_NAMES = 4;
/** A section with more changes starts folded, unless they are urgent. */
const FEW_CHANGES = 8;
const URGENT: Section["id"][] = ["breaking", "unproven", "caution"];

export function changesSection({ archive, tools }: Report): Markup {
  if (archive?.diff === undefined) {
    const why = archive
      ? "There is no earlier version to compare with."
      : "Without versions there is nothing to compare.";
    return empty(`${why} \`toolreg diff OLD NEW\` compares any two inputs.`);
  }
  const { diff } = archive;
  if (diff.changes.length === 0) return empty(`Nothing changed from ${diff.from} to ${diff.to}.`);
  const present = new Set(tools.map(({ tool_id }) => tool_id));
  return html`
    <p><code>${diff.from}</code> → <code>${diff.to}</code>, a <b>${diff.bump}</b> change. ${tally(diff)}.</p>
    ${note([tokenSentence(diff), " ", withCode(cacheSentence(diff))])}
    ${sectionsOf(diff).map((section) => changeList(section, present))}`;
}

function changeList({ id, title, count, entries }: Section, present: ReadonlySet<string>): Markup {
  const isOpen = count <= (URGENT.includes(id) ? MOST_ENTRIES : FEW_CHANGES);
  const items = entries.slice(0, MOST_ENTRIES).map((entry) => {
    return html`<dt>${subject(entry, present)}</dt><dd>${entry.changes.map(changeItem)}</dd>\n`;
  });
  return html`<details class="card changes ${id}"${isOpen && " open"}>
    <summary>${title} <span class="badge">${count}</span></summary>
    <dl>${items}</dl>
    ${leftOff(entries.length, MOST_ENTRIES)}
  </details>`;
}

function subject({ tools }: Entry, present: ReadonlySet<string>): Content {
  if (tools.length === 0) return "The catalog";
  const name = (id: string) => (present.has(id) ? toolLink(id) : html`<code>${id}</code>`);
  const names = tools.slice(0, MOST_NAMES).map((id, index) => [index > 0 && ", ", name(id)]);
  return [names, tools.length > MOST_NAMES && ` and ${formatNumber(tools.length - MOST_NAMES)} more`];
}

function changeItem(change: Change): Markup {
  const { message, words, fingerprint } = change;
  const witness = witnessOf(change);
  const waiver = waiverSentence(change);
  return html`<div>
    <p>${withCode(message)} ${isBreak(change) && fingerprint !== "" && html`<small title="The fingerprint, for accepted_changes">${fingerprint}</small>`}</p>
    ${witness && html`<p class="evidence"><b>${witness.label}</b> <code>${witness.json}</code></p>`}
    ${words && html`<p class="evidence">${excerpt(words).map(wordRun)}</p>`}
    ${waiver && note(waiver)}
  </div>`;
}

function wordRun({ op, text }: WordRun): Content {
  if (op === "same") return text;
  return [
    text.startsWith(" ") && " ",
    op === "added" ? html`<ins>${text.trimStart()}</ins>` : html`<del>${text.trimStart()}</del>`,
  ];
}
