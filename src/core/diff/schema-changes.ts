import {
  cachedByPair,
  jsonDigest,
  jsonEqual,
  type Path,
  plural,
  type SchemaObject,
  toPointer,
} from "../model/index.js";
import { type Break, compareSchemas, findBreaks, validate } from "../schema/index.js";
import { type Cause, causesOf } from "./causes.js";
import type { ChangeDraft } from "./change.js";
import { mergeByDefinition, type Statement, shortestFirst, type Use } from "./merge-uses.js";
import { schemaEdits } from "./schema-edits.js";
import { type Edit, isAboutOpenness } from "./value-edits.js";
import { WaiverScopes } from "./waiver-scope.js";
import { code, literal, valueName } from "./wording.js";

/** Calls flow into the new schema and results flow into the old one, so what loses on one side gains on the other. */
const SIDES = {
  parameter: {
    whole: "The input",
    part: "Parameter",
    losing: "narrows",
    whyAddingBreaks: "The old schema let it hold other values.",
  },
  output: {
    whole: "The output",
    part: "Output field",
    losing: "widens",
    whyAddingBreaks: "The old schema ruled it out.",
  },
} as const;
type Side = keyof typeof SIDES;

const CONTRIBUTING_EDITS_SHOWN = 4;

/** The changes between two input or output schemas. The comparison decides what breaks; the edits describe it. */
export function schemaChanges(side: Side, old: SchemaObject, next: SchemaObject, exact: boolean): ChangeDraft[] {
  if (jsonDigest(old) === jsonDigest(next)) return [];
  const known = knownChanges(old, next);
  const key = `${side} ${exact}`;
  known[key] ??= changesBetween(side, old, next, exact);
  return known[key];
}

/** Tools that share a schema share its changes. */
const knownChanges = cachedByPair((_old: SchemaObject, _next: SchemaObject): Record<string, ChangeDraft[]> => ({}));

function changesBetween(side: Side, old: SchemaObject, next: SchemaObject, exact: boolean): ChangeDraft[] {
  const { losing } = SIDES[side];
  const [source, target] = side === "parameter" ? [old, next] : [next, old];
  // A result may carry a field that its reader ignores.
  const breaks = findBreaks(source, target, { exact }).filter(
    (found) => side === "parameter" || found.verdict === "unproven" || found.witness_kind === "rejected",
  );
  const { edits, repeats } = schemaEdits(old, next);
  const candidates = edits.filter(({ effect, kind }) => effect === losing || effect === "shifts" || kind === "added");
  const causes = causesOf(breaks, candidates, repeats);
  const reported = new Set(causes.flatMap(({ edit, contributingEdits }) => [edit, ...contributingEdits]));

  // The comparison the other way round only tells minor from patch, which a new member has settled.
  const isSettled = edits.some(({ kind }) => kind === "added") && !edits.some(isAboutRules);
  const converse = isSettled ? undefined : compareSchemas(target, source, { exact });
  const hasGained = converse?.verdict !== "safe";
  const isEquivalent = breaks.length === 0 && !hasGained;
  const unreported = edits.filter((edit) => !reported.has(edit) && !(isEquivalent && isAboutRules(edit)));
  const scopes = new WaiverScopes(next);
  const uses = [
    ...causes.map((cause) => breakUse(side, cause, target, scopes)),
    ...unreported.map((edit): Use => ({ statement: edit, draft: compatibleDraft(side, edit, hasGained), alike: [] })),
  ];
  const drafts = mergeByDefinition(uses, old, next, { exact, isInput: side === "parameter" });
  const saysWhatMoved = drafts.some(({ severity, kind }) => severity !== "patch" && !/default|deprecated/.test(kind));
  if (converse?.verdict === "breaking" && !saysWhatMoved) {
    const witness = literal(converse.witness);
    const [kind, predicate] =
      side === "parameter"
        ? (["schema-widened", `accepts more than it did, as in ${witness}`] as const)
        : (["schema-narrowed", `is more specific than it was, and rules out ${witness}`] as const);
    drafts.push(draft(side, { kind, path: converse.path, predicate }, "minor"));
  }
  if (drafts.length === 0 && !jsonEqual(old, next)) {
    const predicate = `schema was rewritten, and ${hasGained ? "nothing that worked is affected" : "means the same"}`;
    drafts.push(draft(side, { kind: "schema-rewritten", path: [], predicate }, "patch"));
  }
  return drafts;
}

