import type { Schema, SchemaObject, TypeName } from "../model/index.js";
import { canonicalJson, getOwn, groupBy, type Json, jsonEqual } from "../model/index.js";
import { coversType, resolveRef, typeOf } from "../schema/index.js";
import { sharedWith } from "./sets.js";

/**
 * What a reader would say about one value, with `$ref`, `allOf` and unions folded in. It is an approximation that
 * puts changes into words. Whether one breaks anything is for the schema comparison alone to say.
 */
export interface Outline {
  /** Absent: any type. */
  types?: TypeName[];
  /** Absent: not limited to a list. */
  values?: Json[];
  descriptions: string[];
  properties?: Record<string, Schema>;
  required: string[];
  items?: Schema;
  additionalProperties?: Schema;
  /** The other keywords. */
  rest: Record<string, unknown>;
}

const MAX_DEPTH = 64;

/** Outlines the parts of one schema. A part always gives the same objects, by which a walk can notice recursion. */
export class Outlines {
  readonly #root: SchemaObject;
  readonly #known = new Map<Schema, Outline>();
  readonly #ids = new Map<Schema, number>();
  readonly #joined = new Map<string, Schema>();

  constructor(root: SchemaObject) {
    this.#root = root;
  }

  of(schema: Schema, depth = 0): Outline {
    let outline = this.#known.get(schema);
    if (outline === undefined) {
      const isPlain = typeof schema === "boolean" || depth > MAX_DEPTH;
      outline = isPlain
        ? { types: schema ? undefined : [], descriptions: [], required: [], rest: {} }
        : this.#fold(schema, depth);
      this.#known.set(schema, outline);
    }
    return outline;
  }

  #fold(schema: SchemaObject, depth: number): Outline {
    const { $ref, $defs: _, allOf = [], anyOf, oneOf, ...own } = schema;
    const outline = (part: Schema) => this.of(part, depth + 1);
    const parts = [
      ownOutline(own),
      ...($ref === undefined ? [] : [outline(resolveRef(this.#root, $ref) ?? true)]),
      ...allOf.map(outline),
      ...[anyOf, oneOf].flatMap((branches) => (branches ? [this.#either(branches.map(outline))] : [])),
    ];
    return parts.length === 1 ? (parts[0] as Outline) : this.#all(parts);
  }

  #all(parts: Outline[]): Outline {
    const typeLists = present(parts.map((part) => part.types));
    const isCommon = (type: TypeName) => typeLists.every((types) => coversType(types, type));
    const valueLists = present(parts.map((part) => part.values));
    return {
      types: typeLists.length === 0 ? undefined : distinct(typeLists.flat()).filter(isCommon),
      values: valueLists.length === 0 ? undefined : valueLists.reduce(sharedWith),
      descriptions: [...new Set(parts.flatMap((part) => part.descriptions))],
      required: [...new Set(parts.flatMap((part) => part.required))],
      ...this.#members("allOf", parts),
      rest: Object.fromEntries(parts.toReversed().flatMap((part) => Object.entries(part.rest))),
    };
  }

  #either(branches: Outline[]): Outline {
    const objects = branches.filter(({ types }) => types?.includes("object") ?? true);
    const values = branches.map(({ types, values }) => values ?? (jsonEqual(types, ["null"]) ? [null] : undefined));
    const keywords = new Set(branches.flatMap(({ rest }) => Object.keys(rest)));
    const agreed = [...keywords].flatMap((keyword) => {
      const stated = distinct(present(branches.map(({ rest }) => getOwn(rest, keyword))));
      return stated.length === 1 ? [[keyword, stated[0]]] : [];
    });
    return {
      types: branches.every(({ types }) => types) ? distinct(branches.flatMap(({ types }) => types ?? [])) : undefined,
      values: values.includes(undefined) ? undefined : distinct(present(values).flat(1)),
      descriptions: [...new Set(branches.flatMap((branch) => branch.descriptions))].sort(),
      required: objects.length === 0 ? [] : objects.map(({ required }) => required).reduce(sharedWith),
      ...this.#members("anyOf", branches),
      rest: Object.fromEntries(agreed),
    };
  }

  #members(keyword: "allOf" | "anyOf", parts: Outline[]): Partial<Outline> {
    const maps = [...new Set(present(parts.map((part) => part.properties)))];
    const byName = groupBy(maps.length > 1 ? maps.flatMap(Object.entries) : [], ([name]) => name);
    const join = (schemas: (Schema | undefined)[]) => this.#join(keyword, present(schemas));
    const merged = [...byName].map(([name, entries]) => [name, join(entries.map(([, schema]) => schema))]);
    return {
      properties: maps.length > 1 ? Object.fromEntries(merged) : maps[0],
      items: join(parts.map((part) => part.items)),
      additionalProperties: join(parts.map((part) => part.additionalProperties)),
    };
  }

  #join(keyword: "allOf" | "anyOf", schemas: Schema[]): Schema | undefined {
    const parts = [...new Set(schemas)];
    if (parts.length < 2) return parts[0];
    for (const part of parts) if (!this.#ids.has(part)) this.#ids.set(part, this.#ids.size);
    const key = `${keyword} ${parts.map((part) => this.#ids.get(part))}`;
    if (!this.#joined.has(key)) this.#joined.set(key, { [keyword]: parts });
    return this.#joined.get(key);
  }
}

function ownOutline(schema: SchemaObject): Outline {
  const { type, enum: list, const: only, description, properties, required = [], items, ...others } = schema;
  const { additionalProperties, ...rest } = others;
  const values = only === undefined ? list : [only];
  const types = type === undefined ? values && distinct(values.map(typeOf)) : [type].flat();
  const descriptions = description ? [description] : [];
  return { types, values, descriptions, properties, required, items, additionalProperties, rest };
}

function present<T>(items: (T | undefined)[]): T[] {
  return items.filter((item) => item !== undefined);
}

function distinct<T>(items: T[]): T[] {
  return [...new Map(items.map((item) => [canonicalJson(item), item])).values()];
}
