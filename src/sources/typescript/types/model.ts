import type { JsonObject } from "../../../core/model/index.js";
import type { Site } from "../modules/index.js";
import type { Doc } from "../syntax/index.js";
import { type Primitive, type Unknown, unknown } from "../values/index.js";

/** A TypeScript type, as far as JSON can tell. Parts are worked out on demand, so a type may contain itself. */
export type Type = (Plain | Literal | ObjectType | ListType | Union | Converted | Unknown) & {
  /** The alias or interface that it came from. */
  name?: string;
  doc?: Doc;
  docSite?: Site;
};

export type LazyType = () => Type;

interface Plain {
  kind: "plain";
  schema: JsonObject;
}

/** `undefined` is one too. */
interface Literal {
  kind: "literal";
  value: Primitive;
}

export interface Member {
  type: LazyType;
  optional: boolean;
  site: Site;
  doc?: Doc;
}

export interface ObjectType {
  kind: "object";
  members: Map<string, Member>;
  /** The type under any other key. */
  others?: LazyType;
  /** Base types and keys that are not known. */
  gaps: Unknown[];
}

export interface ListType {
  kind: "list";
  /** The fixed places of a tuple. */
  places: { type: LazyType; optional: boolean }[];
  others?: LazyType;
  unique?: boolean;
}

interface Union {
  kind: "union";
  options: Type[];
}

/** A whole schema that Zod made, with references of its own. */
interface Converted {
  kind: "converted";
  schema: JsonObject;
  site: Site;
  problems: Unknown[];
}

export const plain = (schema: JsonObject): Type => ({ kind: "plain", schema });
export const literal = (value: Primitive): Type => ({ kind: "literal", value });
export const arrayOf = (others: LazyType): ListType => ({ kind: "list", places: [], others });

export function objectType(members: Iterable<[string, Member]> = [], gaps: Unknown[] = []): ObjectType {
  return { kind: "object", members: new Map(members), gaps };
}

/** `never` is the union of nothing. */
export function unionOf(types: readonly Type[]): Type {
  const options = [...new Set(types.flatMap(optionsOf))];
  return options.length === 1 ? (options[0] as Type) : { kind: "union", options };
}

export function optionsOf(type: Type): Type[] {
  return type.kind === "union" ? type.options : [type];
}

export function isUndefined(type: Type): boolean {
  return type.kind === "literal" && type.value === undefined;
}

export function lazyType(site: Site, compute: () => Type): LazyType {
  let type: Type | undefined;
  return () => {
    if (!type) {
      type = unknown(site, "depends on itself");
      type = compute();
    }
    return type;
  };
}

export function unreadable(site: Site, cause?: Type): Unknown {
  return cause?.kind === "unknown" ? cause : unknown(site, "is a type that toolreg cannot turn into a schema");
}
