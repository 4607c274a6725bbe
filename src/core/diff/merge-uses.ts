import { canonicalJson, compareText, listWords, type SchemaObject } from "../model/index.js";
import { compareSchemas, countRefs, EXAMPLE_TOO_LARGE, refTo } from "../schema/index.js";
import { type ChangeDraft, isBreak, SEVERITIES } from "./change.js";
import { EditedDefinitions, type Origin } from "./definitions.js";
import type { EditKind } from "./kinds.js";
import type { Edit } from "./value-edits.js";
import { code, literal, valueName } from "./wording.js";

export type Statement = Omit<Edit, "effect">;

/** An edit as it shows at one place in a call. */
export interface Use {
  statement: Statement;
  draft: ChangeDraft;
  /** The names of other places that are known to break for the same reason. */
  alike: string[];
  /** Why it is unproven. */
  reason?: string;
}

interface Group {
  uses: Use[];
  origin?: Origin;
}

const PLACES_SHOWN = 3;
const MEMBER_EDITS: EditKind[] = ["added", "removed", "renamed", "now-required", "now-optional"];

/** A break that names no edit, as where the walk along the two schemas stopped short of it. */
const isUnexplained = ({ statement, draft }: Use) => isBreak(draft) && /^schema-(narrow|widen)ed$/.test(statement.kind);

/** Makes one change of all the places at which one edit to one definition shows. */
export function mergeByDefinition(
  uses: readonly Use[],
  old: SchemaObject,
  next: SchemaObject,
  { exact, isInput }: { exact: boolean; isInput: boolean },
): ChangeDraft[] {
  return groupsOf(uses, new EditedDefinitions(old, next)).map((group) => {
    const name = group.origin?.definition;
    const isTooLarge = isInput && name !== undefined && group.uses.every(({ reason }) => reason === EXAMPLE_TOO_LARGE);
    return merge(group, isTooLarge ? proofInDefinition(name, old, next, exact) : undefined);
  });
}

function groupsOf(uses: readonly Use[], definitions: EditedDefinitions): Group[] {
  const groups = new Map<unknown, Group>();
  const breaking: Group[] = [];
  const groupOfUse = new Map<Use, Group>();
  for (const use of uses.toSorted((a, b) => Number(isUnexplained(a)) - Number(isUnexplained(b)))) {
    const { kind, path, predicate, detail } = use.statement;
    const origin = definitions.originOf(path, MEMBER_EDITS.includes(kind));
    const below = isUnexplained(use) && !origin ? definitions.editedBelow(path) : [];
    const explains = (other: Group) =>
      origin ? canonicalJson(other.origin) === canonicalJson(origin) : below.includes(other.origin?.definition ?? "");
    const key = origin ? canonicalJson([origin, kind, predicate, detail]) : use;
    const group = (isUnexplained(use) && breaking.find(explains)) || (groups.get(key) ?? { uses: [], origin });
    if (group.uses.length === 0) groups.set(key, group);
    if (group.uses.length === 0 && origin && isBreak(use.draft)) breaking.push(group);
    group.uses.push(use);
    groupOfUse.set(use, group);
  }
  return [...new Set(uses.flatMap((use) => groupOfUse.get(use) ?? []))];
}

/** One change, at the place that shows it best. */
function merge({ uses, origin }: Group, proof: string | undefined): ChangeDraft {
  const rank = (use: Use) => 2 * SEVERITIES.indexOf(use.draft.severity) + Number(isUnexplained(use));
  const sorted = uses.toSorted((a, b) => rank(a) - rank(b) || a.statement.path.length - b.statement.path.length);
  const [{ draft, reason }, ...others] = sorted as [Use, ...Use[]];
  const explained = others.filter((use) => !isUnexplained(use));
  const names = [
    ...(explained.length > 0 ? explained : others).map(({ statement }) => valueName(statement.path)),
    ...uses.flatMap(({ alike }) => alike),
  ];
  const elsewhere = shortestFirst(names).map(code);
  // The search stops after so many places, so their number is not known.
  const list = listWords(elsewhere.length > PLACES_SHOWN ? [...elsewhere.slice(0, PLACES_SHOWN), "others"] : elsewhere);
  const lead = origin ? `The edit is in the definition ${code(origin.definition)}, so the` : "The";
  const verdict = proof ?? (reason && `This could not be proved safe: ${reason.replace(/\.?$/, ".")}`);
  const legacy = uses.map(({ draft: { kind, path, detail } }) => ({ kind, path, detail }));
  return {
    ...draft,
    message: [draft.message, list && `${lead} same goes for ${list}.`, verdict].filter(Boolean).join(" "),
    severity: proof ? "breaking" : draft.severity,
    definition: list ? origin?.definition : undefined,
    ...(others.length > 0 && { detail: legacy, legacy }),
  };
}

export function shortestFirst(names: readonly string[]): string[] {
  return [...new Set(names)].sort((a, b) => a.length - b.length || compareText(a, b));
}

/** Where every call that reaches a definition is too large to build, a value of the definition shows the break. */
function proofInDefinition(name: string, old: SchemaObject, next: SchemaObject, exact: boolean): string | undefined {
  // On its own, a definition would take itself for the root.
  if ([old, next].some((root) => countRefs(root).has("#"))) return undefined;
  const alone = ({ $defs }: SchemaObject) => ({ $ref: refTo(name), $defs });
  const found = compareSchemas(alone(old), alone(next), { exact });
  if (found.verdict !== "breaking") return undefined;
  return `A whole call is too large to show, but ${literal(found.witness)} no longer works as ${code(name)}.`;
}
