import {
  type ContextValue,
  type ExampleCall,
  isRecord,
  type Json,
  type JsonObject,
  looseName,
  oneLine,
  setOwn,
} from "../../../core/model/index.js";
import { readSampleCall } from "../../catalog/index.js";
import { type Module, textSite } from "../modules/index.js";
import {
  type Doc,
  type DocTag,
  findTag,
  literalJson,
  looseJson,
  parseExpression,
  reflow,
  splitType,
} from "../syntax/index.js";
import { badTag, misspelt, VALUE_TAGS } from "../types/index.js";
import type { Field, ToolDraft } from "./draft.js";

/** Sets a field from a tag's text, or says what is wrong with the text. */
type Setter = (text: string, draft: ToolDraft) => string | undefined;

export const PARAM_TAGS = ["param", "arg", "argument"];

const prose = (field: "title" | "summary" | "usage" | "limitations" | "description"): [Field, Setter] => [
  field,
  (text, { fields }) => {
    fields[field] = [fields[field], reflow(text)].filter(Boolean).join("\n\n");
    return text === "" ? "needs a text" : undefined;
  },
];

const word = (field: "category" | "group" | "input_format" | "output_type"): [Field, Setter] => [
  field,
  (text, { fields }) => {
    if (text === "") return "needs a name";
    fields[field] = oneLine(text);
    return undefined;
  },
];

