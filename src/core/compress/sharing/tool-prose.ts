import { append, memoize, type SchemaObject } from "../../model/index.js";
import { descriptionEdits, withDescriptions } from "../descriptions.js";
import { editSchema, parameterName } from "../edit.js";
import type { Draft } from "../levels.js";
import { isKept } from "../marks.js";
import { joinPassages, splitPassages } from "../prose/index.js";

/** A parameter's name, at any depth, or null for a tool's own description. */
export type Subject = string | null;

/** For each subject of one tool, the description of every parameter that has the name. Empty where it may not move. */
export type Prose = (readonly [Subject, readonly string[]])[];

/** What one tool gives up to the notes. */
export interface Moved {
  texts: Map<Subject, Set<string>>;
  /** Those of the notes, which stand for `texts` in the cache. */
  digests: string;
}

export function proseOf({ tool, description, input_schema }: Draft): Prose {
  const all: Prose = [[null, [description]], ...parameterTexts(input_schema)];
  return tool.level === "none" ? all.map(([name]) => [name, [""]]) : all;
}

const parameterTexts = memoize((schema: SchemaObject) => {
  const texts = new Map<string, string[]>();
  editSchema(schema, (node, slot) => {
    const name = parameterName(slot);
    if (name !== undefined) append(texts, name, isKept(node) ? "" : (node.description ?? ""));
    if (!node.properties && !node.required) return node;
    // These are parameters too, though they have no description, and a note would seem to cover them.
    const { properties = {}, required = [] } = node;
    for (const other of Object.keys(properties)) if (properties[other] === true) append(texts, other, "");
    for (const other of required) if (!Object.hasOwn(properties, other)) append(texts, other, "");
    return node;
  });
  return [...texts];
});

/** The tool's draft without the texts that were moved. */
export function remainderOf(draft: Draft, moved: Moved | undefined): Draft {
  if (!moved) return draft;
  const remainder = (text: string, subject: Subject) => {
    const gone = moved.texts.get(subject);
    if (!gone) return text;
    if (subject !== null && gone.has(text)) return "";
    return joinPassages(splitPassages(text), (one, index) => !gone.has(one.text) || (subject === null && index === 0));
  };
  const edits = descriptionEdits(draft.input_schema, (node, slot) => {
    const name = parameterName(slot);
    return name !== undefined && node.description
      ? { text: remainder(node.description, name), dropped: [] }
      : undefined;
  });
  return {
    ...draft,
    description: remainder(draft.description, null),
    input_schema: withDescriptions(draft.input_schema, edits),
  };
}
