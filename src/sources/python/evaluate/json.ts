import { isRecord, type Json, type JsonObject, LIMITS, setOwn } from "../../../core/model/index.js";
import type { Span } from "../syntax/index.js";
import { constant, dict, sequence, unknown, type Value, type ValueOf } from "./values.js";

/** Classes of other packages that are only a dict of their keyword arguments, in camel case. */
const DATA_CLASSES = /\.ToolAnnotations$|^(google|vertexai)\..*\.Schema$/;
const GEMINI_TYPE = /^(?:google|vertexai)\..*\.Type\.([A-Z]+)$/;

/** The data, or the first part of it that is not known. */
export type Known<T> = { value: T; blocker?: undefined } | { value?: undefined; blocker: Value };

export interface JsonObserver {
  visit(dict: ValueOf<"dict">): void;
  /** Whether an entry that is not known may be left out. `parent` is the key that its dict stands under. */
  mayOmit(key: string, parent: string | undefined, blocker: Value, entry: Value): boolean;
}

export function toJson(root: Value, observer?: JsonObserver): Known<Json> {
  let blocker: Value | undefined;
  let size = 0;
  const block = (value: Value) => {
    blocker ??= value;
    return null;
  };
  const convert = (value: Value, depth: number, parent?: string): Json => {
    if (blocker) return null;
    if (depth > LIMITS.nesting || ++size > LIMITS.expansion)
      return block(unknown(root.at, "is too large or holds itself"));
    if (value.kind === "constant") return value.value;
    if (value.kind === "member") return convert(value.value, depth + 1);
    if (value.kind === "external") return GEMINI_TYPE.exec(value.name)?.[1]?.toLowerCase() ?? block(value);
    if ("unknownPart" in value && value.unknownPart) return block(value.unknownPart);
    if (value.kind === "sequence") return value.items.map((item) => convert(item, depth + 1));
    const entries = entriesOf(value);
    if (!entries) return block(value);
    if (value.kind === "dict") observer?.visit(value);
    const object: JsonObject = {};
    for (const [key, entry] of entries) {
      const json = convert(entry, depth + 1, key);
      if (!blocker) setOwn(object, key, json);
      else if (size <= LIMITS.expansion && observer?.mayOmit(key, parent, blocker, entry)) blocker = undefined;
      else break;
    }
    return object;
  };
  const value = convert(root, 0);
  return blocker ? { blocker } : { value };
}

function entriesOf(value: Value): [string, Value][] | undefined {
  if (value.kind === "dict") return [...value.entries].map(([key, entry]) => [key, entry.value]);
  if (value.kind === "instance") return value.class.members.annotations.size > 0 ? [...value.attributes] : undefined;
  if (value.kind !== "call" || value.callee.kind !== "external" || !DATA_CLASSES.test(value.callee.name))
    return undefined;
  const { positional, keywords, rest } = value.arguments;
  if (rest || positional.length > 0) return undefined;
  return [...keywords].map(([key, entry]) => [key.replace(/_(\w?)/g, (_, letter) => letter.toUpperCase()), entry]);
}

/** `made` receives each dict. What is nested too deeply becomes unknown. */
export function fromJson(json: unknown, at: Span, made?: ValueOf<"dict">[], depth = 0): Value {
  if (depth > LIMITS.nesting) return unknown(at, "is nested too deeply");
  const convert = (item: unknown) => fromJson(item, at, made, depth + 1);
  if (Array.isArray(json)) return sequence(json.map(convert), at);
  if (!isRecord(json)) return constant(json as string | number | boolean | null, at);
  const result = dict(
    at,
    Object.entries(json).map(([key, value]) => [key, convert(value)]),
  );
  made?.push(result);
  return result;
}
