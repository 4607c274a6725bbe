import type { Site } from "../modules/index.js";
import {
  blame,
  is,
  isPrimitive,
  listOf,
  type ObjectValue,
  objectOf,
  type Slot,
  slotOf,
  type Unknown,
  unknown,
  type Value,
} from "../values/index.js";

type Library = NonNullable<ObjectValue["builder"]>["library"];

const NAMES = { typebox: "TypeBox", valibot: "Valibot", arktype: "ArkType" };

/** Makes the JSON Schema that one call of a library's builder stands for. Parts that are not known stay in it. */
export class SchemaBuilder {
  readonly site: Site;
  readonly #library: Library;

  constructor(library: Library, site: Site) {
    this.#library = library;
    this.site = site;
  }

  /** `keywords`, followed by the members of each of `extras`. */
  schema(keywords: Record<string, Value>, ...extras: Value[]): ObjectValue {
    const made = objectOf(
      this.site,
      Object.entries(keywords).map(([key, value]) => [key, slotOf(this.site, value)]),
    );
    for (const extra of extras) {
      if (is(extra, "object")) for (const [key, slot] of extra.slots) made.slots.set(key, slot);
      if (!isPrimitive(extra)) made.gaps.push(...(is(extra, "object") ? extra.gaps : [blame(extra, this.site)]));
    }
    return { ...made, builder: { library: this.#library } };
  }

  /** `base` with further keywords, and as optional as it was. */
  extend(base: Value, keywords: Record<string, Value>, isOptional = isOptionalSchema(base)): ObjectValue {
    return { ...this.schema({}, base, this.schema(keywords)), builder: { library: this.#library, isOptional } };
  }

  /** An object that requires each member that is not optional. */
  object(members: Value, ...extras: Value[]): Value {
    if (!is(members, "object")) return blame(members, this.site);
    const required = [...members.slots].flatMap(([key, { get }]) => (isOptionalSchema(get()) ? [] : key));
    return this.schema(
      { type: "object", properties: members, required: required.length > 0 ? this.list(required) : undefined },
      ...extras,
    );
  }

  /** `object` with its members changed, as `pick` and `partial` do. A member that `change` gives nothing for is dropped. */
  changeMembers(object: Value, change: (member: Value, key: string) => Value): Value {
    const members = keyword(object, "properties");
    if (!is(members, "object")) return this.unsupported(object);
    const changed = [...members.slots].flatMap(([key, { get, site }]): [string, Slot][] => {
      const member = change(get(), key);
      return member === undefined ? [] : [[key, slotOf(site, member)]];
    });
    return this.schema({}, object, this.object(objectOf(this.site, changed, members.gaps)));
  }

  /** The values of a list, or of an enum's object. */
  choices(source: Value): Value {
    return is(source, "object")
      ? listOf(
          this.site,
          [...source.slots.values()].map(({ get }) => get()),
          source.gaps,
        )
      : source;
  }

  list(items: Value[]): Value {
    return listOf(this.site, items);
  }

  /** A check that the schema goes without. */
  withoutCheck(base: Value, ...inputs: Value[]): ObjectValue {
    const made = this.extend(base, {});
    made.gaps.push({ ...unknown(this.site, "has no JSON Schema form", inputs), warning: "inexpressible-refinement" });
    return made;
  }

  unsupported(cause?: Value): Unknown {
    return blame(cause, this.site, `is not a call of ${NAMES[this.#library]} that toolreg can follow`);
  }
}

export const keyword = (schema: Value, key: string): Value =>
  is(schema, "object") ? schema.slots.get(key)?.get() : undefined;

export const isOptionalSchema = (schema: Value) => is(schema, "object") && schema.builder?.isOptional === true;

/** What `minimum` or `maximum` is called for the type of `schema`. */
export function boundKeyword(schema: Value, end: "min" | "max"): string {
  const type = keyword(schema, "type");
  return end + (type === "array" ? "Items" : type === "string" ? "Length" : "imum");
}

/** The tighter of a schema's bound and a new one. */
export function tighter(schema: Value, key: string, bound: Value): Record<string, Value> {
  const earlier = keyword(schema, key);
  const areNumbers = typeof earlier === "number" && typeof bound === "number";
  return {
    [key]: areNumbers
      ? Math[/min/i.test(key) ? "max" : "min"](earlier, bound)
      : (is(earlier, "unknown") && earlier) || bound,
  };
}
