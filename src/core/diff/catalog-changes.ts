import { type JsonObject, jsonEqual, type Manifest, toPointer } from "../model/index.js";
import type { ChangeDraft } from "./change.js";
import type { ChangeKind } from "./kinds.js";
import { likelyRenames } from "./renames.js";
import { differingKeys, missingFrom } from "./sets.js";
import { gainedInstructions, suspiciousInCatalog } from "./suspicious-text.js";
import { code, keyChange, nowAndWas } from "./wording.js";
import { diffWords, whatHappened } from "./words.js";

const SECTIONS = [
  ["groups", "group"],
  ["categories", "category"],
  ["topics", "topic"],
  ["profiles", "profile"],
] as const;

const PROMPT_FIELDS = ["system_prompt_active", "system_prompt_inactive"];
const PROSE_FIELDS = [...PROMPT_FIELDS, "description", "summary", "content"];

/** How two manifests differ outside their tools. */
export function catalogChanges(old: Manifest, next: Manifest): ChangeDraft[] {
  const drafts = [
    ...gainedInstructions(() => suspiciousInCatalog(old), suspiciousInCatalog(next)),
    ...conventionChanges(old.conventions, next.conventions),
    ...sectionChanges(old, next),
  ];
  for (const field of ["preamble", "invocation_guide"] as const) {
    if (old[field] === next[field]) continue;
    const subject = `The ${field.replace("_", " ")}`;
    drafts.push(proseChange("prompt-changed", `/${field}`, subject, old[field], next[field]));
  }
  for (const field of ["name", "build"] as const) {
    const [before, after] = [old[field], next[field]];
    if (jsonEqual(before, after)) continue;
    const message = `The catalog's ${nowAndWas(field, before, after)}.`;
    drafts.push({ kind: "catalog-changed", path: `/${field}`, message, severity: "patch", detail: [before, after] });
  }
  return drafts;
}

function proseChange(kind: ChangeKind, path: string, subject: string, before = "", after = ""): ChangeDraft {
  const message = `${subject} ${whatHappened(before, after)}.`;
  return { kind, path, message, severity: "patch", words: diffWords(before, after), detail: [before, after] };
}

function conventionChanges(old: string[], next: string[]): ChangeDraft[] {
  const [lost, gained] = [missingFrom(next, old), missingFrom(old, next)];
  const path = "/conventions";
  // A convention says how to fill in arguments, so a change to one is more than wording.
  const change = (kind: ChangeKind, before?: string, after?: string): ChangeDraft => ({
    ...proseChange(kind, path, "A convention", before, after),
    severity: "minor",
  });
  if (lost.length + gained.length === 0 && !jsonEqual(old, next)) {
    const message = "The conventions are in another order.";
    return [{ kind: "convention-changed", path, message, severity: "patch", detail: next }];
  }
  const edited = likelyRenames(lost, gained, (text) => ({ name: text, text }));
  const successors = new Set(edited.values());
  return [
    ...lost.map((text) =>
      change(edited.has(text) ? "convention-changed" : "convention-removed", text, edited.get(text)),
    ),
    ...gained.filter((text) => !successors.has(text)).map((text) => change("convention-added", undefined, text)),
  ];
}

function sectionChanges(old: Manifest, next: Manifest): ChangeDraft[] {
  return SECTIONS.flatMap(([section, noun]) =>
    differingKeys<object>(old[section], next[section]).flatMap(([id, before, after]): ChangeDraft[] => {
      const named = `${noun} ${code(id)}`;
      if (before && after) return entryChanges(`${noun}-changed`, [section, id], named, { ...before }, { ...after });
      const base = { path: toPointer([section, id]), detail: [before, after] };
      const severity = noun === "category" ? "patch" : "minor";
      if (after) return [{ ...base, kind: `${noun}-added`, message: `New ${named}.`, severity }];
      const removed = { ...base, kind: `${noun}-removed`, message: `The ${named} was removed.`, severity } as const;
      if (noun !== "profile") return [removed];
      return [
        { ...removed, message: `${removed.message} A host that asks for it gets no tools.`, severity: "breaking" },
      ];
    }),
  );
}

function entryChanges(
  kind: ChangeKind,
  place: string[],
  named: string,
  old: Record<string, unknown>,
  next: Record<string, unknown>,
): ChangeDraft[] {
  return differingKeys(old, next).map(([field, before, after]) => {
    const path = toPointer([...place, field]);
    if (!PROSE_FIELDS.includes(field)) {
      const happened =
        field === "metadata"
          ? `${code(field)} ${keyChange(before as JsonObject | undefined, after as JsonObject | undefined)}`
          : nowAndWas(field, before, after);
      const message = `In ${named}, ${happened}.`;
      return { kind, path, message, severity: "patch", detail: [before, after] };
    }
    const proseKind = PROMPT_FIELDS.includes(field) ? "prompt-changed" : kind;
    return proseChange(proseKind, path, `In ${named}, ${code(field)}`, String(before ?? ""), String(after ?? ""));
  });
}
