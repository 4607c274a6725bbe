/** Orders by UTF-16 code unit, so that no output depends on the locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function formatNumber(value: number): string {
  return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** `plural(2, "tool")` is "2 tools". */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatNumber(count)} ${count === 1 ? one : many}`;
}

/** "a, b and c"; past `limit`, "a, b and 7 more". */
export function listWords(words: readonly string[], limit = Number.POSITIVE_INFINITY, conjunction = "and"): string {
  const shown = words.length > limit ? [...words.slice(0, limit), `${formatNumber(words.length - limit)} more`] : words;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} ${conjunction} ${shown.at(-1)}`;
}

export function oneLine(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, " ").trim();
}

/** `\uXXXX` for each UTF-16 code unit, as JSON and YAML write them. */
export function unicodeEscape(text: string): string {
  return text.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function isAscii(text: string): boolean {
  return !/[^\0-\x7f]/.test(text);
}

const ASCII_WORD = /[A-Z]+(?=[A-Z][a-z]{2})|[A-Z]+[a-z\d]*|[a-z\d]+/g;

/** The lower-case words of a camelCase, snake_case, kebab-case or dotted name. */
export function nameWords(name: string): string[] {
  // The same in one pass, without the Unicode classes that are slow to compile and to run.
  if (isAscii(name)) return name.match(ASCII_WORD)?.map((word) => word.toLowerCase()) ?? [];
  return name
    .replace(/([\p{Ll}\d])(\p{Lu})/gu, "$1 $2")
    .replace(/(\p{Lu})(\p{Lu}\p{Ll}{2})/gu, "$1 $2")
    .toLowerCase()
    .split(/[^\p{L}\p{M}\p{N}]+/u)
    .filter(Boolean);
}

/** `*` stands for any run of characters and `?` for one. Never backtracks more than one star deep. */
export function matchesGlob(glob: string, text: string): boolean {
  let [g, t, star, resume] = [0, 0, -1, 0];
  while (t < text.length) {
    if (glob[g] === "*") [star, resume] = [g++, t];
    else if (glob[g] === "?" || glob[g] === text[t]) [g, t] = [g + 1, t + 1];
    else if (star >= 0) [g, t] = [star + 1, ++resume];
    else return false;
  }
  while (glob[g] === "*") g++;
  return g === glob.length;
}
