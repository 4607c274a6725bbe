import { type Json, jsonEqual, type Path, plural, type TypeName } from "../model/index.js";
import { coversType, FORMAT_LIMITS, isAssertion, listTypes } from "../schema/index.js";
import type { ChangeDraft, WordRun } from "./change.js";
import type { EditKind } from "./kinds.js";
import type { Outline } from "./outline.js";
import { differingKeys, missingFrom } from "./sets.js";
import { codes, literal, literals, MOST_LISTED, nowAndWas } from "./wording.js";
import { diffWords } from "./words.js";

/** One difference between two schemas, in words. */
export interface Edit {
  kind: EditKind;
  path: Path;
  /** What follows the value's name in a sentence. */
  predicate: string;
  /** How it seems to move the set of valid values; or, where the comparison has no say, how much it matters. */
  effect: "narrows" | "widens" | "shifts" | "unproven" | "minor" | "patch";
  /** The keywords whose rejections it would explain. */
  keywords?: string[];
  /** The value's new path, after a rename. */
  movedTo?: Path;
  detail?: unknown;
  detailInOrderOf?: ChangeDraft["detailInOrderOf"];
  words?: WordRun[];
  moreValues?: Json[];
  caution?: true;
}

const SHORT_LIST = 6;
const TIGHTENED = { kind: "constraint-tightened", effect: "narrows" } as const;
const RELAXED = { kind: "constraint-relaxed", effect: "widens" } as const;

type LocalEdit = Omit<Edit, "path">;

/** How one value differs, leaving its members aside. */
export function valueEdits(old: Outline, next: Outline, path: Path): Edit[] {
  const constraints = areUnrelated(old, next)
    ? []
    : [...enumEdits(old, next), ...limitEdits(old, next), ...ruleEdits(old, next), ...opennessEdits(old, next)];
  // What a rule no longer says may be said by a new `not`, and the other way round.
  const hasMoved = !jsonEqual(old.rest.not, next.rest.not);
  const mayMislead = ({ effect }: LocalEdit) =>
    hasMoved && (effect === "widens" ? next : effect === "narrows" ? old : undefined)?.rest.not !== undefined;
  const rules = [...typeEdits(old, next), ...constraints].filter((edit) => !mayMislead(edit));
  return [...rules, ...proseEdits(old, next)].map((edit) => ({ ...edit, path }));
}

/** The comparison may assume that no undeclared property is sent, and then does not see these. */
export function isAboutOpenness({ keywords }: Edit): boolean {
  return keywords?.includes("additionalProperties") ?? false;
}

/** The two have no type in common, so that nothing else about them is worth comparing. */
export function areUnrelated({ types: old }: Outline, { types: next }: Outline): boolean {
  if (old === undefined || next === undefined) return false;
  return !old.some((type) => coversType(next, type)) && !next.some((type) => coversType(old, type));
}

export function typeWords(types: readonly TypeName[] | undefined): string {
  if (types === undefined) return "any type";
  return listTypes(types.filter((type) => type !== "integer" || !types.includes("number"))) || "nothing";
}

function typeEdits(old: Outline, next: Outline): LocalEdit[] {
  const exceeds = (a: Outline, b: Outline) =>
    a.types === undefined ? b.types !== undefined : a.types.some((type) => !coversType(b.types, type));
  const [lost, gained] = [exceeds(old, next), exceeds(next, old)];
  const listsSayIt = old.values && next.values && !areUnrelated(old, next);
  if ((!lost && !gained) || listsSayIt) return [];
  return [
    {
      kind: "type-changed",
      predicate: `${lost ? "must" : "may"} now be ${typeWords(next.types)} (was ${typeWords(old.types)})`,
      effect: lost && gained ? "shifts" : lost ? "narrows" : "widens",
      keywords: ["type"],
      detail: next.types?.toSorted(),
    },
  ];
}

function enumEdits({ values: old }: Outline, { values: next }: Outline): LocalEdit[] {
  const keywords = ["enum", "const"];
  const more = (values: Json[]) => (values.length > MOST_LISTED ? values.slice(MOST_LISTED) : undefined);
  const narrowed = (predicate: string, detail: Json[]): LocalEdit[] => [
    { kind: "enum-narrowed", predicate, effect: "narrows", keywords, detail, moreValues: more(detail) },
  ];
  const widened = (predicate: string, detail?: Json[]): LocalEdit[] => [
    { kind: "enum-widened", predicate, effect: "widens", keywords, detail, moreValues: more(detail ?? old ?? []) },
  ];
  if (old === undefined) return next ? narrowed(`must now be ${literals(next, "or")}`, next) : [];
  if (next === undefined) return widened(`is no longer limited to ${literals(old, "or")}`);
  const [lost, gained] = [missingFrom(next, old), missingFrom(old, next)];
  const instead = gained.length > 0 && next.length <= SHORT_LIST ? ` (now ${literals(next, "or")})` : "";
  const also = lost.length < old.length ? "also " : "";
  return [
    ...(lost.length > 0 ? narrowed(`can no longer be ${literals(lost, "or")}${instead}`, lost) : []),
    ...(gained.length > 0 ? widened(`can now ${also}be ${literals(gained, "or")}`, gained) : []),
  ];
}

interface Limit {
  /** The inclusive keyword, then any exclusive one. */
  keywords: string[];
  /** 1 where a greater value is stricter. */
  sign: 1 | -1;
  unit?: [one: string, many?: string];
}

