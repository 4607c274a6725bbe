import { type DeclaredFields, didYouMean, type Gap } from "../../../core/model/index.js";
import { applyDocTags, DOC_TAG_NAMES } from "../../doc-tags.js";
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

/** Adds to `fields`, and notes in `places` where each was written. */
export function applyTags(tags: readonly Tag[], fields: DeclaredFields, places: Map<string, Span>): Gap[] {
  // One word after `@tool` is the tool's name, and more are its description.
  const described = tags.findLast(({ name, text }) => name === "tool" && /\s/.test(text));
  if (described) {
    fields.description = described.text;
    places.set("description", described);
  }
  const others = tags.filter(({ name }) => name !== "tool");
  return applyDocTags(others, fields).flatMap(({ tag, field, problem, severity }) => {
    if (field && !problem) places.set(field, tag);
    // Any other tag is somebody else's, or a decorator that was commented out.
    const fix = field ? problem && `It ${problem}.` : didYouMean(tag.name, [...DOC_TAG_NAMES, "tool"]);
    if (!fix) return [];
    const found = invalidDocTag(`The tag @${tag.name} cannot be read.`, tag, fix);
    return { field: field ?? "metadata", diagnostic: { ...found, severity: severity ?? found.severity } };
  });
}
