import {
  cachedByAnswers,
  cachedByPair,
  LEVELS,
  type Level,
  type Manifest,
  memoize,
  type SchemaObject,
  type Tool,
  toPointer,
} from "../model/index.js";
import { whyNotEquivalent } from "./check.js";
import {
  type DescriptionEdits,
  type DroppedText,
  descriptionEdits,
  type Edited,
  withDescriptions,
} from "./descriptions.js";
import { editSchema, namesAbove, parameterName, pathOf, withDescription, withoutKeywords } from "./edit.js";
import { factsOf, isTellingDefault } from "./facts/index.js";
import { isAssertion } from "./keywords.js";
import { isKept } from "./marks.js";
import { contextOf, tidyWhitespace, trimParameterText, trimToolText } from "./prose/index.js";
import { structureOf } from "./structure/index.js";
import { summaryOf } from "./summary.js";

/** A tool on its way to a model. Its schema still has the `x-keep` marks. */
export interface Draft {
  tool: Tool;
  description: string;
  input_schema: SchemaObject;
  /** The prose that the level removed. */
  dropped?: DroppedText[];
  /** Why the schema is not the level's own, if it is not. */
  fallback?: string;
}

/** What `minimal` keeps beside the assertions. */
const MINIMAL_ANNOTATIONS = new Set(["$defs", "deprecated", "x-keep", "x-mcp-header"]);

/** `level`, or the tool's own if that keeps more. */
export function levelFor(tool: Tool, level: Level): Level {
  return tool.level !== undefined && LEVELS.indexOf(tool.level) < LEVELS.indexOf(level) ? tool.level : level;
}

/** One tool at a level, before anything is shared with others. */
export function draftOf(manifest: Manifest, tool: Tool, wanted: Level): Draft {
  const level = levelFor(tool, wanted);
  if (level === "none") return { tool, description: tool.description, input_schema: tool.input_schema };
  if (level === "lossless") return losslessDraft(tool);
  if (level === "compact") return compactDraft(manifest, tool);
  return level === "lean" ? leanDraft(tool) : minimalDraft(manifest, tool);
}

const equivalence = cachedByPair((a: SchemaObject, b: SchemaObject) => ({ problem: whyNotEquivalent(a, b) }));

/** The last step of every level: `draft`, or its checked structure if editing the prose did more than that. */
export function verified(draft: Draft): Draft {
  const { schema } = structureOf(draft.tool.input_schema);
  const { problem } = equivalence(schema, draft.input_schema);
  if (problem === undefined) return draft;
  const dropped = draft.dropped?.filter(({ path }) => path === undefined);
  return { ...draft, input_schema: schema, dropped, fallback: `The parameters kept their descriptions: ${problem}` };
}

const tidySchema = memoize((schema: SchemaObject) =>
  editSchema(structureOf(schema).schema, (node) =>
    node.description && !isKept(node) ? withDescription(node, tidyWhitespace(node.description)) : node,
  ),
);

export const losslessDraft = memoize(
  (tool: Tool): Draft => ({
    tool,
    description: tidyWhitespace(tool.description),
    input_schema: tidySchema(tool.input_schema),
  }),
);

function editedDraft(tool: Tool, own: Edited, parameters: DescriptionEdits): Draft {
  return {
    tool,
    description: own.text,
    input_schema: withDescriptions(tidySchema(tool.input_schema), parameters),
    dropped: [...own.dropped.map((text) => ({ text })), ...parameters.dropped],
  };
}

const requiredIn = memoize((schema: SchemaObject) => new Set(schema.required));

const leanDraft = memoize((tool: Tool): Draft => {
  const { description, input_schema: schema } = losslessDraft(tool);
  const questions = { context: contextOf(tool.tool_id, description, schema) };
  const own = cachedByAnswers(["lean tool", description, schema], tool.tool_id, questions, ({ context }) =>
    trimToolText(description, schema, context),
  );
  const parameters = cachedByAnswers(["lean parameters", schema], tool.tool_id, questions, ({ context }) =>
    descriptionEdits(schema, (node, slot) => {
      if (!node.description || isKept(node)) return undefined;
      const name = parameterName(slot);
      const isOptional = name !== undefined && !requiredIn(slot?.holder ?? node).has(name);
      return trimParameterText({ schema: node, names: namesAbove(slot), isOptional }, context);
    }),
  );
  return editedDraft(tool, own, parameters);
});

/** In a language that the rules do not know, the prose is that of `lean`. */
const compactDraft = cachedByPair((manifest: Manifest, tool: Tool): Draft => {
  const { description, input_schema } = losslessDraft(tool);
  const facts = factsOf(manifest, tool, description, input_schema);
  const prose = facts ? editedDraft(tool, facts.own, facts.parameters) : leanDraft(tool);
  return {
    ...prose,
    description: prose.description || summaryOf(manifest, tool),
    input_schema: withFewAnnotations(prose.input_schema),
  };
});

const withFewAnnotations = memoize((schema: SchemaObject) =>
  editSchema(schema, (node, slot) =>
    withoutKeywords(node, (keyword) => {
      if (keyword === "default") return !isTellingDefault(node.default, parameterName(slot));
      return keyword !== "description" && !isAssertion(keyword) && !MINIMAL_ANNOTATIONS.has(keyword);
    }),
  ),
);

function minimalDraft(manifest: Manifest, tool: Tool): Draft {
  const description = summaryOf(manifest, tool);
  const { input_schema, dropped } = withoutProse(structureOf(tool.input_schema).schema);
  const isShortened = tool.description !== "" && tool.description.replace(/[.。]$/, "") !== description;
  return { tool, description, input_schema, dropped: isShortened ? [{ text: tool.description }, ...dropped] : dropped };
}

/** The schema of the `minimal` level. */
const withoutProse = memoize((schema: SchemaObject) => {
  const dropped: DroppedText[] = [];
  const input_schema = editSchema(schema, (node, slot) => {
    if (node.description && !isKept(node)) dropped.push({ path: toPointer(pathOf(slot)), text: node.description });
    return withoutKeywords(node, (keyword) =>
      keyword === "description" ? !isKept(node) : !isAssertion(keyword) && !MINIMAL_ANNOTATIONS.has(keyword),
    );
  });
  return { input_schema, dropped };
});
