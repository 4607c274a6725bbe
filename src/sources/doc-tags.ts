import { type DeclaredFields, looseName, oneLine } from "../core/model/index.js";
import { readSampleCall } from "./catalog/index.js";

type Field = keyof DeclaredFields;

/** What is wrong with a tag's text. `problem` completes a sentence that begins with the tag. */
export interface TagProblem {
  problem: string;
  severity?: "error";
}

/** The field that a tag sets, and its new value. `isRepeat` if an earlier tag of the comment set that field too. */
type Tag = [Field, (text: string, fields: DeclaredFields, isRepeat: boolean) => { value: unknown } | TagProblem];

/** An error, because a guess could mark a destructive tool as read-only. A tag with no text is true. */
export function readBoolean(text: string): { value: boolean } | TagProblem {
  if (/^(?:true|yes|false|no|)$/i.test(text)) return { value: !/^(?:false|no)$/i.test(text) };
  return { problem: "takes true, false or nothing", severity: "error" };
}

const namesIn = (text: string) => (/^none$/i.test(text) ? [] : text.split(/[\s,[\]"'`]+/).filter(Boolean));

const prose = (field: Field): Tag => [
  field,
  (text, fields, isRepeat) => {
    const earlier = isRepeat || field === "description" ? fields[field] : undefined;
    return text ? { value: earlier ? `${earlier}\n\n${text}` : text } : { problem: "needs a text" };
  },
];

const word = (field: Field): Tag => [field, (text) => (text ? { value: oneLine(text) } : { problem: "needs a name" })];

const list = (field: "tags" | "dependencies" | "related" | "goals", split = namesIn): Tag => [
  field,
  (text, fields) => (text ? { value: [...(fields[field] ?? []), ...split(text)] } : { problem: "needs a text" }),
];

const flag = (field: Field, toValue = (isOn: boolean, _: DeclaredFields): unknown => isOn): Tag => [
  field,
  (text, fields) => {
    const read = readBoolean(text);
    return "value" in read ? { value: toValue(read.value, fields) } : read;
  },
];

const hint = (name: string) => flag("annotations", (isOn, { annotations }) => ({ ...annotations, [name]: isOn }));

const stability = (fixed?: string): Tag => [
  "stability",
  (text) =>
    fixed || /^(?:experimental|stable|deprecated)$/.test(text)
      ? { value: fixed ?? text }
      : { problem: "takes experimental, stable or deprecated" },
];

const readCondition: Tag[1] = (text, { when }) => {
  const [, key, values] = /^([^\s:=]+)[\s:=]+(.+)$/s.exec(text) ?? [];
  if (!key || !values) return { problem: "needs a key and its values, as in `@when gate 2, 3`" };
  const typed = (value: string) => {
    if (/^(?:true|false)$/i.test(value)) return /^true$/i.test(value);
    return /^-?\d/.test(value) && String(Number(value)) === value ? Number(value) : value;
  };
  return { value: { ...when, [key]: namesIn(values).map(typed) } };
};

const readExample: Tag[1] = (text, { example_call }, isRepeat) => {
  const sample = readSampleCall(text);
  if ("call" in sample) return { value: (isRepeat && example_call) || sample.call };
  return { problem: "is neither a call with literal arguments nor a map of arguments" };
};

const TAGS: Record<string, Tag> = {
  title: prose("title"),
  summary: prose("summary"),
  usage: prose("usage"),
  limitations: prose("limitations"),
  "description remarks": prose("description"),
  category: word("category"),
  group: word("group"),
  inputFormat: word("input_format"),
  "outputFormat outputType output": word("output_type"),
  "tags tag": list("tags"),
  "dependencies dependency dependsOn": list("dependencies"),
  related: list("related"),
  "goal goals": list("goals", (text) => text.split(/^[-*] |\n[-*] /).filter(Boolean)),
  when: ["when", readCondition],
  core: flag("core"),
  internal: flag("internal"),
  enabled: flag("enabled"),
  disabled: flag("enabled", (isOn) => !isOn),
  stability: stability(),
  deprecated: stability("deprecated"),
  "experimental alpha beta": stability("experimental"),
  readOnly: hint("readOnlyHint"),
  destructive: hint("destructiveHint"),
  idempotent: hint("idempotentHint"),
  openWorld: hint("openWorldHint"),
  "example sampleCall": ["example_call", readExample],
  "returns return": ["metadata", (returns, { metadata }) => ({ value: returns ? { ...metadata, returns } : metadata })],
};

export const DOC_TAG_NAMES = Object.keys(TAGS).flatMap((names) => names.split(" "));

const BY_LOOSE_NAME = new Map(
  Object.entries(TAGS).flatMap(([names, tag]) => names.split(" ").map((name) => [looseName(name), tag] as const)),
);

/**
 * Applies the tags of one comment to `fields`, the same way for every language. `textOf` takes the language's own
 * comment syntax off a tag. The outcome of a tag that is not ours has no `field`.
 */
export function applyDocTags<T extends { name: string; text: string }>(
  tags: readonly T[],
  fields: DeclaredFields,
  textOf: (tag: T, field: Field) => string = ({ text }) => text,
): ({ tag: T; field?: Field } & Partial<TagProblem>)[] {
  const written = new Set<Field>();
  return tags.map((tag) => {
    const [field, read] = BY_LOOSE_NAME.get(looseName(tag.name)) ?? [];
    if (!field || !read) return { tag };
    const result = read(textOf(tag, field), fields, written.has(field));
    if ("problem" in result) return { tag, field, ...result };
    Object.assign(fields, { [field]: result.value });
    written.add(field);
    return { tag, field };
  });
}
