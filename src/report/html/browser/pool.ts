/**
 * JSON in which each distinct value is written once, since a tool's levels, and tools among themselves, repeat most of
 * what they hold. An array is `[-1, ...items]` and an object `[keys, ...values]`, by index. The last entry is the whole.
 */
export type Pool = (string | number | boolean | null | number[])[];

const ARRAY = -1;

export function toPool(root: unknown): Pool {
  const pool: Pool = [];
  const indexes = new Map<string, number>();
  const add = (value: unknown): number => {
    const entry = entryOf(value);
    const key = JSON.stringify(entry);
    if (!indexes.has(key)) indexes.set(key, pool.push(entry) - 1);
    return indexes.get(key) as number;
  };
  const entryOf = (value: unknown): Pool[number] => {
    if (typeof value !== "object" || value === null) return value as Pool[number];
    if (Array.isArray(value)) return [ARRAY, ...value.map(add)];
    const members = Object.entries(value).filter(([, member]) => member !== undefined);
    return [add(members.map(([key]) => key)), ...members.map(([, member]) => add(member))];
  };
  add(root);
  return pool;
}

/** Equal parts of the result are one object. */
export function fromPool(pool: Pool): unknown {
  const values: unknown[] = [];
  const valueFrom = ([keys = ARRAY, ...members]: number[]) =>
    keys === ARRAY
      ? members.map((index) => values[index])
      : Object.fromEntries(members.map((index, at) => [(values[keys] as string[])[at], values[index]]));
  for (const entry of pool) values.push(Array.isArray(entry) ? valueFrom(entry) : entry);
  return values.at(-1);
}
