const blank = (text: string) => text.replace(/[^\n]/g, " ");
const fill = (text: string, filler: string) => filler + " ".repeat(text.length - filler.length);
const isBalanced = (text: string) => text.split(/[([]/).length === text.split(/[)\]]/).length;

const STRING_OR_COMMENT = /#[^\n]*|(\b[a-zA-Z]{1,2})?("""|'''|"|')/g;

/**
 * Valid Python that the grammar lacks, each with a rewrite of the same length that it has. They apply to text whose
 * comments and plain strings are blanked. Names and literals are always read from the original text.
 */
const REWRITES: [RegExp, (match: string, ...groups: string[]) => string][] = [
  [/\byield(?=[ \t]*(?:[\n);#]|$))/g, () => "None "],
  // `1.` and `1.e5`
  [/(?<![\w.])(\d[\d_]*)\.(?![\d_.])/g, (_, digits) => `${digits}0`],
  // `lambda a, /, b,: …`
  [/\blambda\b[^:\n]{1,200}:/g, (head) => head.replace(/(?<=, ?)\/(?= ?[,:])/, "_").replace(/,(?= *:)/, " ")],
  // `x[*a]`, `*args: *Ts`, `for x in *a, *b`, `x += *a,`
  [/(?<=[\w\])]\[|\*\w{1,40}: ?|\bin |\+= )\*(?=[\w([])/g, () => " "],
  // `for a, *rest in …`
  [/\bfor\b[^\n]{1,200}/g, (line) => line.replace(/(?<=, ?|^for )\*(?=\w+(?:, ?\w+){0,20}\)? in\b)/g, " ")],
  [/^[ \t]*(?:async )?for\b[^\n]*/gm, (line) => line.replace(/(?<=, )\*(?=\w)/g, " ")],
  // `except A, B, C:`
  [/^([ \t]*except\b)([\w\s.,*]{1,400}):/gm, (_, word, types) => `${word}${types.replaceAll(",", "|")}:`],
  // `@servers["a"].tool()`. The decorator is parsed again on its own, from the original text.
  [
    /^([ \t]*@)([^\n]{0,200}[\])])(?=\.\w+(?:\(|[ \t]*$))/gm,
    (whole, at, head) => (isBalanced(head) ? at + "_".repeat(head.length) : whole),
  ],
  // `def f[T = int]`
  [
    /\b(?:def|class|type) \w+\[(?:[^[\]]|\[[^[\]]{0,200}\]){1,400}\]/g,
    (head) => head.replace(/=(?:[^,[\]]|\[[^[\]]*\])*/g, blank),
  ],
];

/** The same program to the same offsets, in the part of Python that @lezer/python parses. */
export function repair(text: string): string {
  let repaired = blankProse(text);
  for (const [pattern, rewrite] of REWRITES) repaired = repaired.replace(pattern, rewrite);
  return simplifyHeaders(repaired);
}

function blankProse(text: string): string {
  let [result, done] = ["", 0];
  const opener = new RegExp(STRING_OR_COMMENT);
  for (let match = opener.exec(text); match; match = opener.exec(text)) {
    const [opening, prefix = "", quote] = match;
    result += text.slice(done, match.index);
    done = opener.lastIndex;
    if (quote === undefined) {
      result += fill(opening, "#");
      continue;
    }
    let end = done;
    while (end < text.length && !text.startsWith(quote, end) && (quote.length > 1 || text[end] !== "\n")) {
      end += text[end] === "\\" ? 2 : 1;
    }
    const content = text.slice(done, end);
    // Template strings parse as f-strings do.
    const parsedAs = /^(t|rt|tr)$/i.test(prefix) ? prefix.replace(/t/i, "f") : prefix;
    const isFormatted = /^(f|rf|fr)$/i.test(parsedAs);
    result += parsedAs + quote + (isFormatted ? content : " ".repeat(content.length));
    done = end;
    opener.lastIndex = end + quote.length;
  }
  return result + text.slice(done);
}

/** Nothing in the header of a `with`, `match` or `case` matters to a tool, and each has forms that the grammar lacks. */
function simplifyHeaders(text: string): string {
  let [result, done] = ["", 0];
  for (const match of text.matchAll(/^[ \t]*(?:(?:async )?with|case|match)\b(?![ \t]*(?:[=,:)\]]|\.\w))/gm)) {
    const start = match.index + match[0].length;
    const colon = start < done ? undefined : headerEnd(text, start);
    if (colon === undefined || colon - start < 2) continue;
    result += text.slice(done, start) + fill(text.slice(start, colon), " _");
    done = colon;
  }
  return result + text.slice(done);
}

const MAX_HEADER_LENGTH = 4000;

function headerEnd(text: string, start: number): number | undefined {
  let depth = 0;
  for (let at = start; at < Math.min(text.length, start + MAX_HEADER_LENGTH) && depth >= 0; at++) {
    const character = text.charAt(at);
    if ("([{".includes(character)) depth++;
    else if (")]}".includes(character)) depth--;
    else if (character === "\\") at++;
    else if (depth > 0) continue;
    else if (character === "\n" || (character === "=" && !/[=!<>:]/.test(`${text[at - 1]}${text[at + 1]}`))) break;
    else if (character === ":" && text[at + 1] !== "=") return at;
  }
  return undefined;
}
