import { type Manifest, memoize, type SchemaObject, type Tool } from "../../model/index.js";
import { editSchema, namesAbove, parameterName, type Slot, withDescription } from "../edit.js";
import { isKept } from "../marks.js";
import type { Context } from "../prose/index.js";
import { isTellingDefault } from "./defaults.js";
import { englishScore } from "./language.js";
import { parameterFacts } from "./parameter.js";
import { Subject } from "./subject.js";
import { toolFacts } from "./tool.js";

export { isTellingDefault };

export interface Prose {
  description: string;
  input_schema: SchemaObject;
  dropped: { text: string; slot: Slot | undefined | null }[];
}

const LONGEST_EXAMPLE = 200;

const idsIn = memoize((tools: readonly Tool[]) => new Set(tools.map(({ tool_id }) => tool_id)));

/** Whether the rules for English apply to a tool. One without prose has nothing to lose. */
export function isEnglish({ description, input_schema }: Tool): boolean {
  const parameters = Object.values(input_schema.properties ?? {});
  const texts = [description, ...parameters.map((one) => (typeof one === "object" ? (one.description ?? "") : ""))];
  const prose = texts.join(" ").trim();
  return englishScore(prose) > 0 || (englishScore(prose) === 0 && prose.split(/\s+/).length < 6);
}

/** `tidy` with each description cut down to the facts that a right call needs. */
export function factsOf(manifest: Manifest, tool: Tool, tidy: Omit<Prose, "dropped">, context: Context): Prose {
  const ids = idsIn(manifest.tools);
  const mentionsTool = (text: string) => namesIn(text).some((name) => name !== tool.tool_id && ids.has(name));
  const keysIn = (text: string, { properties = {} }: SchemaObject) =>
    namesIn(text).filter((name) => Object.hasOwn(properties, name));
  const own = toolFacts(manifest, tool, tidy.description, {
    tool: mentionsTool,
    parameters: (text) => keysIn(text, tidy.input_schema),
  });
  const dropped: Prose["dropped"] = own.dropped.map((text) => ({ text, slot: null }));

  const input_schema = editSchema(tidy.input_schema, (node, slot) => {
    if (isKept(node)) return node;
    const name = parameterName(slot);
    const documented = name !== undefined && !slot?.parent ? own.arguments.get(name) : undefined;
    const texts = [node.description ?? node.title, documented].filter((text) => typeof text === "string");
    if (texts.length === 0) return withDescription(node, exampleOf(node));
    const subject = new Subject(node, {
      names: namesAbove(slot),
      context,
      mentionsOthers: (text: string) =>
        mentionsTool(text) || keysIn(text, slot?.holder ?? node).some((key) => key !== name),
    });
    const facts = [...new Set(texts)].map((text) => parameterFacts(subject, text));
    for (const text of facts.flatMap((found) => found.dropped)) dropped.push({ text, slot });
    const said = [...new Set(facts.map(({ text }) => text))].filter(Boolean).join(" ");
    return withDescription(
      node,
      [said, /\b(?:like|e\.g\.) /i.test(said) ? "" : exampleOf(node)].filter(Boolean).join(" "),
    );
  });
  return { description: own.text, input_schema, dropped };
}

/** The words that can only be names: quoted ones, and those written as code is. */
function namesIn(text: string): string[] {
  const found = text.matchAll(
    /[`'"$]([\w.-]+)(?=[`'"(=\s.,]|$)|\b([A-Za-z]\w*(?:[_.-]\w+|[a-z][A-Z]\w*)+)|\b(\w+)(?==| (?:parameter|argument|tool)\b| is (?:provided|set|given|specified|true|false))/g,
  );
  return [...found].map((match) => match[1] ?? match[2] ?? match[3] ?? "");
}

/** The first of `examples`, where the schema leaves the form of a value open. */
function exampleOf({ examples, enum: values, properties }: SchemaObject): string {
  const first: unknown = Array.isArray(examples) && !values && !properties ? examples[0] : undefined;
  const text = typeof first === "string" || (typeof first === "object" && first) ? JSON.stringify(first) : "";
  return text && text.length <= LONGEST_EXAMPLE ? `Like ${text}.` : "";
}