const list = (
  field: "tags" | "dependencies" | "related" | "goals",
  split: (text: string) => string[],
): [Field, Setter] => [
  field,
  (text, { fields }) => {
    fields[field] = [...(fields[field] ?? []), ...split(text).filter(Boolean)];
    return undefined;
  },
];
const names = (text: string) => (/^none$/i.test(text) ? [] : reflow(text).split(/[\s,[\]"'`]+/));

const flag = (field: "core" | "internal" | "enabled", meaning = true): [Field, Setter] => [
  field,
  (text, { fields }) => {
    fields[field] = (text !== "false") === meaning;
    return undefined;
  },
];

const hint = (name: string): [Field, Setter] => [
  "annotations",
  (text, { fields }) => {
    fields.annotations = { ...fields.annotations, [name]: text !== "false" };
    return undefined;
  },
];

const stability = (fixed?: string): [Field, Setter] => [
  "stability",
  (text, { fields }) => {
    const value = fixed ?? text;
    if (value !== "experimental" && value !== "stable" && value !== "deprecated") {
      return "takes experimental, stable or deprecated";
    }
    fields.stability = value;
    return undefined;
  },
];

const setWhen: Setter = (text, { fields }) => {
  const [, key, values] = /^([^\s:=]+)[\s:=]+(.+)$/s.exec(text) ?? [];
  if (key === undefined || values === undefined) return "needs a key and its values, as in `@when gate 2, 3`";
  const parsed = names(values)
    .filter(Boolean)
    .map((value) => (looseJson(value) ?? value) as ContextValue);
  fields.when ??= {};
  setOwn(fields.when, key, parsed);
  return undefined;
};

const setExample: Setter = (text, { fields }) => {
  const call = readExample(text, (fields.binding?.positional ?? []) as string[]);
  if (!call) return "is neither a call with literal arguments nor a map of arguments";
  fields.example_call ??= call;
  return undefined;
};

const setReturns: Setter = (text, { fields }) => {
  const returns = reflow(splitType(text).rest.replace(/^-\s/, ""));
  if (returns) fields.metadata = { ...fields.metadata, returns };
  return undefined;
};

const TAGS = new Map<string, [Field, Setter]>([
  ...(["title", "summary", "usage", "limitations", "description"] as const).map((name) => [name, prose(name)] as const),
  ["remarks", prose("description")],
  ["category", word("category")],
  ["group", word("group")],
  ["inputFormat", word("input_format")],
  ...["outputFormat", "outputType", "output"].map((name) => [name, word("output_type")] as const),
  ...["tags", "tag"].map((name) => [name, list("tags", names)] as const),
  ...["dependencies", "dependency", "dependsOn"].map((name) => [name, list("dependencies", names)] as const),
  ["related", list("related", names)],
  ...["goal", "goals"].map((name) => [name, list("goals", (text) => reflow(text).split(/^[-*] |\n[-*] /))] as const),
  ["when", ["when", setWhen]],
  ["core", flag("core")],
  ["internal", flag("internal")],
  ["enabled", flag("enabled")],
  ["disabled", flag("enabled", false)],
  ["stability", stability()],
  ["deprecated", stability("deprecated")],
  ...["experimental", "alpha", "beta"].map((name) => [name, stability("experimental")] as const),
  ...["readOnly", "destructive", "idempotent", "openWorld"].map((name) => [name, hint(`${name}Hint`)] as const),
  ...["example", "sampleCall"].map((name) => [name, ["example_call", setExample] as [Field, Setter]] as const),
  ...["returns", "return"].map((name) => [name, ["metadata", setReturns] as [Field, Setter]] as const),
]);
const TAGS_BY_LOOSE_NAME = new Map([...TAGS].map(([name, entry]) => [looseName(name), entry]));
const OTHER_TAGS = new Set(["tool", "name", "type", "todo", ...PARAM_TAGS, ...VALUE_TAGS]);

/** The id that `@tool name` or `@name` gives. More than one word after `@tool` is a description. */
export function idInDoc(doc: Doc): string | undefined {
  const [firstLine = ""] = (findTag(doc, "name") ?? findTag(doc, "tool"))?.text.split("\n") ?? [];
  return /^["'`]?([^\s"'`]+)["'`]?(?:\s+[-–—:]\s.*)?$/.exec(firstLine.trim())?.[1];
}

/** Adds the comment's prose and tags to a tool. A description that the code gives is kept. */
export function applyToolDoc(draft: ToolDraft, doc: Doc, module: Module): void {
  const described = draft.fields.description;
  draft.fields.description = reflow([doc.text, proseAfterMarker(doc)].join("\n\n")) || undefined;
  for (const tag of doc.tags) {
    const [field, set] = TAGS_BY_LOOSE_NAME.get(looseName(tag.name)) ?? [];
    const problem = set ? set(tag.text, draft) : strayTag(tag);
    if (field && !draft.sites.has(field)) draft.sites.set(field, textSite(module, tag.offset, tag.offset));
    if (problem) draft.problems.push({ field: field ?? "metadata", cause: badTag(tag, module, problem) });
  }
  const isOwnComplete = described && !draft.problems.some(({ field }) => field === "description");
  if (isOwnComplete || !draft.fields.description) draft.fields.description = described;
  else draft.problems = draft.problems.filter(({ field, cause }) => field !== "description" || cause.warning);
}

function proseAfterMarker(doc: Doc): string {
  const text = findTag(doc, "tool")?.text ?? "";
  const isNamed = !findTag(doc, "name") && idInDoc(doc) !== undefined;
  return isNamed ? text.replace(/^\S+\s*(?:[-–—:]\s)?/, "") : text;
}

function strayTag({ name }: DocTag): string | undefined {
  return OTHER_TAGS.has(name) ? undefined : misspelt(name, [...TAGS.keys(), "param", ...VALUE_TAGS]);
}

/** `search("cats", 3)`, `{ query: "cats" }`, or YAML as in a catalog's `sample_call`. */
function readExample(written: string, positional: readonly string[]): ExampleCall | undefined {
  const text = written.replace(/<caption>.*?<\/caption>/, "").replace(/^[\s\S]*?```\w*\n([\s\S]*?)```[\s\S]*$/, "$1");
  const expression = parseExpression(
    text
      .trim()
      .replace(/^(?:(?:const|let) \w+ = )?(?:await )?/, "")
      .replace(/;?\s*(?:\/\/.*\s*)*$/, ""),
  );
  if (expression?.type !== "CallExpression") {
    const read = readSampleCall((expression && literalJson(expression)) ?? text);
    return "call" in read ? read.call : undefined;
  }
  const args = expression.arguments.map((argument) => literalJson(argument));
  if (args.includes(undefined)) return undefined;
  if (positional.length === 0) return isRecord(args[0] ?? {}) ? { input: (args[0] ?? {}) as JsonObject } : undefined;
  return {
    input: Object.fromEntries(positional.slice(0, args.length).map((name, index) => [name, args[index] as Json])),
  };
}
