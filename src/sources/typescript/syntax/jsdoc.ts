import type { Comment } from "oxc-parser";

export interface Doc {
  /** What comes before the first tag. */
  text: string;
  tags: DocTag[];
  offset: number;
}

export interface DocTag {
  name: string;
  text: string;
  offset: number;
}

/** The parts of `@param {type} [name=fallback] - text`. */
export interface ParamTag {
  name: string;
  type?: string;
  optional: boolean;
  fallback?: string;
  text: string;
  offset: number;
  /** The bounds written after it. */
  tags: DocTag[];
}

/** Every JSDoc comment, by the offset of the code that follows it. */
export function indexDocs(comments: readonly Comment[], source: string): Map<number, Doc[]> {
  const docs = new Map<number, Doc[]>();
  const space = /\s*/y;
  let run: Doc[] = [];
  for (const [index, comment] of comments.entries()) {
    if (comment.type === "Block" && comment.value.startsWith("*")) run.push(parseDoc(comment));
    space.lastIndex = comment.end;
    space.test(source);
    if (run.length === 0 || comments[index + 1]?.start === space.lastIndex) continue;
    docs.set(space.lastIndex, run);
    run = [];
  }
  return docs;
}

function parseDoc({ value, start }: Comment): Doc {
  const prose: DocTag = { name: "", text: "", offset: start };
  const tags: DocTag[] = [];
  const isOneLine = !value.includes("\n");
  let [offset, fenced] = [start + 2, false];
  for (const line of value.split("\n")) {
    const content = line.replace(/^\s*\* ?/, "");
    let at = offset + line.length - content.length;
    offset += line.length + 1;
    if (content.trimStart().startsWith("```")) fenced = !fenced;
    // Tags may share a line, as in `@minimum 1 @maximum 9`; in running prose an `@` is only text.
    const holdsTags = !fenced && (isOneLine || /^\s*@|\s@tool\s*$/.test(content));
    for (const part of holdsTags ? content.split(/(?<=\s)(?=@[a-zA-Z][\w-]*(?:\s|$))/) : [content]) {
      const name = holdsTags ? /^@([a-zA-Z][\w-]*)(?=[\s{:]|$):?/.exec(part) : null;
      if (name) tags.push({ name: name[1] as string, text: part.slice(name[0].length), offset: at });
      else (tags.at(-1) ?? prose).text += part;
      at += part.length;
    }
    (tags.at(-1) ?? prose).text += "\n";
  }
  return { text: prose.text.trim(), tags: tags.map((tag) => ({ ...tag, text: tag.text.trim() })), offset: start };
}

export function findTag(doc: Pick<Doc, "tags"> | undefined, ...names: string[]): DocTag | undefined {
  return doc?.tags.find((tag) => names.includes(tag.name));
}

/** Joins the lines that were only wrapped to fit, and keeps paragraphs, lists and code. */
export function reflow(text: string): string {
  const plain = text.replace(
    /\{@link(?:code|plain)?\s+([^\s|{}]+)[\s|]*([^{}]{0,200})\}/g,
    (_, to, label) => label || to,
  );
  let [result, fenced, joinable] = ["", false, false];
  for (const line of plain.split("\n").map((untrimmed) => untrimmed.trimEnd())) {
    const isFence = line.trimStart().startsWith("```");
    const standsAlone = fenced || isFence || line === "" || /^\s*[#|]/.test(line);
    const continues = joinable && !standsAlone && !/^\s*(?:[-*+•>]|\d+[.)])\s/.test(line);
    result += continues ? ` ${line.trimStart()}` : `\n${line}`;
    joinable = !standsAlone;
    if (isFence) fenced = !fenced;
  }
  return result.trim();
}

/** Splits a leading `{type}` from the text of a tag. */
export function splitType(text: string): { type?: string; rest: string } {
  if (!text.startsWith("{") || text.startsWith("{@")) return { rest: text };
  const end = closingAt(text, "{", "}");
  return { type: text.slice(1, end).trim(), rest: text.slice(end + 1).trimStart() };
}

export function paramTags(doc: Pick<Doc, "tags"> | undefined, ...names: string[]): ParamTag[] {
  return (doc?.tags ?? [])
    .filter((tag) => names.includes(tag.name))
    .map(({ text, offset }) => {
      const { type, rest } = splitType(text);
      const bracketed = rest.startsWith("[");
      const end = bracketed ? closingAt(rest, "[", "]") + 1 : rest.search(/[\s:]|$/);
      const [name = "", ...fallback] = (bracketed ? rest.slice(1, end - 1) : rest.slice(0, end)).split("=");
      return {
        name: name.trim(),
        type: type?.replace(/=$/, ""),
        optional: bracketed || type?.endsWith("=") === true,
        fallback: fallback.length > 0 ? fallback.join("=").trim() : undefined,
        text: reflow(rest.slice(end).replace(/^\s*(?:[-–—:]\s)?/, "")),
        offset,
        tags: [],
      };
    });
}

function closingAt(text: string, open: string, close: string): number {
  for (let [at, depth] = [0, 0]; at < text.length; at++) {
    if (text[at] === open) depth++;
    else if (text[at] === close && --depth === 0) return at;
  }
  return text.length;
}
