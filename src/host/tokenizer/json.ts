import { quotedKey } from "../../core/model/index.js";
import type { ExactCounts } from "./count.js";
import { innerSeams } from "./runs.js";

/** A value's JSON without its middle, which lies between two seams and so counts the same wherever the value stands. */
interface Abridged {
  ends: string;
  middle: ExactCounts;
}

const SHORTEST_REMEMBERED = 64;
/** V8 hashes a longer string by its length alone, which would make a Map of them quadratic. */
const LONGEST_REMEMBERED = 16_000;

/**
 * Counts what `JSON.stringify` would give for plain data. A schema or a description that a dozen bundles hold is
 * written out and counted once, so no value may change after it has been counted.
 */
export function jsonCounter(count: (text: string) => ExactCounts): (value: unknown) => ExactCounts {
  const known = new Map<unknown, Abridged>();
  const abridge = (value: unknown): Abridged => {
    const text = JSON.stringify(value);
    const [start, end] = innerSeams(text);
    const abridged = { ends: text.slice(0, start) + text.slice(end), middle: count(text.slice(start, end)) };
    known.set(value, abridged);
    return abridged;
  };

  const write = (value: unknown, left: ExactCounts): string => {
    if (isWorthRemembering(value)) {
      const { ends, middle } = known.get(value) ?? abridge(value);
      left.o200k_base += middle.o200k_base;
      left.cl100k_base += middle.cl100k_base;
      return ends;
    }
    if (typeof value !== "object" || value === null) return JSON.stringify(value) ?? "null";
    if (Array.isArray(value)) return `[${value.map((item) => write(item, left)).join(",")}]`;
    let members = "";
    for (const key of Object.keys(value)) {
      const member = (value as Record<string, unknown>)[key];
      if (member !== undefined) members += `${members && ","}${quotedKey(key)}:${write(member, left)}`;
    }
    return `{${members}}`;
  };

  return (value) => {
    const left = { o200k_base: 0, cl100k_base: 0 };
    const { o200k_base, cl100k_base } = count(write(value, left));
    return { o200k_base: o200k_base + left.o200k_base, cl100k_base: cl100k_base + left.cl100k_base };
  };
}

function isWorthRemembering(value: unknown): boolean {
  if (typeof value === "string") return value.length >= SHORTEST_REMEMBERED && value.length <= LONGEST_REMEMBERED;
  return typeof value === "object" && value !== null && "properties" in value;
}
