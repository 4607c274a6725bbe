import { isRecord, type Json, mapValues } from "../../core/model/index.js";

/** A name that prose would not use as a word: `read_file`, `get-sum` or `listIssues`. */
const IDENTIFIER = /[_\d-]|\.\w|[a-z][A-Z]/;
const WORD = /(?<![\w./$-])\w(?:[\w-]|\.(?=\w))*/g;
const QUOTES = ["``", '""', "''", "“”", "**"];
/** These hold a value, in which nothing is prose. */
const VALUE_KEYWORDS = new Set(["const", "default", "enum", "example", "examples"]);

/**
 * `text` with the tools that it mentions renamed. A name that is also a plain word, such as `search`, or that is one of
 * `parameters`, counts only where the text marks it as a tool.
 */
export function renameMentions(
  text: string,
  newNames: ReadonlyMap<string, string>,
  parameters: readonly string[] = [],
): string {
  return text.replace(WORD, (word, at: number) => {
    const renamed = newNames.get(word);
    const after = text.slice(at + word.length, at + word.length + 12);
    if (renamed === undefined || after.startsWith("/")) return word;
    const isCalled = /^(\((?!e?s\))|[`"'”*]* tool\b)/.test(after);
    const isQuoted = QUOTES.includes(`${text[at - 1]}${after[0]}`);
    return isCalled || (!parameters.includes(word) && (isQuoted || IDENTIFIER.test(word))) ? renamed : word;
  });
}

/** The same for each description in a schema. */
export function renameInSchema(schema: Json, rename: (text: string) => string, holdsNames = false): Json {
  if (Array.isArray(schema)) return schema.map((item) => renameInSchema(item, rename));
  if (!isRecord(schema)) return schema;
  return mapValues(schema, (value, key) => {
    if (holdsNames) return renameInSchema(value, rename);
    if (key === "description" && typeof value === "string") return rename(value);
    return VALUE_KEYWORDS.has(key)
      ? value
      : renameInSchema(value, rename, /^(properties|\$defs|definitions)$/.test(key));
  });
}
