import { append, approximateTokens, groupBy, memoizeText, sha256Hex, type Tool } from "../../model/index.js";
import { type Passage, refersBack, splitPassages } from "../prose/index.js";
import { HEADING, type Holder, type Note, renderNotes, scopeOf } from "./notes.js";
import type { Moved, Prose, Subject } from "./tool-prose.js";

export { proseOf, remainderOf } from "./tool-prose.js";

/** `,"description":""` */
const DESCRIPTION_KEY_COST = 3;
/** The dash, colon and line break around a note. */
const LINE_COST = 2;
/** A note is further from its parameter than a description is, and the costs are only estimates. */
const LEAST_GAIN = 6;
/** Targets rename other keys, and a note would then use a name that the model does not see. */
const PORTABLE_PARAMETER = /^[A-Za-z_]\w{0,63}$/;
/** The same goes for the names of tools. */
const PORTABLE_TOOL = /^[A-Za-z][\w-]{0,63}$/;

export interface Shared {
  moved: ReadonlyMap<Tool, Moved>;
  instructions: string;
}

export const NOTHING_SHARED: Shared = { moved: new Map(), instructions: "" };

/** The pieces of a description that may be moved. */
type UnitsOf = (text: string, subject: Subject) => string[];

/** Moves repeated descriptions, then repeated sentences, into instructions where that is shorter in all. */
export function shareDescriptions(tools: readonly Tool[], prose: readonly Prose[]): Shared {
  const owners = new Map<Subject, Holder[]>();
  for (const [at, tool] of tools.entries()) {
    const nameCost = PORTABLE_TOOL.test(tool.tool_id) ? approximateTokens(`, ${tool.tool_id}`) : Infinity;
    for (const [subject, texts] of prose[at] ?? []) append(owners, subject, { tool, nameCost, texts, hasGiven: false });
  }

  const whole: UnitsOf = (text, subject) => (subject === null ? [] : [text]);
  // The first sentence of a tool's description stays.
  const sentences: UnitsOf = (text, subject) => standalone(text)[subject === null ? "afterFirst" : "all"];

  const notes: Note[] = [];
  let gain = -approximateTokens(HEADING);
  for (const unitsOf of [whole, sentences]) {
    const candidates = [...owners].flatMap(([subject, tools]) => candidatesFor(subject, tools, unitsOf));
    // Notes with the same scope share the cost of stating it, and those with the same text too the cost of that.
    for (const [scope, group] of groupBy(candidates, (note) => note.scope)) {
      const lines = [...groupBy(group, ({ subject, text }) => `${subject === null}${text}`).values()]
        .map(lineOf)
        .filter((line) => line.gain > 0);
      const net = lines.reduce((sum, line) => sum + line.gain, -approximateTokens(scope));
      if (net < LEAST_GAIN) continue;
      gain += net;
      for (const note of lines.flatMap((line) => line.notes)) {
        notes.push(note);
        for (const holder of note.holders) holder.hasGiven = true;
      }
    }
  }
  return gain < LEAST_GAIN ? NOTHING_SHARED : { moved: movedBy(notes), instructions: renderNotes(notes) };
}

/** The passages that depend on no neighbour, and that none depends on. */
const standalone = memoizeText((description) => {
  const passages = splitPassages(description);
  const dependent = passages.map(refersBack);
  const free = passages.filter((_, index) => !dependent[index] && !dependent[index + 1]);
  const textsOf = (some: readonly Passage[]) => some.map(({ text }) => text);
  return { all: textsOf(free), afterFirst: textsOf(free.filter((passage) => passage !== passages[0])) };
});

/** `owners` are all the tools that have the subject, whatever they say about it. */
function candidatesFor(subject: Subject, owners: Holder[], unitsOf: UnitsOf): Note[] {
  if (subject !== null && !PORTABLE_PARAMETER.test(subject)) return [];
  const byText = new Map<string, Holder[]>();
  for (const owner of owners) {
    const { texts } = owner;
    if (owner.hasGiven || texts.includes("")) continue;
    // A note cannot tell two parameters of one name apart, so a tool gives up only what all of them say.
    const common = texts.map((text) => unitsOf(text, subject)).reduce(intersection);
    for (const text of common) if (byText.get(text)?.at(-1) !== owner) append(byText, text, owner);
  }
  return [...byText]
    .filter(([, holders]) => holders.length > 1 || owners.length === 1)
    .map(([text, all]) => {
      const { holders, scope } = scopeOf(all, owners);
      return { subject, text, holders, scope };
    });
}

function intersection(these: string[], those: string[]): string[] {
  const others = new Set(those);
  return these.filter((text) => others.has(text));
}

/** What it gains to say a text once. `same` has a note for each subject that the text is about. */
function lineOf(same: Note[]): { notes: Note[]; gain: number } {
  // What only one tool says is no convention, however often it says it.
  const tools = new Set(same.flatMap(({ holders }) => holders.map(({ tool }) => tool)));
  if (tools.size < 2) return { notes: [], gain: 0 };
  const size = approximateTokens(same[0]?.text ?? "");
  const gainOf = ({ subject, text, holders }: Note) => {
    let gain = -labelCost(subject);
    for (const { texts } of holders) {
      for (const own of texts) gain += size + (own === text ? DESCRIPTION_KEY_COST : 0);
    }
    return gain;
  };
  const paying = same.map((note) => ({ note, gain: gainOf(note) })).filter(({ gain }) => gain > 0);
  return {
    notes: paying.map(({ note }) => note),
    gain: paying.reduce((sum, { gain }) => sum + gain, -size - LINE_COST),
  };
}

function labelCost(subject: Subject): number {
  return subject === null ? 0 : approximateTokens(subject) + 2;
}

function movedBy(notes: readonly Note[]): Map<Tool, Moved> {
  const byTool = new Map<Tool, Moved>();
  for (const { subject, text, holders } of notes) {
    const digest = sha256Hex(JSON.stringify([subject, text])).slice(0, 16);
    for (const { tool } of holders) {
      const moved = byTool.get(tool) ?? { texts: new Map(), digests: "" };
      moved.texts.set(subject, (moved.texts.get(subject) ?? new Set<string>()).add(text));
      moved.digests += digest;
      byTool.set(tool, moved);
    }
  }
  return byTool;
}
