import { unicodeEscape } from "../core/model/index.js";

// Users' text stays text: nothing in a description may move the cursor, open a tag or start a workflow command.

/** Shows control and bidirectional characters as escapes. Line feeds and tabs pass. */
export function escapeTerminal(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]|[\u2028\u2029\p{Bidi_Control}]/gu, unicodeEscape);
}

/** Also escapes line feeds, so that a name cannot pose as a line of a report or as a command in a CI log. */
export function escapeLine(text: string): string {
  return escapeTerminal(text).replaceAll("\n", "\\n");
}

/** GitHub's runner obeys a line that starts with `::`. It and Azure's also obey `##[` or `##vso[` anywhere in a line. */
export function escapeCommands(text: string): string {
  return text.replace(/^([^\S\n]*):(?=:)/gm, "$1\\u003a").replace(/##(vso)?\[/gi, "##$1\\u005b");
}

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** For running text and table cells. Mentions, issue numbers and bare URLs do not become links. */
export function escapeMarkdown(text: string): string {
  return escapeTerminal(text.replace(/\s+/g, " "))
    .replace(/[\\`*[\]|~$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, "\\$&")
    .replace(/[&<>]/g, (character) => `&${{ "&": "amp", "<": "lt", ">": "gt" }[character]};`)
    .replace(/@(?=\w)|#(?=\d)|:(?=\/\/|[a-z_+-]+:)|\bwww(?=\.)/gi, "$&<!---->")
    .replace(/^( ?)([-+#=])/, "$1\\$2")
    .replace(/^( ?\d+)([.)])/, "$1\\$2");
}

/** A code span that no backtick in `text` can close. Pass `inTable` for a cell, which a bar would end. */
export function markdownCode(text: string, inTable = false): string {
  const flat = escapeTerminal(text).replaceAll("\n", " ");
  const fence = "`".repeat(longestBacktickRun(flat) + 1);
  const pad = fence.length > 1 || flat === "" ? " " : "";
  return `${fence}${pad}${inTable ? flat.replaceAll("|", "\\|") : flat}${pad}${fence}`;
}

/** A message's backticks mark names and values. Both those and the text between them may be the user's. */
export function inlineMarkdown(message: string): string {
  return message
    .split("`")
    .map((part, index) => (index % 2 === 1 ? markdownCode(part) : escapeMarkdown(part)))
    .join("");
}

function longestBacktickRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}

/** One GitHub Actions workflow command, such as `::error file=a.yaml,line=3::text`. */
export function githubAnnotation(
  level: "error" | "warning" | "notice",
  message: string,
  properties: { file?: string; line?: number; col?: number; title?: string },
): string {
  const encode = (text: string, special: RegExp) =>
    escapeCommands(escapeTerminal(text).replace(special, encodeURIComponent));
  const pairs = Object.entries(properties)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}=${encode(String(value), /[%\n:,]/g)}`);
  return `::${level}${pairs.length > 0 ? " " : ""}${pairs.join(",")}::${encode(message, /[%\n]/g)}`;
}
