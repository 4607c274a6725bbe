// JSON.parse rounds a number that a double cannot hold, such as a 64-bit id. To carry one through code that parses and
// prints JSON, its literal is put in a marked string on the way in, and taken out again on the way out.

const NUMBER = String.raw`-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?`;
const TOKEN = new RegExp(`["{}[\\],]|${NUMBER}`, "g");

let mark: { prefix: string; pattern: RegExp } | undefined;

/** A string that stands for the literal. Its prefix is random, so that no other string is mistaken for one. */
export function markNumber(literal: string): string {
  if (!mark) {
    const prefix = `number-${crypto.getRandomValues(new Uint32Array(4)).join("-")}:`;
    mark = { prefix, pattern: new RegExp(String.raw`(?<!\\)"${prefix}(${NUMBER})"`, "g") };
  }
  return mark.prefix + literal;
}

/** JSON text with each marked string turned back into its number. */
export function restoreNumbers(json: string): string {
  return mark && json.includes(mark.prefix) ? json.replace(mark.pattern, "$1") : json;
}

/**
 * JSON text in which each number is marked that would be printed differently after parsing. With `keys`, only numbers
 * in the values of those keys are, since a protocol's own fields must stay numbers.
 */
export function protectNumbers(json: string, keys?: readonly string[], toText = markNumber): string {
  if (!/\d[.eE]|\d{16}|-0/.test(json)) return json;
  const quotedKeys = keys?.map((key) => JSON.stringify(key));
  let [output, copied, depth] = ["", 0, 0];
  /** The depth of the key whose value is being read. */
  let keyDepth = keys ? undefined : Number.NEGATIVE_INFINITY;
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(json); match; match = TOKEN.exec(json)) {
    const { 0: token, index } = match;
    if (token === '"') {
      const end = endOfString(json, index);
      const isKey = quotedKeys?.some((key) => json.startsWith(key, index)) && /^\s*:/.test(json.slice(end, end + 20));
      if (isKey) keyDepth ??= depth;
      TOKEN.lastIndex = end;
    } else if (token === "{" || token === "[") {
      depth++;
    } else if (token === "}" || token === "]" || token === ",") {
      if (depth === keyDepth) keyDepth = undefined;
      if (token !== ",") depth--;
    } else if (keyDepth !== undefined && String(Number(token)) !== token) {
      output += `${json.slice(copied, index)}"${toText(token)}"`;
      copied = index + token.length;
    }
  }
  return output + json.slice(copied);
}

function endOfString(json: string, start: number): number {
  for (let quote = json.indexOf('"', start + 1); quote >= 0; quote = json.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (json[quote - 1 - backslashes] === "\\") backslashes++;
    if (backslashes % 2 === 0) return quote + 1;
  }
  return json.length;
}
