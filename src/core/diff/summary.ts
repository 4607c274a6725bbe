import { listWords, oneLine } from "../model/index.js";
import { type Change, type DiffReport, isBreak } from "./change.js";
import { foldRepeats } from "./fold.js";
import type { ChangeKind } from "./kinds.js";
import { clip } from "./wording.js";
import { newText } from "./words.js";

const MAX_LINES = 40;

/** What a model acts on. Listing these, and not the others, keeps bindings and metadata out whatever kinds are added. */
const FOR_MODELS: Partial<Record<ChangeKind, true>> = {
  "tool-added": true,
  "tool-removed": true,
  "tool-renamed": true,
  "tool-disabled": true,
  "tool-enabled": true,
  "tool-deprecated": true,
  "tool-no-longer-read-only": true,
  "description-changed": true,
  "format-changed": true,
  "convention-added": true,
  "convention-removed": true,
  "convention-changed": true,
  "prompt-changed": true,
};

function concernsModel(change: Change): boolean {
  const { kind, severity, path, caution } = change;
  if (kind === "parameter-moved") return false;
  if (kind.startsWith("output-")) return isBreak(change);
  if (kind.startsWith("parameter-")) return severity !== "patch" || kind === "parameter-description-changed";
  // A tool that came or went as a patch was never on offer.
  if (kind.startsWith("tool-") && severity === "patch") return false;
  if (kind === "annotation-changed") return caution === true;
  return FOR_MODELS[kind] === true && !/^\/(title|summary|invocation_guide)$|\/system_prompt_inactive$/.test(path);
}

/** Tells a model that knows the old tools what it has to do differently, worst first, in a few lines. */
export function summariseDiff({ from, to, bump, changes }: DiffReport): string {
  const versions = from === to ? "" : ` from ${from} to ${to}`;
  const entries = foldRepeats(changes.filter(concernsModel), 2);
  if (bump === "none") return "The tools have not changed.";
  if (entries.length === 0) return `The tools were updated${versions}. Nothing changes in how you call them.`;

  const lines = entries.slice(0, MAX_LINES).map(({ change, tools }) => {
    // A model has to learn every name that is gone.
    const names = listWords(tools, isBreak(change) ? 200 : 12);
    return `- ${names && `${names}: `}${sentenceFor(change)}`;
  });
  const others = [...new Set(entries.slice(MAX_LINES).flatMap(({ tools }) => tools))];
  if (others.length > 0) lines.push(`- Also changed, so look them up before use: ${listWords(others, 60)}.`);
  return [`The tools changed${versions}:`, ...lines.map(oneLine)].join("\n");
}

function sentenceFor({ kind, message, words }: Change): string {
  if (kind === "tool-no-longer-read-only") return "The tool is no longer read-only.";
  if (kind === "tool-disabled") return "The tool is no longer available.";
  const sentence = message.replace(/ This could not be proved safe:.*/s, "");
  if (words === undefined) return sentence;
  const text = oneLine(newText(words));
  if (text === "") return `${sentence} It said: ${clip(oneLine(words[0]?.text ?? ""), 120)}`;
  // In a long text, start at the sentence that has the first edit.
  const unchanged = words[0]?.op === "same" && text.length > 240 ? oneLine(words[0].text) : "";
  const start = unchanged.lastIndexOf(". ") + 1;
  return `${sentence} Now: ${start > 0 ? "…" : ""}${clip(text.slice(start), 240)}`;
}
