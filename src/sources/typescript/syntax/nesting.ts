/**
 * The parser is native and recursive, so code nested a few thousand deep would end the process instead of throwing.
 * This scan refuses such a file first. It is no parser: it only has to overestimate, and to leave real code alone.
 */
const MAX_DEPTH = 1500;
/** A link in a chain such as `a + b + c` or `a.b().c()` takes far less stack than a bracket. */
const LINK = 1 / 8;

const TOKEN = /\/\/.*|\/\*|[\w$]+|=>|\S/g;
const REGEX_MAY_FOLLOW = /^(?:[^\w$)\]}"'`<]|=>|return|typeof|case|in|of|void|else)$/;
const NESTING_WORDS = new Set(["else", "if", "for", "while", "do", "new", "extends", "keyof", "yield", "=>"]);

interface Level {
  opener: string;
  /** The depth at the opening bracket, and where the present statement has got to. */
  base: number;
  depth: number;
  /** `<` may open type arguments, inside which a comma does not end the nesting. */
  angles: number;
}

/** The offset at which `text` gets too deep to parse, if it does. */
export function tooDeepAt(text: string): number | undefined {
  const outer: Level[] = [];
  let level: Level = { opener: "", base: 0, depth: 0, angles: 0 };
  let previous = ";";
  const open = (opener: string) => {
    outer.push(level);
    level = { opener, base: level.depth + 1, depth: level.depth + 1, angles: 0 };
  };
  const resumeTemplate = () => {
    TOKEN.lastIndex = endOfLiteral(text, TOKEN.lastIndex, "`");
    if (text[TOKEN.lastIndex - 1] === "{") open("`");
  };

  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const [token] = match;
    if (token === "/*") TOKEN.lastIndex = text.indexOf("*/", TOKEN.lastIndex) + 2;
    if (token === "/*" && TOKEN.lastIndex < 2) break;
    if (token === "/*" || token.startsWith("//")) continue;

    if (startsAfresh(previous, token, level)) [level.depth, level.angles] = [level.base, 0];
    if (token === "`") resumeTemplate();
    else if (token === '"' || token === "'" || (token === "/" && REGEX_MAY_FOLLOW.test(previous))) {
      TOKEN.lastIndex = endOfLiteral(text, TOKEN.lastIndex, token);
    } else if ("([{".includes(token)) open(token);
    else if (")]}".includes(token)) {
      const { opener } = level;
      level = outer.pop() ?? level;
      level.depth += LINK;
      if (opener === "`") resumeTemplate();
    } else if (token === ">" && level.angles > 0) {
      level.angles--;
      level.depth += LINK - 1;
    } else if (token !== "," && token !== ";") {
      if (token === "<") level.angles++;
      level.depth += NESTING_WORDS.has(token) || "<?:=".includes(token) ? 1 : LINK / 2;
    }
    if (level.depth > MAX_DEPTH) return match.index;
    previous = token;
  }
  return undefined;
}

const STATEMENT_WORDS = /^(?:const|let|var|export|import|function|class|interface|type|enum|case|return)$/;
const OPERAND_END = /[\w$)\]}"'`]$/;
const INFIX_WORDS = /^(?:else|in|instanceof|as|satisfies|extends)$/;
const PREFIX_WORDS = /^(?:else|do|new|typeof|void|delete|await|yield|keyof|readonly|async|in|instanceof|as|extends)$/;

/** Whether `token` begins a new statement or list item. Semicolons are optional, so two operands in a row do too. */
function startsAfresh(previous: string, token: string, level: Level): boolean {
  if (previous === ",") return level.angles === 0;
  if (previous === ";") return token !== "else";
  if (!/^[\w$]/.test(token) || !OPERAND_END.test(previous) || PREFIX_WORDS.test(previous)) return false;
  // After `)`, a statement may be the body of an `if` or a loop.
  return previous === ")" ? STATEMENT_WORDS.test(token) || level.depth - level.base < 1 : !INFIX_WORDS.test(token);
}

/** Just past the end of a string, a regular expression or a run of template text, which may also end with `${`. */
function endOfLiteral(text: string, start: number, quote: string): number {
  let inClass = false;
  for (let at = start; at < text.length; at++) {
    const char = text[at];
    if (char === "\\") at++;
    else if (quote === "/" && (char === "[" || char === "]")) inClass = char === "[";
    else if (char === quote && !inClass) return at + 1;
    else if (quote === "`" ? char === "{" && text[at - 1] === "$" : char === "\n") return at + 1;
  }
  return text.length;
}
