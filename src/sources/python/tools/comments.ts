import { type DeclaredFields, type Diagnostic, didYouMean, looseName } from "../../../core/model/index.js";
import { readSampleCall } from "../../catalog/index.js";
import { invalidDocTag } from "../findings.js";
import type { ClassDefinition, FunctionDefinition, Span } from "../syntax/index.js";

/** `# @name text`, with the indented comment lines that continue it. */
export interface Tag extends Span {
  name: string;
  text: string;
}

/** The tags in the comments right above a definition, among its decorators, and at the end of its first line. */
export function tagsOf({ file, start, nameSpan }: FunctionDefinition | ClassDefinition): Tag[] {
  const { text } = file;
  const lineStart = (offset: number) => (offset <= 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1);
  let from = lineStart(start);
  while (from > 0 && /^\s*#/.test(text.slice(lineStart(from - 1), from))) from = lineStart(from - 1);
  const lineEnd = text.indexOf("\n", nameSpan.end);
  const tags: Tag[] = [];
  let open: Tag | undefined;
  for (const line of text.slice(from, lineEnd < 0 ? undefined : lineEnd).split("\n")) {
    const tag = /(?<=^|[\s:])#[ \t]*@([\w-]+)(?::|\s|$)(.*)/.exec(line);
    if (tag) {
      open = { name: tag[1] ?? "", text: tag[2]?.trim() ?? "", file, start: from + tag.index, end: from + line.length };
      tags.push(open);
    } else if (open && /^\s*#[ \t]{2,}\S/.test(line)) open.text += ` ${line.trim().slice(1).trim()}`;
    else open = undefined;
    from += line.length + 1;
  }
  return tags;
}

/** Gives the fields that a tag sets, or says what is wrong with its text. */
type TagReader = (text: string, fields: DeclaredFields) => DeclaredFields | string;

const prose =
  (field: string): TagReader =>
  (text) =>
    text ? { [field]: text } : "It needs a text.";
const list =
  (field: "tags" | "dependencies" | "related"): TagReader =>
  (text, fields) =>
    text
      ? { [field]: [...(fields[field] ?? []), ...text.split(/[\s,]+/).filter(Boolean)] }
      : "It needs a list of names.";
const flag =
  (field: string): TagReader =>
  (text) =>
    /^(true|false|)$/i.test(text) ? { [field]: !/false/i.test(text) } : "It takes true, false or nothing.";

const hint =
  (name: string): TagReader =>
  (text, { annotations }) => ({ annotations: { ...annotations, [name]: !/^false$/i.test(text) } });

const readCondition: TagReader = (text, { when }) => {
  const [key = "", ...values] = text.split(/[\s,:=]+/).filter(Boolean);
  const typed = values.map((value) =>
    /^(true|false|-?(0|[1-9]\d{0,14}))$/i.test(value) ? JSON.parse(value.toLowerCase()) : value,
  );
  return values.length > 0
    ? { when: { ...when, [key]: typed } }
    : "It needs a key and its values, as in `@when gate 2, 3`.";
};

const TAGS = new Map<string, TagReader>([
  // One word after it is the tool's name.
  ["tool", (text) => (/\s/.test(text) ? { description: text } : {})],
  ...["title", "summary", "usage", "limitations", "category", "group", "input_format"].map(
    (field) => [field, prose(field)] as const,
  ),
  ["output_format", prose("output_type")],
  ["tags", list("tags")],
  ["dependencies", list("dependencies")],
  ["related", list("related")],
  ["goal", (text, { goals = [] }) => (text ? { goals: [...goals, text] } : "It needs a text.")],
  ["core", flag("core")],
  ["internal", flag("internal")],
  ["enabled", flag("enabled")],
  ["disabled", () => ({ enabled: false })],
  ["when", readCondition],
  [
    "stability",
    (text) =>
      text === "experimental" || text === "stable" || text === "deprecated"
        ? { stability: text }
        : "It takes experimental, stable or deprecated.",
  ],
  ["experimental", () => ({ stability: "experimental" })],
  ["deprecated", () => ({ stability: "deprecated" })],
  ["read_only", hint("readOnlyHint")],
  ["destructive", hint("destructiveHint")],
  ["idempotent", hint("idempotentHint")],
  ["open_world", hint("openWorldHint")],
  [
    "example",
    (text) => {
      const sample = readSampleCall(text);
      return "problem" in sample ? sample.problem : { example_call: sample.call };
    },
  ],
]);

const TAGS_BY_LOOSE_NAME = new Map([...TAGS].map(([name, reader]) => [looseName(name), reader]));

/** Adds to `fields`, and notes in `places` where each was written. */
export function applyTags(tags: readonly Tag[], fields: DeclaredFields, places: Map<string, Span>): Diagnostic[] {
  const findings: Diagnostic[] = [];
  for (const tag of tags) {
    const result = TAGS_BY_LOOSE_NAME.get(looseName(tag.name))?.(tag.text, fields);
    // Any other tag is somebody else's, or a decorator that was commented out.
    const fix = result ?? didYouMean(tag.name, [...TAGS.keys()]);
    if (typeof fix === "string") findings.push(invalidDocTag(`The tag @${tag.name} is ignored.`, tag, fix));
    if (typeof result !== "object") continue;
    Object.assign(fields, result);
    for (const field of Object.keys(result)) places.set(field, tag);
  }
  return findings;
}