const LIMITS: Limit[] = [
  { keywords: ["minimum", "exclusiveMinimum"], sign: 1 },
  { keywords: ["maximum", "exclusiveMaximum"], sign: -1 },
  { keywords: ["minLength"], sign: 1, unit: ["character"] },
  { keywords: ["maxLength"], sign: -1, unit: ["character"] },
  { keywords: ["minItems"], sign: 1, unit: ["item"] },
  { keywords: ["maxItems"], sign: -1, unit: ["item"] },
  { keywords: ["minProperties"], sign: 1, unit: ["property", "properties"] },
  { keywords: ["maxProperties"], sign: -1, unit: ["property", "properties"] },
];

function limitEdits(old: Outline, next: Outline): LocalEdit[] {
  return LIMITS.flatMap((limit): LocalEdit[] => {
    const [before, after] = [boundOf(old, limit), boundOf(next, limit)];
    if (jsonEqual(before, after)) return [];
    const verb = limit.unit ? "have" : "be";
    const tighter = after !== undefined && (before === undefined || strictness(after, before, limit) > 0);
    const was = before && after ? ` (was ${before.text})` : "";
    const predicate = after
      ? `${tighter ? "must now" : "now only has to"} ${verb} ${after.text}${was}`
      : `no longer has to ${verb} ${before?.text}`;
    const { keywords } = limit;
    const detail = [keywords[0], after?.value, after?.exclusive];
    return [{ ...(tighter ? TIGHTENED : RELAXED), predicate, keywords, detail }];
  });
}

interface Bound {
  value: number;
  exclusive: boolean;
  text: string;
}

function strictness(a: Bound, b: Bound, { sign }: Limit): number {
  return sign * (a.value - b.value) || Number(a.exclusive) - Number(b.exclusive);
}

function boundOf({ rest }: Outline, limit: Limit): Bound | undefined {
  const { keywords, sign, unit } = limit;
  const relations = sign > 0 ? ["at least", "greater than"] : ["at most", "less than"];
  const bounds = keywords.flatMap((keyword, index) => {
    const value = rest[keyword];
    if (typeof value !== "number" || (unit && sign > 0 && value === 0)) return [];
    return [{ value, exclusive: index > 0, text: `${relations[index]} ${unit ? plural(value, ...unit) : value}` }];
  });
  return bounds.sort((a, b) => strictness(b, a, limit))[0];
}

const RULES: Record<string, (value: unknown) => string> = {
  pattern: (pattern) => `match ${codes([String(pattern)])}`,
  format: (format) => `have the format ${codes([String(format)])}`,
  multipleOf: (step) => `be a multiple of ${step}`,
  uniqueItems: () => "be free of duplicates",
};

function ruleEdits(old: Outline, next: Outline): LocalEdit[] {
  return Object.entries(RULES).flatMap(([keyword, rule]): LocalEdit[] => {
    const [before, after] = [old.rest[keyword] || undefined, next.rest[keyword] || undefined];
    if (before === after) return [];
    const shared = { keywords: [keyword], detail: [keyword, after] };
    if (after === undefined) return [{ ...shared, ...RELAXED, predicate: `no longer has to ${rule(before)}` }];
    const predicate = `must now ${rule(after)}`;
    if (before === undefined) return [{ ...shared, ...TIGHTENED, predicate }];
    const was = ` (was ${codes([String(before)])})`;
    return [{ ...shared, kind: "constraint-changed", predicate: predicate + was, effect: "shifts" }];
  });
}

function opennessEdits(old: Outline, next: Outline): LocalEdit[] {
  const keywords = ["additionalProperties", "unevaluatedProperties"];
  const isClosed = ({ additionalProperties, rest }: Outline) =>
    additionalProperties === false || rest.unevaluatedProperties === false;
  if (isClosed(old) === isClosed(next)) return [];
  const predicate = `${isClosed(next) ? "no longer" : "now"} allows undeclared properties`;
  return [{ ...(isClosed(next) ? TIGHTENED : RELAXED), predicate, keywords }];
}

function proseEdits(old: Outline, next: Outline): LocalEdit[] {
  const edits: LocalEdit[] = [];
  const annotations: string[] = [];
  for (const [keyword, before, after] of differingKeys(old.rest, next.rest)) {
    if (keyword === "default") {
      const was = before === undefined ? "" : ` (was ${literal(before)})`;
      const predicate =
        after === undefined ? `no longer has a default${was}` : `now defaults to ${literal(after)}${was}`;
      // Calls that leave the value out still pass, and quietly do something else.
      const caution = (before !== undefined && before !== null && after !== undefined) || undefined;
      edits.push({ kind: "default-changed", predicate, effect: "minor", detail: [after], caution });
    } else if (keyword === "deprecated" && after === true) {
      edits.push({ kind: "deprecated", predicate: "is now deprecated", effect: "minor" });
    } else if (FORMAT_LIMITS.includes(keyword)) {
      const predicate = `changed: ${nowAndWas(keyword, before, after)}. Only some validators enforce it, so this could not be proved safe`;
      edits.push({ kind: "constraint-changed", predicate, effect: "unproven", detail: [keyword, after] });
    } else if (!isAssertion(keyword)) {
      annotations.push(keyword);
    }
  }
  const [before, after] = [old.descriptions.join("\n"), next.descriptions.join("\n")];
  if (before !== after) {
    const predicate = after ? (before ? "has a new description" : "gained a description") : "lost its description";
    const words = diffWords(before, after);
    edits.push({ kind: "description-changed", predicate, effect: "patch", detail: next.descriptions, words });
  }
  if (annotations.length > 0) {
    const detail = annotations.map((keyword) => [keyword, next.rest[keyword]]);
    edits.push({ kind: "annotation-changed", predicate: `differs in ${codes(annotations)}`, effect: "patch", detail });
  }
  return edits;
}
