/** What can happen to one value in a schema. */
const EDIT_KINDS = [
  ...["added", "removed", "renamed", "now-required", "now-optional", "type-changed"],
  ...["enum-narrowed", "enum-widened", "constraint-tightened", "constraint-relaxed", "constraint-changed"],
  ...["default-changed", "deprecated", "description-changed", "annotation-changed", "order-changed"],
  ...["schema-narrowed", "schema-widened", "schema-rewritten"],
] as const;
export type EditKind = (typeof EDIT_KINDS)[number];

function combine<A extends string, B extends string>(subjects: readonly A[], events: readonly B[]): `${A}-${B}`[] {
  return subjects.flatMap((subject) => events.map((event) => `${subject}-${event}` as const));
}

export const CHANGE_KINDS = [
  ...combine(["parameter", "output"], EDIT_KINDS),
  ...combine(["tool"], ["added", "removed", "renamed", "disabled", "enabled", "deprecated", "changed"]),
  ...combine(["tool"], ["left-profile", "joined-profile", "no-longer-read-only"]),
  ...combine(["dependency"], ["added", "removed"]),
  ...combine(["group", "category", "topic", "profile", "convention"], ["added", "removed", "changed"]),
  ...combine(["description", "annotation", "stability", "context", "format", "placement", "selection"], ["changed"]),
  ...combine(["example", "binding", "route", "metadata", "prompt", "catalog"], ["changed"]),
  ...combine(["unread-code", "unread-wording"], ["changed"]),
  "parameter-moved",
  "fixed-argument-changed",
  "suspicious-instruction-added",
] as const;
export type ChangeKind = (typeof CHANGE_KINDS)[number];
