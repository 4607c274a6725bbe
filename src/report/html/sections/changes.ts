import { type Change, type DiffReport, isBreak, type WordRun } from "../../../core/diff/index.js";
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
import type { Archive, Report } from "../data/index.js";
import { type Content, html, type Markup } from "../markup.js";
import { empty, note, withCode } from "../parts.js";
import { more, toolNames } from "../tables.js";

const SHOWN_ENTRIES = 30;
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
    ${note([totalSentence(diff, archive), " ", withCode(cacheSentence(diff))])}
    ${diff.changes.some(({ words }) => words) && note(html`In a text, <del>red</del> was removed and <ins>green</ins> was added.`)}
    ${withDefaultsApart(diff).map((section) => changeList(section, present))}`;
}

/** In the totals of the chart of versions. */
function totalSentence(diff: DiffReport, { versions }: Archive): string {
  const [before = 0, after = 0] = versions.slice(-2).map(({ total }) => total);
  return tokenSentence({ ...diff, tokens: { before, after, by_tool: [] } }).replace(/, [-+]0\.0%/, "");
}

/** A default that moves breaks no call but changes what the call does, so it is never among the folded details. */
function withDefaultsApart(diff: DiffReport): Section[] {
  const isDefault = (change: Change) => change.kind.endsWith("default-changed") && !isBreak(change);
  const others = sectionsOf({ ...diff, changes: diff.changes.filter((change) => !isDefault(change)) });
  const changes = diff.changes.filter(isDefault).map((change): Change => ({ ...change, caution: true }));
  return [
    ...others.filter(({ id }) => URGENT.includes(id)),
    ...sectionsOf({ ...diff, changes }).map((section) => ({ ...section, title: "Changed defaults" })),
    ...others.filter(({ id }) => !URGENT.includes(id)),
  ];
}

function changeList({ id, title, count, entries }: Section, present: ReadonlySet<string>): Markup {
  const isOpen = URGENT.includes(id) || count <= FEW_CHANGES;
  const items = entries.map((entry) => {
    return html`<dt>${subject(entry, present)}</dt><dd>${entry.changes.map(changeItem)}</dd>\n`;
  });
  return html`<details class="card changes ${id}"${isOpen && " open"}>
    <summary>${title} <span class="badge">${count}</span></summary>
    <dl>${items.slice(0, SHOWN_ENTRIES)}</dl>
    ${more(items.length - SHOWN_ENTRIES, html`<dl>${items.slice(SHOWN_ENTRIES)}</dl>`)}
  </details>`;
}

function subject({ tools }: Entry, present: ReadonlySet<string>): Content {
  return tools.length === 0 ? "The catalog" : toolNames(tools, { known: present });
}

function changeItem(change: Change): Markup {
  const { words, more_values: rest = [], fingerprint } = change;
  const message = rest.length > 0 ? change.message.replace(/` or [\d,]+ more\b/, "`") : change.message;
  const witness = witnessOf(change);
  const waiver = waiverSentence(change);
  return html`<div>
    <p>${withCode(message)} ${isBreak(change) && fingerprint !== "" && html`<small title="The fingerprint, for accepted_changes">${fingerprint}</small>`}</p>
    ${more(rest.length, html`<p class="evidence"><code>${rest.map((value) => JSON.stringify(value)).join(", ")}</code></p>`)}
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
