import { append, approximateTokens, memoize, type SchemaObject } from "../../model/index.js";
import { descriptionEdits, withDescriptions } from "../descriptions.js";
import { editSchema, parameterName } from "../edit.js";
import type { Draft } from "../levels.js";
import { isKept } from "../marks.js";
import { joinPassages, splitPassages } from "../prose/index.js";

/** A parameter's name, at any depth, or nothing for a tool's own description. */
export type Subject = string | undefined;

/** One tool's prose. */
export interface ToolProse {
  draft: Draft;
  /** What it costs to name the tool in a list; infinite if it cannot be named. */
  nameCost: number;
  /** For each subject, the description of every parameter that has the name. Empty where it may not move. */
  texts: Map<Subject, readonly string[]>;
  moved: Map<Subject, Set<string>>;
}

/** Targets rename whatever is not like this, and a note would then use a name that the model does not see. */
const PORTABLE_TOOL = /^[A-Za-z][\w-]{0,63}$/;

export function proseOf(draft: Draft): ToolProse {
  const id = draft.tool.tool_id;
  const all = [[undefined, [draft.description]] as const, ...parameterTexts(draft.input_schema)];
  const texts = new Map<Subject, readonly string[]>(
    draft.tool.level === "none" ? all.map(([name]) => [name, [""]]) : all,
  );
  const nameCost = PORTABLE_TOOL.test(id) ? approximateTokens(`, ${id}`) : Number.POSITIVE_INFINITY;
  return { draft, nameCost, texts, moved: new Map() };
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
export function remainderOf({ draft, moved }: ToolProse): Draft {
  if (moved.size === 0) return draft;
  const remainder = (text: string, subject: Subject) => {
    const gone = moved.get(subject);
    if (!gone) return text;
    if (subject !== undefined && gone.has(text)) return "";
    return joinPassages(
      splitPassages(text),
      (one, index) => !gone.has(one.text) || (subject === undefined && index === 0),
    );
  };
  const edits = descriptionEdits(draft.input_schema, (node, slot) => {
    const name = parameterName(slot);
    return name !== undefined && node.description
      ? { text: remainder(node.description, name), dropped: [] }
      : undefined;
  });
  return {
    ...draft,
    description: remainder(draft.description, undefined),
    input_schema: withDescriptions(draft.input_schema, edits),
  };
}
