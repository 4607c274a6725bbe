import type { Json } from "../../model/index.js";

const MAX_CHARACTERS = 250_000;

export const EXAMPLE_TOO_LARGE = "an example would be too large to show";

const sizes = new WeakMap<object, number>();

function roughSize(value: Json): number {
  if (typeof value !== "object" || value === null) return String(value).length + 3;
  const size = sizes.get(value) ?? Object.values(value).reduce<number>((sum, member) => sum + roughSize(member), 3);
  sizes.set(value, size);
  return size;
}

/** Whether a value is fit to print. Its parts may be shared, so its text can be far larger than its memory. */
export const isSmall = (value: Json): boolean => roughSize(value) <= MAX_CHARACTERS;
