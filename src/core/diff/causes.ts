import { append, type Path, toPointer } from "../model/index.js";
import type { Break } from "../schema/index.js";
import type { Repeats } from "./repeats.js";
import { ANY_KEY } from "./schema-edits.js";
import { type Edit, isAboutOpenness } from "./value-edits.js";

/** The breaks that one edit accounts for, or one break that no single edit does. */
export interface Cause {
  edit?: Edit;
  /** The break that shows it best. */
  example: Break;
  /** Edits at the same place that have no break of their own, but may have a part in this one. */
  contributingEdits: Edit[];
  /** Other places that break alike, because they use the same definition. */
  repeatedAt: Path[];
  /** How many breaks at or inside its place have no edit of their own. */
  otherBreaks: number;
}

/** Matches what the comparison proved with what the author did. `suspects` are the edits that could break something. */
export function causesOf(breaks: readonly Break[], candidates: readonly Edit[], repeats: Repeats): Cause[] {
  const near = editsNear(candidates);
  const causes = new Map<Edit | Break, Cause>();
  const placed = breaks.map((found) => {
    const own = editCausing(found, near(found.path));
    const original = repeats.original(found.path);
    const edit = own ?? editCausing({ ...found, path: original }, near(original));
    const cause = causes.get(edit ?? found) ?? {
      edit,
      example: found,
      contributingEdits: [],
      repeatedAt: [],
      otherBreaks: 0,
    };
    if (edit && isBetterExample(found, cause.example, edit)) cause.example = found;
    if (edit !== own) cause.repeatedAt.push(found.path);
    causes.set(edit ?? found, cause);
    return { path: found.path, cause };
  });
  const outermost = outermostCauses(causes.values());
  for (const entry of placed) {
    const outer = entry.cause.edit ? undefined : outermost(entry.path);
    if (outer === undefined || outer === entry.cause) continue;
    // Giving a shape to what was free-form breaks at every level inside it, yet is one decision.
    causes.delete(entry.cause.example);
    outer.otherBreaks++;
    entry.cause = outer;
  }
  const reported = new Set<Edit | Break>(causes.keys());
  for (const { path, cause } of placed) {
    for (const edit of near(path)) {
      if (reported.has(edit) || edit.kind === "added" || !overlap(edit.path, path)) continue;
      // Closing an object has no part in what one of its declared members lost.
      if (cause.edit && edit.path.length < path.length && isAboutOpenness(edit)) continue;
      reported.add(edit);
      cause.contributingEdits.push(edit);
    }
  }
  return [...causes.values()];
}

/** Finds the proved break, in a parameter or a part of one, that lies furthest out on the way to a path. */
function outermostCauses(causes: Iterable<Cause>): (path: Path) => Cause | undefined {
  const byPlace = new Map<string, Cause>();
  for (const cause of causes) {
    const place = toPointer((cause.edit ?? cause.example).path);
    if (cause.example.verdict === "breaking" && !byPlace.get(place)?.edit) byPlace.set(place, cause);
  }
  return (path) => path.map((_, index) => byPlace.get(toPointer(path.slice(0, index + 1)))).find(Boolean);
}

/** Looks edits up by their parameter, so that a tool with thousands of parameters takes linear time. */
function editsNear(edits: readonly Edit[]): (path: Path) => readonly Edit[] {
  const byParameter = new Map<unknown, Edit[]>();
  for (const edit of edits) {
    for (const step of new Set([edit.path[0], (edit.movedTo ?? edit.path)[0]])) append(byParameter, step, edit);
  }
  return ([step]) => {
    if (step === undefined) return edits;
    return [typeof step === "number" ? 0 : step, ANY_KEY, undefined].flatMap((key) => byParameter.get(key) ?? []);
  };
}

/** Whether one path leads to or through the other. An edit's path stands for every item and every key of a map. */
function overlap(pattern: Path, path: Path): boolean {
  const matches = (step: string | number, other: string | number | undefined) =>
    other === undefined || step === other || typeof other === (step === ANY_KEY ? "string" : step === 0 && "number");
  return pattern.every((step, index) => matches(step, path[index]));
}

function editCausing(found: Break, candidates: readonly Edit[]): Edit | undefined {
  const isAt = (path: Path) => path.length === found.path.length && overlap(path, found.path);
  const isAround = (path: Path | undefined) => path && path.length <= found.path.length && overlap(path, found.path);
  // These name a member that came or went, whichever keyword then objects to it.
  const cameOrWent = ({ kind }: Edit) => kind === "added" || kind === "removed" || kind === "renamed";
  return (
    candidates.find(({ path, keywords }) => isAt(path) && keywords?.includes(found.keyword)) ??
    candidates.find((edit) => cameOrWent(edit) && (isAround(edit.path) || isAround(edit.movedTo)))
  );
}

/** A proved break beats an unproven one, and a call that uses the old name beats one that only lacks the new name. */
function isBetterExample(found: Break, earlier: Break, { path }: Edit): boolean {
  if (found.verdict !== earlier.verdict) return found.verdict === "breaking";
  return overlap(path, found.path) && !overlap(path, earlier.path);
}
