import { LONGEST_MAP_KEY, quotedKey } from "../../core/model/index.js";
import type { ExactCounts } from "./count.js";
import { innerSeams } from "./runs.js";

/** A text without some stretches between seams. Those count the same wherever the text stands, so their tokens do for them. */
export interface Abridged {
  rest: string;
  leftOut: ExactCounts;
}

type CountBoth = (text: string) => ExactCounts;

export const noTokens = (): ExactCounts => ({ o200k_base: 0, cl100k_base: 0 });

export function addTokens(sum: ExactCounts, more: ExactCounts): ExactCounts {
  sum.o200k_base += more.o200k_base;
  sum.cl100k_base += more.cl100k_base;
  return sum;
}

export const unabridged = (rest: string): Abridged => ({ rest, leftOut: noTokens() });

/** Leaves out all but the two ends. */
export function toEnds({ rest, leftOut }: Abridged, count: CountBoth): Abridged {
  const [start, end] = innerSeams(rest);
  return { rest: rest.slice(0, start) + rest.slice(end), leftOut: addTokens(count(rest.slice(start, end)), leftOut) };
}

export function joinAbridged(parts: readonly Abridged[], separator: string, open = "", close = ""): Abridged {
  return {
    rest: open + parts.map(({ rest }) => rest).join(separator) + close,
    leftOut: parts.reduce((sum, { leftOut }) => addTokens(sum, leftOut), noTokens()),
  };
}

const SHORTEST_REMEMBERED = 64;

/**
 * Abridges what `JSON.stringify` would give for plain data. A schema or a description that a dozen bundles hold is
 * written out and counted once, so no value may change after it has been counted.
 */
export function jsonAbridger(count: CountBoth): (value: unknown) => Abridged {
  const known = new Map<unknown, Abridged>();
  const remember = (value: unknown): Abridged => {
    const ends = toEnds(unabridged(JSON.stringify(value)), count);
    known.set(value, ends);
    return ends;
  };

  const write = (value: unknown, leftOut: ExactCounts): string => {
    if (isWorthRemembering(value)) {
      const ends = known.get(value) ?? remember(value);
      addTokens(leftOut, ends.leftOut);
      return ends.rest;
    }
    if (typeof value !== "object" || value === null) return JSON.stringify(value) ?? "null";
    if (Array.isArray(value)) return `[${value.map((item) => write(item, leftOut)).join(",")}]`;
    let members = "";
    for (const key of Object.keys(value)) {
      const member = (value as Record<string, unknown>)[key];
      if (member !== undefined) members += `${members && ","}${quotedKey(key)}:${write(member, leftOut)}`;
    }
    return `{${members}}`;
  };

  return (value) => {
    const leftOut = noTokens();
    return { rest: write(value, leftOut), leftOut };
  };
}

function isWorthRemembering(value: unknown): boolean {
  if (typeof value === "string") return value.length >= SHORTEST_REMEMBERED && value.length <= LONGEST_MAP_KEY;
  return typeof value === "object" && value !== null && "properties" in value;
}
