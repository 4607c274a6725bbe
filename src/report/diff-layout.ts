import type { Coverage, FailOn } from "../core/diff/index.js";
import { type Change, clip, code, type DiffReport, foldRepeats, isBreak, type WordRun } from "../core/diff/index.js";
import { append, formatNumber, groupBy, listWords, type Place, plural } from "../core/model/index.js";

// What the terminal and Markdown forms of a diff have in common.

export interface Section {
  id: "breaking" | "unproven" | "caution" | "waived" | "added" | "minor" | "patch";
  title: string;
  count: number;
  entries: Entry[];
}

/** The changes to one tool, to the catalog (no tools), or to several tools alike. */
export interface Entry {
  tools: string[];
  changes: Change[];
}

const LEAST_FOLDED = 3;

const TITLES: Record<Section["id"], string> = {
  breaking: "Breaking",
  unproven: "Not proved safe",
  caution: "Worth a look",
  waived: "Breaking, but waived",
  added: "New tools",
  minor: "Compatible changes",
  patch: "Wording and details",
};

function sectionOf(change: Change): Section["id"] {
  if (isBreak(change) && change.waived) return "waived";
  if (change.kind === "tool-added" && change.severity === "minor") return "added";
  return change.caution && !isBreak(change) ? "caution" : change.severity;
}

/** Says once what happened alike to several tools, without their several fingerprints. */
export function withRepeatsFolded(
  changes: readonly Change[],
  mayFold: (change: Change) => boolean,
): { change: Change; tools: string[] }[] {
  const folded = foldRepeats(changes, LEAST_FOLDED, mayFold);
  return folded.map(({ change, tools }) => ({
    tools,
    change: tools.length > 1 ? { ...change, fingerprint: "" } : change,
  }));
}

/** The fingerprint of a change that a reader may want to accept. */
export function shownFingerprint(change: Change): string {
  return isBreak(change) || change.caution ? change.fingerprint : "";
}

const hasNoWitness = (change: Change) => !isBreak(change) || change.kind.startsWith("unread-");

/** Worst first. Breaks with witnesses of their own are never folded together. */
export function sectionsOf({ changes }: DiffReport): Section[] {
  return (Object.keys(TITLES) as Section["id"][]).flatMap((id) => {
    const own = changes.filter((change) => sectionOf(change) === id);
    const shown = id === "added" ? own.map(withoutLabel) : foldSharedEdits(own);
    const entries = new Map<string, Entry>();
    for (const { change, tools } of withRepeatsFolded(shown, hasNoWitness)) {
      const key = JSON.stringify(tools);
      if (!entries.has(key)) entries.set(key, { tools, changes: [] });
      entries.get(key)?.changes.push(change);
    }
    const isShared = ({ tools }: Entry) => Number(tools.length !== 1);
    const sorted = [...entries.values()].sort((a, b) => isShared(b) - isShared(a));
    return own.length > 0 ? [{ id, title: TITLES[id], count: own.length, entries: sorted }] : [];
  });
}

/** The section's title says it. */
function withoutLabel(change: Change): Change {
  return { ...change, message: change.message.replace(/^New tool\. /, "") };
}

/** Where the same words went into or out of many texts, drops what surrounds them, so that they fold into one entry. */
function foldSharedEdits(changes: Change[]): Change[] {
  const elided = ({ words }: Change) => words?.map(({ op, text }) => ({ op, text: op === "same" ? "…" : text }));
  const keyOf = (change: Change) => JSON.stringify([change.message, elided(change)]);
  const contexts = new Map<string, string[]>();
  for (const change of changes) if (change.words) append(contexts, keyOf(change), JSON.stringify(change.words));
  const isWidespread = (texts: string[]) => texts.length >= LEAST_FOLDED && new Set(texts).size > 1;
  const shared = new Set([...contexts].filter(([, texts]) => isWidespread(texts)).map(([key]) => key));
  return changes.map((change) =>
    change.words && shared.has(keyOf(change)) ? { ...change, words: elided(change) } : change,
  );
}

export function entryName({ tools }: Entry): string {
  return tools.length === 0 ? "Catalog" : listWords(tools.map(code), 4);
}

/** "2 breaking changes, 5 minor, 1 patch" */
export function tally({ changes }: DiffReport): string {
  const count = (severity: Change["severity"]) => changes.filter((change) => change.severity === severity).length;
  const waived = changes.filter((change) => isBreak(change) && change.waived).length;
  const parts = (["breaking", "unproven", "minor", "patch"] as const)
    .filter((severity) => count(severity) > 0)
    .map((severity) => `${formatNumber(count(severity))} ${severity}`);
  return `${plural(changes.length, "change")}: ${parts.join(", ")}${waived ? ` (${formatNumber(waived)} waived)` : ""}`;
}

export function signed(difference: number): string {
  return `${difference < 0 ? "-" : "+"}${formatNumber(Math.abs(difference))}`;
}

export function tokenSentence({ tokens: { before, after, estimated } }: DiffReport): string {
  const label = estimated ? "Tokens (estimated)" : "Tokens";
  if (before === after) return `${label}: ${formatNumber(after)}, as before.`;
  const share = before > 0 ? `, ${after < before ? "" : "+"}${((100 * (after - before)) / before).toFixed(1)}%` : "";
  return `${label}: ${formatNumber(before)} → ${formatNumber(after)} (${signed(after - before)}${share}).`;
}

