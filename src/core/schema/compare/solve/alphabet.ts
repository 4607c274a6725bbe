import type { Budget } from "../budget.js";

const LAST_CODE_POINT = 0x10ffff;
/** Tried first, so that examples are easy to read. */
const PREFERRED = "a1Abcdefghijklmnopqrstuvwxyz023456789BCDEFGHIJKLMNOPQRSTUVWXYZ-_.";
/** With printable ASCII, the characters at which `.`, `\s`, `\d` and `\w` start or stop matching. */
const EDGES = [0, 9, 10, 11, 12, 13, 0xa0, 0x1680, 0x2000, 0x200a, 0x2028, 0x2029, 0x202f, 0x205f, 0x3000, 0xfeff];
const ESCAPE = /\\u([dD][89abAB]\w\w)\\u([dD][c-fC-F]\w\w)|\\u\{(\w+)\}|\\u(\w{4})|\\x(\w\w)|\\./gs;

/** A block holds high surrogates or low ones, never both, so no two of its characters join into one. */
const BLOCK_SIZE = 0x400;

let blocks: string[] | undefined;
const propertyEdges = new Map<string, number[]>();

function allCharacters(): string[] {
  const offsets = [...Array(BLOCK_SIZE).keys()];
  blocks ??= Array.from({ length: (LAST_CODE_POINT + 1) / BLOCK_SIZE }, (_, block) =>
    String.fromCodePoint(...offsets.map((offset) => block * BLOCK_SIZE + offset)),
  );
  return blocks;
}

/** Where a Unicode property starts and stops matching. Only the engine knows, so every character is tried. */
function edgesOfProperty(name: string): number[] {
  let edges = propertyEdges.get(name);
  if (edges === undefined) {
    const runs = new RegExp(`\\p{${name}}+|\\P{${name}}+`, "gu");
    edges = allCharacters().flatMap((block) => (block.match(runs) ?? []).map((run) => run.codePointAt(0) ?? 0));
    propertyEdges.set(name, edges);
  }
  return edges;
}

/** Every code point that a set of characters mentions. */
function mentioned({ source }: RegExp): number[] {
  const points = [...source].map((char) => char.codePointAt(0) ?? 0);
  for (const [, high, low, ...digits] of source.matchAll(ESCAPE)) {
    const pair = String.fromCharCode(...[high, low].map((unit) => Number.parseInt(unit ?? "0", 16)));
    points.push(high ? (pair.codePointAt(0) ?? 0) : Number.parseInt(digits.join("") || "0", 16));
  }
  const properties = [...source.matchAll(/\\[pP]\{([^}]+)\}|\\./gs)].flatMap(([, name]) => name ?? []);
  return [...points, ...properties.flatMap(edgesOfProperty)];
}

/**
 * One character for each class of characters that the sets cannot tell apart. Each of `distinguished` is a class of
 * its own. A search over these characters is a search over all texts.
 */
export function alphabetOf(sets: readonly RegExp[], distinguished: ReadonlySet<string>, budget: Budget): string[] {
  const points = new Set([...PREFERRED].map((char) => char.charCodeAt(0)));
  for (let offset = 0; offset < 0x80; offset++) points.add((0x20 + offset) % 0x80);
  const own = [...distinguished].map((char) => char.codePointAt(0) ?? 0);
  for (const point of [0xe9, ...EDGES, ...own, ...sets.flatMap(mentioned)]) {
    for (const near of [point, point + 1, point - 1]) if (near >= 0 && near <= LAST_CODE_POINT) points.add(near);
  }
  budget.spend((points.size * (sets.length + 1)) >> 2);
  const classes = new Map<string, string>();
  for (const point of points) {
    const char = String.fromCodePoint(point);
    const signature = distinguished.has(char)
      ? `=${char}`
      : [/\w/, ...sets].map((set) => Number(set.test(char))).join("");
    if (!classes.has(signature)) classes.set(signature, char);
  }
  return [...classes.values()];
}
