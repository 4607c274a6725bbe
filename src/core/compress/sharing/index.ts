import { append, approximateTokens, groupBy, memoizeText } from "../../model/index.js";
import type { Draft } from "../levels.js";
import { type Passage, refersBack, splitPassages } from "../prose/index.js";
import { HEADING, type Note, renderNotes, scopeOf } from "./notes.js";
import { proseOf, remainderOf, type Subject, type ToolProse } from "./tool-prose.js";

/** `,"description":""` */
const DESCRIPTION_KEY_COST = 3;
/** The dash, colon and line break around a note. */
const LINE_COST = 2;
/** A note is further from its parameter than a description is, and the costs are only estimates. */
const LEAST_GAIN = 6;
/** Targets rename other keys, and a note would then use a name that the model does not see. */
const PORTABLE_PARAMETER = /^[A-Za-z_]\w{0,63}$/;

export interface Shared {
  drafts: Draft[];
  instructions: string;
}

/** The pieces of a description that may be moved. */
type UnitsOf = (text: string, subject: Subject) => string[];

/** Moves repeated descriptions, then repeated sentences, into instructions where that is shorter in all. */
export function shareDescriptions(drafts: Draft[]): Shared {
  if (drafts.length < 2) return { drafts, instructions: "" };
  const holders = drafts.map(proseOf);
  const owners = new Map<Subject, ToolProse[]>();
  for (const holder of holders) for (const subject of holder.texts.keys()) append(owners, subject, holder);

  const whole: UnitsOf = (text, subject) => (subject === undefined ? [] : [text]);
  // The first sentence of a tool's description stays.
  const sentences: UnitsOf = (text, subject) => standalone(text)[subject === undefined ? "afterFirst" : "all"];

  const notes: Note[] = [];
  let gain = -approximateTokens(HEADING);
  for (const unitsOf of [whole, sentences]) {
    const candidates = [...owners].flatMap(([subject, tools]) => candidatesFor(subject, tools, unitsOf));
    // Notes with the same scope share the cost of stating it, and those with the same text too the cost of that.
    for (const [scope, group] of groupBy(candidates, (note) => note.scope)) {
      const lines = [...groupBy(group, ({ subject, text }) => `${subject === undefined}${text}`).values()]
        .map(lineOf)
        .filter((line) => line.gain > 0);
      const net = lines.reduce((sum, line) => sum + line.gain, -approximateTokens(scope));
      if (net < LEAST_GAIN) continue;
      gain += net;
      for (const note of lines.flatMap((line) => line.notes)) notes.push(move(note));
    }
  }
  if (gain < LEAST_GAIN) return { drafts, instructions: "" };
  return { drafts: holders.map(remainderOf), instructions: renderNotes(notes) };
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
function candidatesFor(subject: Subject, owners: ToolProse[], unitsOf: UnitsOf): Note[] {
  if (subject !== undefined && !PORTABLE_PARAMETER.test(subject)) return [];
  const byText = new Map<string, ToolProse[]>();
  for (const owner of owners) {
    const texts = owner.texts.get(subject) ?? [];
    if (owner.moved.has(subject) || texts.includes("")) continue;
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
  const tools = new Set(same.flatMap(({ holders }) => holders));
  if (tools.size < 2) return { notes: [], gain: 0 };
  const size = approximateTokens(same[0]?.text ?? "");
  const gainOf = ({ subject, text, holders }: Note) => {
    let gain = -labelCost(subject);
    for (const { texts } of holders) {
      for (const own of texts.get(subject) ?? []) gain += size + (own === text ? DESCRIPTION_KEY_COST : 0);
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
  return subject === undefined ? 0 : approximateTokens(subject) + 2;
}

function move(note: Note): Note {
  for (const { moved } of note.holders)
    moved.set(note.subject, (moved.get(note.subject) ?? new Set<string>()).add(note.text));
  return note;
}
