import type { SchemaObject } from "../model/index.js";
import { countRefs, definitionName, walkSchema } from "../schema/index.js";
import { missingFrom, sharedWith } from "./sets.js";
import type { Edit } from "./value-edits.js";
import { diffWords } from "./words.js";

/** What a walk along properties and items does not come by. `placed` is what it found. */
export function unplacedEdits(old: SchemaObject, next: SchemaObject, placed: readonly Edit[]): Edit[] {
  const [before, after] = [inventoryOf(old), inventoryOf(next)];
  const edits: Edit[] = [];
  // They change no call, but a provider that is sent them bills for them.
  const unused = missingFrom(before.unused, after.unused);
  if (unused.length > 0) {
    const predicate = "schema gained definitions that it does not use";
    const detailInOrderOf = (unsorted: SchemaObject) => sharedWith(unused, inventoryOf(unsorted).unused);
    edits.push({ kind: "schema-rewritten", path: [], predicate, effect: "patch", detail: unused, detailInOrderOf });
  }

  // A description in a tuple or under `if` steers the model like any other.
  const gained = missingFrom(before.descriptions, after.descriptions).filter(isUnreported(placed));
  if (gained.length > 0) {
    const detail = gained.join("\n");
    const detailInOrderOf = (unsorted: SchemaObject) =>
      sharedWith(gained, inventoryOf(unsorted).descriptions).join("\n");
    const words = diffWords(missingFrom(after.descriptions, before.descriptions).join("\n"), detail);
    const predicate = "has a new description further in";
    edits.push({ kind: "description-changed", path: [], predicate, effect: "patch", detail, detailInOrderOf, words });
  }
  return edits;
}

function isUnreported(placed: readonly Edit[]): (description: string) => boolean {
  const reported = new Set(placed.flatMap(({ kind, detail }) => (kind === "description-changed" ? detail : [])));
  // What came with a new part of the schema is not a change of its own.
  const hasNewPart = placed.some(({ kind }) => /^(added|now-required|renamed|type-changed)$/.test(kind));
  return (description) => !hasNewPart && !reported.has(description);
}

function inventoryOf(root: SchemaObject): { unused: string[]; descriptions: string[] } {
  const used = new Set(root.$defs && [...countRefs(root).keys()].map(definitionName));
  const descriptions = new Set<string>();
  walkSchema(root, ({ description }, [keyword, name]) => {
    if (description && (keyword !== "$defs" || used.has(String(name)))) descriptions.add(description);
  });
  return { unused: Object.keys(root.$defs ?? {}).filter((name) => !used.has(name)), descriptions: [...descriptions] };
}
