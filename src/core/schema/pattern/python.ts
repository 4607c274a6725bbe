// Patterns that come from Python tools are written for its `re`, or for Rust's regex, which Pydantic uses.

const ESCAPE = String.raw`\\(?:[pPxu]\{[^}]*\}|k<\w+>|[pP][A-Z]|x[\da-fA-F]{2}|u[\da-fA-F]{4}|.)`;
const CLASS = String.raw`\[(?:\[:[a-z]+:\]|\\.|[^\]\\])*\]`;
const GROUP = String.raw`\(\?(?:P?<\w+>|P=\w+\)|#[^)]*\)|[isux]+[:)])`;
const TOKEN = new RegExp(String.raw`${ESCAPE}|${CLASS}|${GROUP}|\{,\d+\}|.`, "gsu");
const CLASS_MEMBER = new RegExp(String.raw`${ESCAPE}|\[:[a-z]+:\]|\p{L}(?:-\p{L})?`, "gsu");
const LEADING_FLAGS = /^\(\?([aimsux]+)\)/;

const ANCHORS = new Map(Object.entries({ "\\A": "^", "\\Z": "$", "\\z": "$" }));

const POSIX_CLASSES = new Map(
  Object.entries({
    alnum: "0-9A-Za-z",
    alpha: "A-Za-z",
    ascii: "\\x00-\\x7f",
    blank: " \\t",
    cntrl: "\\x00-\\x1f\\x7f",
    digit: "0-9",
    graph: "!-~",
    lower: "a-z",
    print: " -~",
    punct: "!-/:-@\\[-`{-~",
    space: " \\t-\\r",
    upper: "A-Z",
    word: "0-9A-Za-z_",
    xdigit: "0-9A-Fa-f",
  }),
);

export const tokensOf = (source: string): string[] => source.match(TOKEN) ?? [];

function compiles(source: string): boolean {
  try {
    return Boolean(new RegExp(source, "u"));
  } catch {
    return false;
  }
}

function fromEscape(token: string): string {
  // The u flag forbids escapes such as `\_` and `\:`, which every other engine reads as the character itself.
  if (/^\\[ !"#%&',:;<=>@_`~-]$/.test(token)) return `\\x${token.charCodeAt(1).toString(16)}`;
  if (token.startsWith("\\x{")) return `\\u${token.slice(2)}`;
  if (/^\\[pP][A-Z]$/.test(token)) return `${token.slice(0, 2)}{${token[2]}}`;
  return /^\\[pP]\{/.test(token) && !compiles(token) ? token.replace("{", "{Script=") : token;
}

/** The members of a class that match a letter, or a range of letters, in either case. */
function inBothCases(letters: string): string {
  const cases = [letters, letters.toLowerCase(), letters.toUpperCase()];
  return [...new Set(cases.filter(({ length }) => length === letters.length))].join("");
}

function fromToken(token: string, flags: string): string {
  const ignoresCase = flags.includes("i");
  if (token.startsWith("\\")) return ANCHORS.get(token) ?? fromEscape(token);
  if (token.startsWith("[")) {
    return token.replace(CLASS_MEMBER, (member) => {
      if (member.startsWith("[")) return POSIX_CLASSES.get(member.slice(2, -2)) ?? member;
      return member.startsWith("\\") ? fromEscape(member) : ignoresCase ? inBothCases(member) : member;
    });
  }
  if (token.startsWith("(?P=")) return `\\k<${token.slice(4, -1)}>`;
  if (token.startsWith("(?#")) return "";
  if (token === "." && flags.includes("s")) return "[^]";
  if (ignoresCase && /^\p{L}$/u.test(token)) return `[${inBothCases(token)}]`;
  return token.replace("(?P<", "(?<").replace("{,", "{0,");
}

/** The same pattern in JavaScript's syntax. Flags that cover only a part of it are written out. */
export function fromPython(source: string): { source: string; flags: string } {
  const leading = LEADING_FLAGS.exec(source)?.[1] ?? "";
  const outer: string[] = [];
  let flags = leading.includes("x") ? "x" : "";
  let isComment = false;
  let translated = "";
  for (const token of tokensOf(source.replace(LEADING_FLAGS, ""))) {
    isComment = flags.includes("x") && (token === "#" || (isComment && token !== "\n"));
    if (isComment || (flags.includes("x") && /^\s$/.test(token))) continue;
    if (token.startsWith("(") && !token.endsWith(")")) outer.push(flags);
    if (token === ")") flags = outer.pop() ?? flags;
    const [, added, end] = /^\(\?([isux]+)([:)])$/.exec(token) ?? [];
    flags += added ?? "";
    translated += added === undefined ? fromToken(token, flags) : end === ":" ? "(?:" : "";
  }
  return { source: translated, flags: [..."ims"].filter((flag) => leading.includes(flag)).join("") };
}

const WORD = String.raw`\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\u200c\u200d`;
const EDGE = `(?<=[${WORD}])(?![${WORD}])|(?<![${WORD}])(?=[${WORD}])`;
const UNICODE_CLASSES = new Map(Object.entries({ "\\w": WORD, "\\d": "\\p{Nd}", "\\D": "\\P{Nd}" }));

/** Gives `\w`, `\d` and `\b` the meaning that they have in Python, where they cover every script. */
export function withUnicodeClasses(source: string): string {
  if (LEADING_FLAGS.exec(source)?.[1]?.includes("a")) return source;
  const widened = tokensOf(source).map((token) => {
    if (token === "\\b" || token === "\\B") return `(?${token === "\\b" ? ":" : "!"}${EDGE})`;
    const [, negated, members] = /^\[(\^?)(.*)\]$/s.exec(token) ?? /^()(\\[wWdD])$/.exec(token) ?? [];
    if (members === undefined) return token;
    let hasNonWord = false;
    const rest = members.replace(/(\\.)(-?)/gs, (whole, name: string, dash: string) => {
      hasNonWord ||= name === "\\W";
      const wide = name === "\\W" ? "" : UNICODE_CLASSES.get(name);
      return wide === undefined ? whole : wide + (dash && "\\-");
    });
    if (!hasNonWord) return `[${negated}${rest}]`;
    // A class cannot hold the complement of a union, as in `[^\W\d]`.
    const others = `[${rest.replace(/^\^/, "\\^")}]`;
    return negated ? `(?:(?!${others})[${WORD}])` : `(?:[^${WORD}]|${others})`;
  });
  return widened.join("");
}
