import { isRecord } from "../../../core/model/index.js";
import { applyDocTags, DOC_TAG_NAMES } from "../../doc-tags.js";
import { type Module, textSite } from "../modules/index.js";
import { type Doc, type DocTag, findTag, literalJson, parseExpression, reflow, splitType } from "../syntax/index.js";
import { badTag, misspelt, VALUE_TAGS } from "../types/index.js";
import { addProblems, type Field, type ToolDraft } from "./draft.js";

export const PARAM_TAGS = ["param", "arg", "argument"];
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
  const textOf = ({ text }: DocTag, field: Field) => {
    if (field === "example_call") return exampleAsData(text, (draft.fields.binding?.positional ?? []) as string[]);
    return reflow(field === "metadata" ? splitType(text).rest.replace(/^-\s/, "") : text);
  };
  for (const { tag, field, ...outcome } of applyDocTags(doc.tags, draft.fields, textOf)) {
    const { problem, severity } = field ? outcome : { problem: strayTag(tag) };
    if (field && !draft.sites.has(field)) draft.sites.set(field, textSite(module, tag.offset, tag.offset));
    if (problem) addProblems(draft, field ?? "metadata", [{ ...badTag(tag, module, problem), severity }]);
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
  return OTHER_TAGS.has(name) ? undefined : misspelt(name, [...DOC_TAG_NAMES, "param", ...VALUE_TAGS]);
}

/** Rewrites `search("cats", 3)` or `{ query: "cats" }` as JSON. Other text may be YAML, as in a catalog's `sample_call`. */
function exampleAsData(written: string, positional: readonly string[]): string {
  const text = written.replace(/<caption>.*?<\/caption>/, "").replace(/^[\s\S]*?```\w*\n([\s\S]*?)```[\s\S]*$/, "$1");
  const expression = parseExpression(
    text
      .trim()
      .replace(/^(?:(?:const|let) \w+ = )?(?:await )?/, "")
      .replace(/;?\s*(?:\/\/.*\s*)*$/, ""),
  );
  if (expression?.type !== "CallExpression") {
    const literal = expression && literalJson(expression);
    return literal === undefined ? text : JSON.stringify(literal);
  }
  const args = expression.arguments.map((argument) => literalJson(argument));
  const named = Object.fromEntries(positional.slice(0, args.length).map((name, index) => [name, args[index]]));
  const input = positional.length > 0 ? named : (args[0] ?? {});
  return args.includes(undefined) || !isRecord(input) ? "" : JSON.stringify({ input });
}
