import type { Schema, SchemaObject, TypeName } from "../model/index.js";
import { getOwn, jsonEqual, looseName, type Path } from "../model/index.js";
import { type Outline, Outlines } from "./outline.js";
import { likelyRenames } from "./renames.js";
import { Repeats } from "./repeats.js";
import { unplacedEdits } from "./unplaced-edits.js";
import { areUnrelated, type Edit, typeWords, valueEdits } from "./value-edits.js";
import { code, literals } from "./wording.js";

/** Stands in a path for any key of a map. An array's items are at 0. */
export const ANY_KEY = "*";

/** Shared definitions can be reached in endlessly many ways. Past these limits a change is described in general words. */
const MAX_VISITS = 20_000;
const MAX_DEPTH = 40;

interface Pair {
  old: Outline;
  next: Outline;
  path: Path;
}

/** The differences between two schemas as their author would list them, outermost first. */
export function schemaEdits(oldRoot: SchemaObject, nextRoot: SchemaObject): { edits: Edit[]; repeats: Repeats } {
  const [olds, nexts] = [new Outlines(oldRoot), new Outlines(nextRoot)];
  const edits: Edit[] = [];
  const repeats = new Repeats();
  const queue: Pair[] = [{ old: olds.of(oldRoot), next: nexts.of(nextRoot), path: [] }];
  for (const { old, next, path } of queue) {
    const original = repeats.enter(path, insideOf(old), insideOf(next));
    if (original === "around") continue;
    edits.push(...valueEdits(old, next, path));
    if (original === "elsewhere" || path.length > MAX_DEPTH || queue.length > MAX_VISITS) continue;
    if (areUnrelated(old, next)) continue;

    const descend = (step: string | number, before: Schema | undefined, after: Schema | undefined) => {
      if (before === undefined && after === undefined) return;
      queue.push({ old: olds.of(before ?? true), next: nexts.of(after ?? true), path: [...path, step] });
    };
    const mayBe = (type: "object" | "array") => [old, next].every(({ types }) => types?.includes(type) ?? true);
    if (mayBe("array") && !old.rest.prefixItems && !next.rest.prefixItems) descend(0, old.items, next.items);
    if (!mayBe("object")) continue;
    const [before, after] = [membersOf(old, olds), membersOf(next, nexts)];
    for (const edit of memberEdits(before, after, path)) edits.push(edit);
    for (const name of after.keys()) {
      if (before.has(name)) descend(name, getOwn(old.properties, name), getOwn(next.properties, name));
    }
    if (old.additionalProperties !== false && next.additionalProperties !== false) {
      descend(ANY_KEY, old.additionalProperties, next.additionalProperties);
    }
  }
  return { edits: [...edits, ...unplacedEdits(oldRoot, nextRoot, edits)], repeats };
}

/** The same for every place that refers to one definition. */
function insideOf(outline: Outline): unknown {
  const inside = outline.properties ?? outline.items ?? outline.additionalProperties;
  return typeof inside === "object" ? inside : outline;
}

interface Member extends Outline {
  name: string;
  isRequired: boolean;
  /** The types of an array's items. */
  itemTypes?: TypeName[];
}

function membersOf({ properties = {}, required }: Outline, outlines: Outlines): Map<string, Member> {
  const requiredNames = new Set(required);
  const names = new Set([...Object.keys(properties), ...required]);
  const member = (name: string) => {
    const outline = outlines.of(getOwn(properties, name) ?? true);
    return {
      ...outline,
      name,
      isRequired: requiredNames.has(name),
      itemTypes: outlines.of(outline.items ?? true).types,
    };
  };
  return new Map([...names].map((name) => [name, member(name)]));
}

function memberEdits(before: Map<string, Member>, after: Map<string, Member>, path: Path): Edit[] {
  const removed = [...before.values()].filter(({ name }) => !after.has(name));
  const added = [...after.values()].filter(({ name }) => !before.has(name));
  const renames = renamedMembers(removed, added);
  const renamedTo = new Set(renames.values());
  const edits: Edit[] = [];
  const note = ({ name }: Member, edit: Omit<Edit, "path">) => edits.push({ ...edit, path: [...path, name] });

  for (const member of removed) {
    const successor = renames.get(member);
    if (successor === undefined) {
      // A schema generator that fails often leaves an empty schema, and no error.
      const isLast = path.length === 0 && after.size === 0 && member === removed.at(-1);
      const predicate = `was removed${isLast ? ", and no other is left" : ""}`;
      note(member, { kind: "removed", predicate, effect: "shifts" });
      continue;
    }
    const { name, isRequired } = successor;
    const nowRequired = isRequired && !member.isRequired ? ", which is required" : "";
    const predicate = `was probably renamed to ${code(name)}${nowRequired}`;
    note(member, {
      kind: "renamed",
      predicate,
      effect: "shifts",
      movedTo: [...path, name],
      detail: [name, isRequired],
    });
  }
  for (const member of after.values()) {
    const { name, isRequired } = member;
    const earlier = before.get(name);
    if (renamedTo.has(member) || earlier?.isRequired === isRequired) continue;
    const keywords = ["required"];
    const shape = shapeOf(member);
    if (isRequired) {
      const predicate = earlier ? "is now required" : `is new and required (${shape})`;
      note(member, { kind: "now-required", predicate, effect: "narrows", keywords });
    } else if (earlier) {
      note(member, { kind: "now-optional", predicate: "is now optional", effect: "widens", keywords });
    } else {
      note(member, {
        kind: "added",
        predicate: `is new and optional (${shape})`,
        effect: "minor",
        detail: [member.types, member.values],
      });
    }
  }

  const order = (of: Map<string, Member>) => [...of.keys()].filter((name) => before.has(name) && after.has(name));
  if (!jsonEqual(order(before), order(after))) {
    const predicate = "lists its properties in another order";
    edits.push({ kind: "order-changed", path, predicate, effect: "patch", detail: order(after) });
  }
  return edits;
}

function shapeOf({ values, types, itemTypes }: Member): string {
  if (values) return literals(values, "or");
  const [item, ...others] = itemTypes ?? [];
  return item && others.length === 0 ? typeWords(types).replace("an array", `an array of ${item}s`) : typeWords(types);
}

function renamedMembers(removed: Member[], added: Member[]): Map<Member, Member> {
  const likely = likelyRenames(removed, added, ({ name, descriptions }) => ({ name, text: descriptions.join(" ") }));
  const isPlausible = ([old, next]: [Member, Member]) =>
    looseName(old.name) === looseName(next.name) || !areUnrelated(old, next);
  return new Map([...likely].filter(isPlausible));
}