export function cacheSentence({ cache: { invalidated, tool } }: DiffReport): string {
  if (!invalidated) return "The cached prompt prefix stays valid.";
  return `The cached prompt prefix is invalidated, from ${tool === undefined ? "the system prompt" : code(tool)} on.`;
}

/** "50 tools read in full, 3 in part." A report that an earlier release stored does not say. */
export function coverageSentence({ coverage }: Partial<DiffReport>): string {
  if (!coverage) return "";
  const inPart = new Set(coverage.partial.flatMap(({ tool }) => tool ?? [])).size;
  const others = coverage.partial.filter(({ tool }) => tool === undefined).length;
  return [
    `${plural(coverage.tools - inPart, "tool")} read in full${inPart > 0 ? `, ${formatNumber(inPart)} in part` : ""}.`,
    ...(others > 0 ? [`Which tools are offered also depends on unread code in ${plural(others, "place")}.`] : []),
  ].join(" ");
}

export function placeName({ file = "", line }: Place): string {
  return line === undefined ? file : `${file}:${line}`;
}

/** Up to `limit` of the gaps in coverage, and how many more there are. */
export function gapLines({ coverage }: Partial<DiffReport>, limit: number): string[] {
  const gaps = [...groupBy(coverage?.partial ?? [], ({ file, line, reason }) => `${file} ${line} ${reason}`).values()];
  const lines = gaps.slice(0, limit).map((alike) => {
    const { reason, ...place } = alike[0] as Coverage["partial"][number];
    const tools = listWords(
      alike.flatMap(({ tool }) => (tool === undefined ? [] : code(tool))),
      3,
    );
    return `${[tools, place.file && code(placeName(place))].filter(Boolean).join(" at ")}: ${reason}.`;
  });
  return gaps.length > limit ? [...lines, `And ${formatNumber(gaps.length - limit)} more.`] : lines;
}

export function spentWaiverSentence({ unused_waivers }: DiffReport): string | undefined {
  const fingerprints = unused_waivers.map(({ fingerprint }) => code(fingerprint));
  const subject =
    fingerprints.length > 1
      ? `The waivers ${listWords(fingerprints, 10)} match`
      : `The waiver ${fingerprints[0]} matches`;
  return (
    fingerprints[0] &&
    `${subject} no change. Once a break is deployed, \`toolreg accept OLD --prune\` removes its waiver.`
  );
}

const WITNESS_LABELS = { rejected: "Now rejected", ignored: "No longer works", output: "May now return" };

export function witnessOf({ witness, witness_kind }: Change): { label: string; json: string } | undefined {
  return witness_kind && { label: WITNESS_LABELS[witness_kind], json: clip(JSON.stringify(witness), 400) };
}

export function waiverSentence({ waived, reason }: Change): string | undefined {
  if (waived === "experimental") return "Exempt: the tool was experimental.";
  if (waived === "gate") return "Exempt: the catalog's `gate` passes this kind of change.";
  return waived && `Accepted${reason ? `: ${reason}` : "."}`;
}

const CONTEXT = 40;
const LONGEST_EDIT = 400;

/** A model reads these, so a reviewer has to see them come in. The joiner inside emoji is left alone. */
const INVISIBLE = /[^\P{Cf}\u200d]/gu;
const codePoint = (character: string) => `\\u{${character.codePointAt(0)?.toString(16)}}`;

/** The runs on one line each, with long unchanged stretches cut down to their ends. Edges keep their spaces. */
export function excerpt(words: readonly WordRun[]): WordRun[] {
  if (words.every(({ op }) => op === "same")) return [{ op: "same", text: "Only in spacing." }];
  return words.map(({ op, text: whole }, index) => {
    const text = whole.replace(/\s+/g, " ");
    if (op !== "same") return { op, text: clip(text.replace(INVISIBLE, codePoint), LONGEST_EDIT) };
    if (text.length <= 2 * CONTEXT + 10) return { op, text };
    const head = index === 0 ? "" : text.slice(0, CONTEXT).replace(/(?<=\S) \S*$/, " ");
    const tail = index === words.length - 1 ? "" : text.slice(-CONTEXT).replace(/^\S* (?=\S)/, " ");
    return { op, text: `${head}…${tail}`.toWellFormed() };
  });
}

/** Marks a run, leaving the spaces around it outside the mark. */
export function markRun(text: string, mark: (words: string) => string): string {
  return `${text.startsWith(" ") ? " " : ""}${mark(text.trim())}${text.endsWith(" ") ? " " : ""}`;
}

/**
 * Why the gate failed, and the way through it.
 * If the new side is a catalog, `sides` are the arguments that repeat the comparison, or none if no arguments can.
 */
export function gateSentence(failing: readonly Change[], failOn: FailOn, sides?: readonly string[]): string {
  const command = sides &&
    sides.length > 0 && ["toolreg accept", ...sides, ...(failOn === "breaking" ? [] : ["--fail-on", failOn])];
  return [
    `${plural(failing.length, "change fails", "changes fail")} --fail-on ${failOn}.`,
    ...(command ? [`To accept all, run: ${command.join(" ")} --reason "Say why"`] : []),
    "To accept one, add it to the catalog:",
    "",
    "  accepted_changes:",
    `    - { fingerprint: ${failing[0]?.fingerprint}, reason: Say why }`,
    ...(sides
      ? []
      : [
          "",
          "If there is no catalog, put those lines in a new tool_catalog.yaml, with one that names your code, such as `sources: [src]`.",
        ]),
  ].join("\n");
}
