import {
  cachedByPair,
  LEVELS,
  type Level,
  type Manifest,
  memoize,
  type SchemaObject,
  type Tool,
} from "../model/index.js";
import { whyNotEquivalent } from "./check.js";
import { editSchema, namesAbove, parameterName, type Slot, withDescription, withoutKeywords } from "./edit.js";
import { factsOf, isEnglish, isTellingDefault } from "./facts/index.js";
import { isAssertion } from "./keywords.js";
import { isKept } from "./marks.js";
import { type Context, stems, tidyWhitespace, trimParameterText, trimToolText } from "./prose/index.js";
import { structureOf } from "./structure/index.js";
import { summaryOf } from "./summary.js";

/** A tool on its way to a model. Its schema still has the `x-keep` marks. */
export interface Draft {
  tool: Tool;
  description: string;
  input_schema: SchemaObject;
  /** The prose that the level removed. `slot` is null for the tool's own description. */
  dropped?: { text: string; slot: Slot | undefined | null }[];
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

/** The last step of every level: `draft`, or its checked structure if editing the prose did more than that. */
export function verified(draft: Draft): Draft {
  const { schema } = structureOf(draft.tool.input_schema);
  const problem = whyNotEquivalent(schema, draft.input_schema);
  if (problem === undefined) return draft;
  const dropped = draft.dropped?.filter(({ slot }) => slot === null);
  return { ...draft, input_schema: schema, dropped, fallback: `The parameters kept their descriptions: ${problem}` };
}

export const losslessDraft = memoize((tool: Tool): Draft => {
  const { schema } = structureOf(tool.input_schema);
  return {
    tool,
    description: tidyWhitespace(tool.description),
    input_schema: editSchema(schema, (node) =>
      node.description && !isKept(node) ? withDescription(node, tidyWhitespace(node.description)) : node,
    ),
  };
});

const requiredIn = memoize((schema: SchemaObject) => new Set(schema.required));

function contextOf({ tool, description, input_schema }: Draft): Context {
  // Proper nouns in the opening name the product, as in "Create a GitHub issue".
  const product = description.split(/[.\n]/, 1)[0]?.match(/(?<= )[A-Z]\w*[a-z]/g) ?? [];
  return new Set([tool.tool_id, ...Object.keys(input_schema.properties ?? {}), ...product].flatMap(stems));
}

const leanDraft = memoize((tool: Tool): Draft => {
  const { description, input_schema } = losslessDraft(tool);
  const context = contextOf(losslessDraft(tool));
  const own = trimToolText(description, input_schema, context);
  const dropped: Draft["dropped"] = own.dropped.map((text) => ({ text, slot: null }));

  const schema = editSchema(input_schema, (node, slot) => {
    if (!node.description || isKept(node)) return node;
    const name = parameterName(slot);
    const isOptional = name !== undefined && !requiredIn(slot?.holder ?? node).has(name);
    const trimmed = trimParameterText({ schema: node, names: namesAbove(slot), isOptional }, context);
    for (const text of trimmed.dropped) dropped.push({ text, slot });
    return withDescription(node, trimmed.text);
  });
  return { tool, description: own.text, input_schema: schema, dropped };
});

/** In a language that the rules do not know, the prose is that of `lean`. */
const compactDraft = cachedByPair((manifest: Manifest, tool: Tool): Draft => {
  const tidy = losslessDraft(tool);
  const prose = isEnglish(tool) ? factsOf(manifest, tool, tidy, contextOf(tidy)) : leanDraft(tool);
  const input_schema = editSchema(prose.input_schema, (node, slot) =>
    withoutKeywords(node, (keyword) => {
      if (keyword === "default") return !isTellingDefault(node.default, parameterName(slot));
      return keyword !== "description" && !isAssertion(keyword) && !MINIMAL_ANNOTATIONS.has(keyword);
    }),
  );
  return { tool, ...prose, description: prose.description || summaryOf(manifest, tool), input_schema };
});

function minimalDraft(manifest: Manifest, tool: Tool): Draft {
  const description = summaryOf(manifest, tool);
  const { input_schema, dropped } = withoutProse(tool);
  const isShortened = tool.description !== "" && tool.description.replace(/[.。]$/, "") !== description;
  const own = isShortened ? [{ text: tool.description, slot: null }] : [];
  return { tool, description, input_schema, dropped: [...own, ...dropped] };
}

/** The schema of the `minimal` level. */
const withoutProse = memoize((tool: Tool) => {
  const dropped: Draft["dropped"] = [];
  const input_schema = editSchema(structureOf(tool.input_schema).schema, (node, slot) => {
    if (node.description && !isKept(node)) dropped.push({ text: node.description, slot });
    return withoutKeywords(node, (keyword) =>
      keyword === "description" ? !isKept(node) : !isAssertion(keyword) && !MINIMAL_ANNOTATIONS.has(keyword),
    );
  });
  return { input_schema, dropped };
});
