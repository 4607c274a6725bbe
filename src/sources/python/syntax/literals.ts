const ESCAPES: Record<string, string> = {
  "\n": "",
  "\\": "\\",
  "'": "'",
  '"': '"',
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};

/** The lower-case prefix of a string literal, and the length of what comes before and after its content. */
export function stringDelimiters(literal: string): { prefix: string; opening: number; closing: number } {
  const [opening = "", prefix = "", quote = ""] = /^([a-z]*)("""|'''|"|')/i.exec(literal) ?? [];
  return { prefix: prefix.toLowerCase(), opening: opening.length, closing: quote.length };
}

/** The text that part of a literal stands for. Nothing for `\N{…}`, which would take the Unicode name table. */
export function decodeString(content: string, prefix: string): string | undefined {
  const text = prefix.includes("f") ? content.replace(/\{\{|\}\}/g, (pair) => pair.charAt(0)) : content;
  if (prefix.includes("r")) return text;
  let isKnown = true;
  const decoded = text.replace(/\\(x\p{AHex}{2}|u\p{AHex}{4}|U\p{AHex}{8}|[0-7]{1,3}|.)/gsu, (whole, code: string) => {
    const point = /^[0-7]/.test(code) ? Number.parseInt(code, 8) : Number.parseInt(code.slice(1), 16);
    if (code === "N" || point > 0x10ffff) isKnown = false;
    return point <= 0x10ffff ? String.fromCodePoint(point) : (ESCAPES[code] ?? whole);
  });
  return isKnown ? decoded : undefined;
}

/** Nothing for an imaginary or infinite number, which JSON does not have. */
export function decodeNumber(literal: string): number | undefined {
  const value = Number(literal.replaceAll("_", ""));
  return Number.isFinite(value) ? value : undefined;
}
