import { memoizeText } from "./memoize.js";

export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

/** The keys and indexes that lead from a document's root to one of its values. */
export type Path = readonly (string | number)[];

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Reads a user-chosen key. Plain indexing would find `constructor` and `toString` on every object. */
export function getOwn<T>(record: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return record !== undefined && Object.hasOwn(record, key) ? record[key] : undefined;
}

/** Writes a user-chosen key. Plain assignment to `__proto__` would change the prototype instead. */
export function setOwn<T>(record: Record<string, T>, key: string, value: T): void {
  if (key !== "__proto__") record[key] = value;
  else Object.defineProperty(record, key, { value, enumerable: true, writable: true, configurable: true });
}

export function mapValues<T, U>(
  record: Readonly<Record<string, T>>,
  transform: (value: T, key: string) => U,
): Record<string, U> {
  const mapped: Record<string, U> = {};
  for (const key of Object.keys(record)) setOwn(mapped, key, transform(record[key] as T, key));
  return mapped;
}

export function withoutUndefined<T extends object>(record: T): T {
  const defined: Record<string, unknown> = {};
  for (const key of Object.keys(record) as (keyof T & string)[]) {
    if (record[key] !== undefined) setOwn(defined, key, record[key]);
  }
  return defined as T;
}

/**
 * A deep copy of plain data, with texts of its own. Text cut from a file has two bytes to a character if any of the file
 * does, and that slows every later step.
 */
export function compactCopy<T>(value: T): T {
  return JSON.parse(JSON.stringify(value));
}

/** Equality as JSON Schema sees it: the order of keys does not count. */
export function jsonEqual(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, i) => jsonEqual(item, b[i]));
  if (!isRecord(a) || !isRecord(b)) return false;
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length && keys.every((key) => Object.hasOwn(b, key) && jsonEqual(a[key], b[key]))
  );
}

/** Schemas use the same few keys over and over. */
export const quotedKey = memoizeText((key) => JSON.stringify(key));

/** RFC 8785. JavaScript's own number and string forms are the ones that it prescribes. */
export function canonicalJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(",")}]`;
  if (!isRecord(value)) return typeof value === "bigint" ? String(value) : (JSON.stringify(value) ?? "null");
  let members = "";
  for (const key of Object.keys(value).sort()) {
    if (value[key] !== undefined) members += `${members && ","}${quotedKey(key)}:${canonicalJson(value[key])}`;
  }
  return `{${members}}`;
}

/** RFC 6901. */
export function toPointer(path: Path): string {
  return path.map((step) => `/${String(step).replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
}

export function fromPointer(pointer: string): string[] {
  return pointer
    .split("/")
    .slice(1)
    .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
}

export function valueAt(root: unknown, path: Path): unknown {
  let value = root;
  for (const step of path) {
    if (typeof value !== "object" || value === null) return undefined;
    value = getOwn(value as Record<string, unknown>, String(step));
  }
  return value;
}
