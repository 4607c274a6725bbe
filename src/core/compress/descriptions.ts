import { memoize, type SchemaObject, toPointer } from "../model/index.js";
import { editSchema, pathOf, type Slot, withDescription } from "./edit.js";

/** A description after editing, and the sentences of which nothing is left. */
export interface Edited {
  text: string;
  dropped: readonly string[];
}

/** `path` is a JSON Pointer into the schema. The tool's own description has none. */
export interface DroppedText {
  path?: string;
  text: string;
}

/** New descriptions for the parts of one schema. It is plain data, so that a build can cache it. */
export interface DescriptionEdits {
  /** One for each schema object, in the order of `editSchema`. Null leaves that one as it is. */
  texts: (string | null)[];
  dropped: DroppedText[];
}

export function descriptionEdits(
  schema: SchemaObject,
  edit: (node: SchemaObject, slot?: Slot) => Edited | undefined,
): DescriptionEdits {
  const edits: DescriptionEdits = { texts: [], dropped: [] };
  editSchema(schema, (node, slot) => {
    const { text = null, dropped = [] } = edit(node, slot) ?? {};
    edits.texts.push(text === (node.description ?? "") ? null : text);
    for (const sentence of dropped) edits.dropped.push({ path: toPointer(pathOf(slot)), text: sentence });
    return node;
  });
  return edits;
}

const latestOf = memoize((schema: SchemaObject) => ({ texts: [] as DescriptionEdits["texts"], edited: schema }));

/** Tools that have one schema and edit it alike get one object again, so that all later work on it is done once. */
export function withDescriptions(schema: SchemaObject, { texts }: DescriptionEdits): SchemaObject {
  const latest = latestOf(schema);
  if (texts.some((text, at) => text !== (latest.texts[at] ?? null))) {
    let next = 0;
    latest.texts = texts;
    latest.edited = editSchema(schema, (node) => {
      const text = texts[next++];
      return typeof text === "string" ? withDescription(node, text) : node;
    });
  }
  return latest.edited;
}
