import type { SchemaObject } from "../model/index.js";
import { getOwn, isRecord, mapValues, ToolregError, withoutUndefined } from "../model/index.js";
import { type Violation, validate } from "../schema/index.js";

export const ANY: SchemaObject = {};
export const TEXT: SchemaObject = { type: "string" };
export const TEXTS: SchemaObject = { type: "array", items: TEXT };
export const COUNT: SchemaObject = { type: "integer", minimum: 1 };
export const FLAG: SchemaObject = { type: "boolean" };
export const MAP: SchemaObject = { type: "object" };

export const FILTER: Record<string, SchemaObject> = {
  tools: TEXTS,
  groups: TEXTS,
  categories: TEXTS,
  tags: TEXTS,
  exclude: TEXTS,
  context: { type: "object", additionalProperties: { type: ["string", "number", "boolean"] } },
  metadata: MAP,
  read_only: FLAG,
  readOnly: FLAG,
};

/** How calls are resolved. `Registry.from` takes them as defaults. */
export const CALL_OPTIONS: Record<string, SchemaObject> = {
  repair: FLAG,
  unknownArguments: { enum: ["near-miss", "refuse", "allow"] },
  bigIntegers: {
    if: { type: ["string", "boolean", "number", "object", "array", "null"] },
    then: { enum: ["refuse", "bigint", "string"] },
  },
};

export const NARROWING = { profile: TEXT, ...FILTER };

/**
 * A copy of `options`, with one string made a list where a list is expected. An unknown key throws, since a misspelt
 * filter would otherwise offer every tool. An empty schema takes any value.
 */
export function checkedOptions<T extends object>(
  call: string,
  options: T,
  properties: Record<string, SchemaObject>,
  required: string[] = [],
): T {
  if (!isRecord(options)) throw new ToolregError(`${call} takes an object.`);
  const given = mapValues(withoutUndefined(options), (value, key) => {
    const expected = getOwn(properties, key);
    if (expected === TEXTS) return typeof value === "string" ? [value] : Array.isArray(value) ? [...value] : value;
    return expected?.type === "object" && isRecord(value) ? withoutUndefined(value) : value;
  });
  const [violation] = validate({ properties, required, additionalProperties: false }, given);
  if (violation) throw new ToolregError(`${call}: ${sentenceFor(violation)}`);
  return given as T;
}

export function sentenceFor({ path, message }: Pick<Violation, "path" | "message">): string {
  return `${path.length > 0 ? JSON.stringify(path.join(".")) : "It"} ${message}${/[.?]$/.test(message) ? "" : "."}`;
}