/** Such an edit says nothing true of schemas that are proved to accept the same. */
function isAboutRules(edit: Edit): boolean {
  return edit.keywords !== undefined && !isAboutOpenness(edit);
}

function compatibleDraft(side: Side, edit: Edit, hasGained: boolean): ChangeDraft {
  const { effect, kind } = edit;
  if (effect === "unproven" || effect === "minor" || effect === "patch") return draft(side, edit, effect);
  if (kind === "removed" || kind === "renamed") {
    if (side === "output") return { ...draft(side, edit, "minor"), caution: true };
    return draft(side, { ...edit, predicate: `${edit.predicate}, which by itself breaks no call` }, "minor");
  }
  const counts = hasGained || isAboutOpenness(edit);
  return draft(side, edit, counts && effect !== SIDES[side].losing ? "minor" : "patch");
}

function breakUse(side: Side, cause: Cause, target: SchemaObject, scopes: WaiverScopes): Use {
  const { edit, example, contributingEdits, repeatedAt, otherBreaks } = cause;
  const [first, ...others] = edit
    ? [edit, ...contributingEdits]
    : describeWithoutEdit(side, example, contributingEdits, target);
  const base = draft(side, first, example.verdict);
  const sentences = others.slice(0, CONTRIBUTING_EDITS_SHOWN).map((other) => {
    return jsonEqual(other.path, first.path) ? `It ${other.predicate}.` : sentence(side, other.path, other.predicate);
  });
  if (others.length > sentences.length) sentences.push(`And ${plural(others.length - sentences.length, "more edit")}.`);
  if (first.kind === "added" && example.verdict === "breaking") sentences.push(SIDES[side].whyAddingBreaks);
  if (otherBreaks > 0) sentences.push(`It breaks in ${plural(otherBreaks, "more way")}.`);

  const alike = shortestFirst(repeatedAt.map(valueName));
  const scope = scopes.around(first.path, edit !== undefined && otherBreaks === 0);
  const whole: ChangeDraft = {
    ...base,
    message: [base.message, ...sentences].join(" "),
    detail: [first, ...others].map(({ kind, path, detail }) => [kind, path, detail, scope, alike]),
    ...(example.verdict === "breaking" && {
      witness: example.witness,
      witness_kind: side === "output" ? "output" : example.witness_kind,
    }),
  };
  return { statement: first, draft: whole, alike, reason: example.verdict === "unproven" ? example.reason : undefined };
}

/** For a break that no edit plainly accounts for, such as one inside `oneOf` or `if`. */
function describeWithoutEdit(
  side: Side,
  found: Break,
  near: Edit[],
  target: SchemaObject,
): [Statement, ...Statement[]] {
  const [only, ...others] = near;
  if (only && others.length === 0 && only.path.length === found.path.length) return [only];
  const kind = side === "parameter" ? "schema-narrowed" : "schema-widened";
  return [{ kind, path: found.path, predicate: generalPredicate(side, found, target) }, ...near];
}

function generalPredicate(side: Side, found: Break, target: SchemaObject): string {
  if (found.verdict === "unproven") return "changed";
  if (side === "output") return "may now be something that was ruled out";
  if (found.witness_kind === "ignored") return "is no longer declared for this form of the call";
  if (found.keyword === "required" || found.keyword === "dependentRequired") return "is now required in some calls";
  const violation = validate(target, found.witness).find(({ keyword }) => keyword === found.keyword);
  const rule = violation && ` (${violation.message.replace(/\.$/, "").replaceAll("`", "'")})`;
  return `accepts less than it did${rule ?? ""}`;
}

function sentence(side: Side, path: Path, predicate: string): string {
  const { whole, part } = SIDES[side];
  return `${path.length === 0 ? whole : `${part} ${code(valueName(path))}`} ${predicate}.`;
}

function draft(side: Side, statement: Statement, severity: ChangeDraft["severity"]): ChangeDraft {
  const { kind, path, predicate, detail, detailInOrderOf, words, moreValues, caution, movedTo } = statement;
  const message = sentence(side, path, predicate);
  const renamed_to = movedTo && toPointer(movedTo);
  return {
    kind: `${side}-${kind}`,
    path: toPointer(path) || "/",
    message,
    severity,
    words,
    more_values: moreValues,
    detail,
    detailInOrderOf,
    caution,
    renamed_to,
  };
}
