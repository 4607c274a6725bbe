import { type Change, clip, type DiffReport, type WordRun } from "../core/diff/index.js";
import { formatNumber, plural } from "../core/model/index.js";
import {
  cacheSentence,
  coverageSentence,
  type Entry,
  entryName,
  excerpt,
  gapLines,
  markRun,
  placeName,
  type Section,
  sectionsOf,
  shownFingerprint,
  signed,
  spentWaiverSentence,
  tally,
  tokenSentence,
  waiverSentence,
  witnessOf,
} from "./diff-layout.js";
import { escapeMarkdown, inlineMarkdown, markdownCode } from "./escape.js";

/** GitHub takes 65,536 characters in a comment. The rest is room for the headings, the token table and a bot's footer. */
const ROOM_FOR_CHANGES = 48_000;
const TOKEN_ROWS = 20;
const GAP_ROWS = 10;
/** Entries of an open section that are shown before the rest is folded. */
const OPEN_ENTRIES = 15;
const ALWAYS_OPEN: Section["id"][] = ["breaking", "unproven", "caution"];

/** A pull request comment: the worst first, details folded, within GitHub's size limit. */
export function diffMarkdown(report: DiffReport): string {
  const { from, to, bump, changes } = report;
  const versions = [from, to].map((label) => markdownCode(clip(label, 120))).join(" → ");
  const blocks = [
    `## Tool changes: ${bump === "none" ? "none" : `${bump} version bump`}`,
    bump === "none" ? `${versions}: no changes.` : `${versions}: ${tally(report)}.`,
    `${coverageSentence(report)} ${tokenSentence(report)} ${inlineMarkdown(cacheSentence(report))}`.trimStart(),
  ];
  const budget = { left: ROOM_FOR_CHANGES };
  const sections = sectionsOf(report);
  for (const section of sections) {
    const isOpen = ALWAYS_OPEN.includes(section.id) || changes.length <= OPEN_ENTRIES;
    blocks.push(...sectionBlocks(section, isOpen, budget));
  }
  const gaps = gapLines(report, GAP_ROWS).map((line) => `- ${inlineMarkdown(line)}`);
  if (gaps.length > 0) blocks.push(folded("What could not be read", gaps.join("\n")));
  blocks.push(...tokenTable(report));
  const spent = spentWaiverSentence(report);
  if (spent) blocks.push(folded(plural(report.unused_waivers.length, "spent waiver"), inlineMarkdown(spent)));
  if (sections.some(({ id }) => id === "breaking" || id === "unproven")) {
    blocks.push(
      'To accept these breaks, run `toolreg accept OLD --reason "Say why"`, which adds them to `accepted_changes`.',
    );
  }
  return `${blocks.join("\n\n")}\n`;
}

function sectionBlocks({ title, count, entries }: Section, isOpen: boolean, budget: { left: number }): string[] {
  const items: string[] = [];
  let leftOut = count;
  for (const entry of entries) {
    const lines: string[] = [];
    for (const change of entry.changes) {
      const text = changeText(change);
      budget.left -= byteLength(text) + (lines.length === 0 ? byteLength(entryName(entry)) + 30 : 5);
      if (budget.left < 0) break;
      lines.push(text);
      leftOut -= Math.max(1, entry.tools.length);
    }
    if (lines.length > 0) items.push(entryText(entry, lines));
    if (budget.left < 0) break;
  }
  if (leftOut > 0) items.push(`- ${plural(leftOut, "more change")} did not fit. \`--format json\` lists them all.`);

  const heading = `${title} (${formatNumber(count)})`;
  if (!isOpen) return [folded(heading, items.join("\n"))];
  if (items.length <= OPEN_ENTRIES + 5) return [`### ${heading}`, items.join("\n")];
  const rest = folded("The rest", items.slice(OPEN_ENTRIES).join("\n"));
  return [`### ${heading}`, items.slice(0, OPEN_ENTRIES).join("\n"), rest];
}

const encoder = new TextEncoder();
const byteLength = (text: string) => encoder.encode(text).length;

function folded(summary: string, body: string): string {
  return `<details>\n<summary>${summary}</summary>\n\n${body}\n\n</details>`;
}

function entryText(entry: Entry, changes: string[]): string {
  const name = `**${inlineMarkdown(entryName(entry))}**`;
  return changes.length === 1 ? `- ${name}: ${changes[0]}` : [`- ${name}`, ...changes].join("\n  - ");
}

function changeText(change: Change): string {
  const { message, words, fingerprint } = change;
  const witness = witnessOf(change);
  const waiver = waiverSentence(change);
  return [
    `${inlineMarkdown(message)}${shownFingerprint(change) && ` <sub>${fingerprint}</sub>`}`,
    witness && `${witness.label}: ${markdownCode(witness.json)}`,
    change.place?.file && markdownCode(clip(placeName(change.place), 200)),
    words && wordDiff(words),
    waiver && escapeMarkdown(clip(waiver, 400)),
  ]
    .filter(Boolean)
    .join("<br>");
}

function wordDiff(words: WordRun[]): string {
  const tags = { removed: "del", added: "ins" };
  return excerpt(words)
    .map(({ op, text }) => {
      if (op === "same") return escapeMarkdown(text);
      return markRun(text, (edit) => `<${tags[op]}>${escapeMarkdown(edit)}</${tags[op]}>`);
    })
    .join("");
}

function tokenTable({ tokens: { by_tool } }: DiffReport): string[] {
  if (by_tool.length === 0) return [];
  const rows = by_tool.slice(0, TOKEN_ROWS).map(({ tool, before, after }) => {
    const cells = [
      markdownCode(clip(tool, 80), true),
      formatNumber(before),
      formatNumber(after),
      signed(after - before),
    ];
    return `| ${cells.join(" | ")} |`;
  });
  const scope = by_tool.length > TOKEN_ROWS ? ` (the largest ${TOKEN_ROWS} of ${formatNumber(by_tool.length)})` : "";
  const header = ["| Tool | Before | After | Change |", "| --- | ---: | ---: | ---: |"];
  return [folded(`Tokens by tool${scope}`, [...header, ...rows].join("\n"))];
}
