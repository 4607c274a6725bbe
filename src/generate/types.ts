import type { Json, Schema, SchemaObject, TypeName } from "../core/model/index.js";
import { resolveRef } from "../core/schema/index.js";

/**
 * What TypeScript and Python can both say about a schema. A type takes every value that its schema does, and may take
 * more, with one exception: an object that declares its keys takes no others, so that a misspelt one fails to compile.
 */
export type Type =
  | { is: "any" }
  | { is: "primitive"; name: Exclude<TypeName, "object" | "array"> }
  | { is: "literal"; value: string | number | boolean }
  | { is: "array"; items: Type }
  | ObjectType
  /** Without members it takes no value. */
  | { is: "union"; members: Type[] }
  | { is: "reference"; ref: string };

export interface ObjectType {
  is: "object";
  fields: Map<string, Field>;
  /** The type of the other keys' values, if there may be other keys. */
  rest?: Type;
}

export interface Field {
  type: Type;
  required: boolean;
  description?: string;
  deprecated?: boolean;
}

export const ANY: Type = { is: "any" };

/** Unions under `allOf` multiply. Past this many members, the later union is not used to narrow the type. */
const MAX_PRODUCT = 32;

export const membersOf = (type: Type): Type[] => (type.is === "union" ? type.members : [type]);

export function union(types: Type[]): Type {
  const members = [...new Map(types.flatMap(membersOf).map((type) => [keyOf(type), type])).values()];
  if (members.some(({ is }) => is === "any")) return ANY;
  return members.length === 1 ? (members[0] as Type) : { is: "union", members };
}

const keyOf = (type: Type) => JSON.stringify(type, (_, value) => (value instanceof Map ? [...value] : value));

/** Reads the types in one tool's schema. Python has no intersection, so `allOf` and its kin are merged here. */
export class TypeReader {
  readonly #root: SchemaObject;
  /** The references that are being merged. One that leads back to itself is left as it is. */
  readonly #merging = new Set<string>();

  constructor(root: SchemaObject) {
    this.#root = root;
  }

  definition(ref: string): Schema {
    return resolveRef(this.#root, ref) ?? true;
  }

  typeOf(schema: Schema): Type {
    if (typeof schema === "boolean") return schema ? ANY : union([]);
    const values = schema.const === undefined ? schema.enum : [schema.const];
    if (values) return union(values.map(typeOfValue));
    const parts = [
      ...(schema.$ref === undefined ? [] : [{ is: "reference", ref: schema.$ref } as const]),
      ...(schema.allOf ?? []).map((part) => this.typeOf(part)),
      ...[schema.anyOf, schema.oneOf].flatMap((list) => (list ? union(list.map((one) => this.typeOf(one))) : [])),
    ];
    return parts.reduce((a, b) => this.#both(a, b), this.#ownType(schema));
  }

  #ownType(schema: SchemaObject): Type {
    const { properties, required, additionalProperties, then, else: otherwise, items, prefixItems = [] } = schema;
    const impliesObject = properties ?? required ?? additionalProperties ?? then ?? otherwise;
    const names: TypeName[] = [schema.type ?? (impliesObject ? "object" : items ? "array" : [])].flat();
    const named = names.map((name): Type => {
      if (name === "object") return this.#objectType(schema);
      if (name !== "array") return { is: "primitive", name };
      const isFixed = prefixItems.length >= (schema.maxItems ?? Number.POSITIVE_INFINITY);
      return { is: "array", items: union([...prefixItems, !isFixed && (items ?? true)].map((s) => this.typeOf(s))) };
    });
    return names.length === 0 ? ANY : union(named);
  }

  #objectType(schema: SchemaObject): ObjectType {
    const required = new Set(schema.required);
    const fields = new Map<string, Field>();
    for (const [name, member] of Object.entries(schema.properties ?? {})) {
      const { description, deprecated } = typeof member === "boolean" ? ({} as SchemaObject) : member;
      fields.set(name, { type: this.typeOf(member), required: required.has(name), description, deprecated });
    }
    const conditional = [schema.then, schema.else, ...Object.values(schema.dependentSchemas ?? {})];
    const others = conditional.flatMap((branch) =>
      Object.keys((typeof branch === "object" && branch.properties) || {}),
    );
    for (const name of [...required, ...others])
      if (!fields.has(name)) fields.set(name, { type: ANY, required: required.has(name) });

    const { patternProperties = {}, additionalProperties } = schema;
    const isBare = fields.size === 0 && !(schema === this.#root && schema.properties);
    const unnamed = additionalProperties ?? (isBare && !schema.patternProperties);
    const rest = union([...Object.values(patternProperties), unnamed].map((one) => this.typeOf(one)));
    return { is: "object", fields, rest: membersOf(rest).length === 0 ? undefined : rest };
  }

  #both(a: Type, b: Type): Type {
    if (a.is === "any") return b;
    if (b.is === "any" || keyOf(a) === keyOf(b)) return a;
    if (a.is === "reference") return this.#withDefinition(a.ref, (type) => this.#both(type, b)) ?? a;
    if (b.is === "reference") return this.#withDefinition(b.ref, (type) => this.#both(a, type)) ?? b;
    if (a.is === "union" || b.is === "union") {
      if (a.is === b.is && membersOf(a).length * membersOf(b).length > MAX_PRODUCT) return a;
      return union(membersOf(a).flatMap((x) => membersOf(b).map((y) => this.#both(x, y))));
    }
    if (a.is === "object" && b.is === "object") return this.#merged(a, b);
    if (a.is === "array" && b.is === "array") return { is: "array", items: this.#both(a.items, b.items) };
    if (isWithin(a, b)) return a;
    return isWithin(b, a) ? b : union([]);
  }

  #withDefinition(ref: string, merge: (type: Type) => Type): Type | undefined {
    if (this.#merging.has(ref)) return undefined;
    this.#merging.add(ref);
    const merged = merge(this.typeOf(this.definition(ref)));
    this.#merging.delete(ref);
    return merged;
  }

  #merged(a: ObjectType, b: ObjectType): ObjectType {
    const fields = new Map(a.fields);
    for (const [name, field] of b.fields) {
      const known = fields.get(name) ?? { type: ANY, required: false };
      fields.set(name, {
        type: this.#both(known.type, field.type),
        required: known.required || field.required,
        description: known.description ?? field.description,
        deprecated: known.deprecated ?? field.deprecated,
      });
    }
    return { is: "object", fields, rest: a.rest && b.rest && this.#both(a.rest, b.rest) };
  }
}

function typeOfValue(value: Json): Type {
  if (value === null) return { is: "primitive", name: "null" };
  if (typeof value !== "object") return { is: "literal", value };
  return Array.isArray(value) ? { is: "array", items: ANY } : { is: "object", fields: new Map(), rest: ANY };
}

function isWithin(narrow: Type, wide: Type): boolean {
  if (wide.is !== "primitive") return false;
  if (narrow.is === "primitive") return narrow.name === "integer" && wide.name === "number";
  if (narrow.is !== "literal") return false;
  return wide.name === "integer" ? Number.isInteger(narrow.value) : wide.name === typeof narrow.value;
}
