import {
  cached,
  cachedByAnswers,
  type Manifest,
  memoize,
  memoizeText,
  type SchemaObject,
  type Tool,
} from "../../model/index.js";
import { type DescriptionEdits, descriptionEdits, type Edited } from "../descriptions.js";
import { namesAbove, parameterName } from "../edit.js";
import { isKept } from "../marks.js";
import { type Context, contextOf } from "../prose/index.js";
import { isTellingDefault } from "./defaults.js";
import { englishScore } from "./language.js";
import { standingOf } from "./lead.js";
import { parameterFacts } from "./parameter.js";
import { Subject } from "./subject.js";
import { toolFacts } from "./tool.js";

export { commonStems } from "./lead.js";
export { isTellingDefault, standingOf };

const LONGEST_EXAMPLE = 200;

const idsIn = memoize((tools: readonly Tool[]) => new Set(tools.map(({ tool_id }) => tool_id)));

/** Whether the rules for English apply to a tool. One without prose has nothing to lose. */
function isEnglish({ description, input_schema }: Tool): boolean {
  const parameters = Object.values(input_schema.properties ?? {});
  const texts = [description, ...parameters.map((one) => (typeof one === "object" ? (one.description ?? "") : ""))];
  const prose = texts.join(" ").trim();
  const score = englishScore(prose);
  return score > 0 || (score === 0 && prose.split(/\s+/).length < 6);
}

/**
 * The tool's tidy `description` and those of its tidy `schema`, cut down to the facts that a right call needs. Nothing if
 * they are not in English.
 */
export function factsOf(
  manifest: Manifest,
  tool: Tool,
  description: string,
  schema: SchemaObject,
): { own: Edited; parameters: DescriptionEdits } | undefined {
  const { tool_id: id } = tool;
  if (!cached(["is English", tool.description, tool.input_schema], () => isEnglish(tool))) return undefined;
  const ids = idsIn(manifest.tools);
  const isOtherTool = (name: string) => name !== id && ids.has(name);
  const { isCommon, ...standing } = standingOf(manifest, tool);

  const inputs = ["compact tool", id, tool.description, tool.summary, tool.input_schema, ...Object.values(standing)];
  const own = cachedByAnswers(inputs, id, { isOtherTool, isCommon }, (ask) =>
    toolFacts(
      tool,
      description,
      { ...standing, isCommon: ask.isCommon },
      { tool: (text) => namesIn(text).some(ask.isOtherTool), parameters: (text) => keysIn(text, schema) },
    ),
  );
  const parameters = cachedByAnswers(
    ["compact parameters", schema, ...own.arguments.flat()],
    id,
    { isOtherTool, context: contextOf(id, description, schema) },
    (ask) => schemaFacts(schema, new Map(own.arguments), ask.context, ask.isOtherTool),
  );
  return { own, parameters };
}

/** `documented` is what the tool's description says of its parameters. */
function schemaFacts(
  schema: SchemaObject,
  documented: ReadonlyMap<string, string>,
  context: Context,
  isOtherTool: (name: string) => boolean,
): DescriptionEdits {
  return descriptionEdits(schema, (node, slot) => {
    if (isKept(node)) return undefined;
    const name = parameterName(slot);
    const fromTool = name !== undefined && !slot?.parent ? documented.get(name) : undefined;
    const texts = [node.description ?? node.title, fromTool].filter((text) => typeof text === "string");
    if (texts.length === 0) return { text: exampleOf(node), dropped: [] };
    const subject = new Subject(node, {
      names: namesAbove(slot),
      context,
      mentionsOthers: (text) =>
        namesIn(text).some(isOtherTool) || keysIn(text, slot?.holder ?? node).some((key) => key !== name),
    });
    const facts = [...new Set(texts)].map((text) => parameterFacts(subject, text));
    const said = [...new Set(facts.map(({ text }) => text))].filter(Boolean).join(" ");
    return {
      text: [said, /\b(?:like|e\.g\.) /i.test(said) ? "" : exampleOf(node)].filter(Boolean).join(" "),
      dropped: facts.flatMap(({ dropped }) => dropped),
    };
  });
}

function keysIn(text: string, { properties = {} }: SchemaObject): string[] {
  return namesIn(text).filter((name) => Object.hasOwn(properties, name));
}

/** The words that can only be names: quoted ones, and those written as code is. */
const namesIn = memoizeText((text): readonly string[] => {
  const found = text.matchAll(
    /[`'"$]([\w.-]+)(?=[`'"(=\s.,]|$)|\b([A-Za-z]\w*(?:[_.-]\w+|[a-z][A-Z]\w*)+)|\b(\w+)(?==| (?:parameter|argument|tool)\b| is (?:provided|set|given|specified|true|false))/g,
  );
  return [...found].map((match) => match[1] ?? match[2] ?? match[3] ?? "");
});

/** The first of `examples`, where the schema leaves the form of a value open. */
function exampleOf({ examples, enum: values, properties }: SchemaObject): string {
  const first: unknown = Array.isArray(examples) && !values && !properties ? examples[0] : undefined;
  const text = typeof first === "string" || (typeof first === "object" && first) ? JSON.stringify(first) : "";
  return text && text.length <= LONGEST_EXAMPLE ? `Like ${text}.` : "";
}
