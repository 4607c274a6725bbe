import { isRecord, type Json, type JsonObject, LIMITS, setOwn } from "../../../core/model/index.js";
import type { Site } from "../modules/index.js";
import { blame, is, isPrimitive, listOf, objectOf, slotOf, type Unknown, unknown, type Value } from "./values.js";

/** Values may share their parts, so a short program can describe a vast one. */
const MAX_VALUES = 100_000;

/** Called with what has no JSON form, and the keys that lead to it. It may give a placeholder. */
export type OnUnknown = (cause: Unknown, keys: readonly string[]) => Json | undefined;

/** As `JSON.stringify` would see the value. */
export function toJson(root: Value, rootSite: Site, onUnknown: OnUnknown): Json | undefined {
  let left = MAX_VALUES;
  const keys: string[] = [];
  const convert = (value: Value, site: Site): Json | undefined => {
    if (left < 0) return undefined;
    if (--left < 0 || keys.length > LIMITS.nesting) {
      left = -1;
      return onUnknown(unknown(rootSite, "is too large, or contains itself", [root]), []);
    }
    if (isPrimitive(value)) return typeof value === "number" && !Number.isFinite(value) ? null : value;
    if (!is(value, "list") && !is(value, "object")) return onUnknown(blame(value, site, "is not a JSON value"), keys);
    for (const gap of value.gaps) onUnknown(gap, keys);
    if (is(value, "list")) return value.items.map((item, index) => under(String(index), item, value.site) ?? null);
    const object: JsonObject = {};
    for (const [key, slot] of value.slots) {
      const member = under(key, slot.get(), slot.site);
      if (member !== undefined) setOwn(object, key, member);
    }
    return object;
  };
  const under = (key: string, value: Value, site: Site) => {
    keys.push(key);
    const json = convert(value, site);
    keys.pop();
    return json;
  };
  return convert(root, rootSite);
}

/** The JSON form of a value that is known throughout, or the first reason why it has none. */
export function knownJson(value: Value, site: Site): { json: Json | undefined; cause?: Unknown } {
  let cause: Unknown | undefined;
  const json = toJson(value, site, (found) => {
    cause ??= found;
    return undefined;
  });
  return cause ? { json: undefined, cause } : { json };
}

export function fromJson(json: unknown, site: Site): Value {
  if (Array.isArray(json)) {
    const items = json.map((item) => fromJson(item, site));
    return listOf(site, items);
  }
  if (!isRecord(json)) return json as Value;
  const object = objectOf(site);
  for (const [key, member] of Object.entries(json)) object.slots.set(key, slotOf(site, fromJson(member, site)));
  return object;
}
