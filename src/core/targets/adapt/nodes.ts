import { asObject, type Json, type Path, type Schema, type SchemaObject, type TypeName } from "../../model/index.js";
import { ASSERTIONS, KEYWORDS_OF_TYPE, typeOf } from "../../schema/index.js";

const TYPE_OF_KEYWORD = new Map(
  Object.entries(KEYWORDS_OF_TYPE).flatMap(([type, keywords]) =>
    keywords.map((keyword) => [keyword, type as TypeName]),
  ),
);

/** False for a keyword that says nothing about these types, such as `properties` on a string. Numbers have formats. */
export function concerns(keyword: string, types: readonly TypeName[]): boolean {
  const type = keyword === "format" ? undefined : TYPE_OF_KEYWORD.get(keyword);
  return type === undefined || types.includes(type) || (type === "number" && types.includes("integer"));
}

/** Whether the keyword has a say in which values are valid. */
export function isConstraint(keyword: string): boolean {
  return ASSERTIONS.has(keyword);
}

export function constraintsOf(node: SchemaObject): string[] {
  return Object.keys(node).filter(isConstraint);
}

export function acceptsAnything(schema: Schema | undefined): boolean {
  return schema !== false && constraintsOf(asObject(schema ?? true)).length === 0;
}

export function pickKeywords(node: SchemaObject, wanted: (keyword: string) => boolean): SchemaObject {
  return Object.fromEntries(Object.entries(node).filter(([keyword]) => wanted(keyword)));
}

export function typesOf({ type }: SchemaObject): TypeName[] {
  return type === undefined ? [] : Array.isArray(type) ? type : [type];
}

export function asType(types: readonly TypeName[]): TypeName | TypeName[] {
  const distinct = [...new Set(types)];
  return distinct.length === 1 ? (distinct[0] as TypeName) : distinct;
}

export function literalsOf(node: SchemaObject): Json[] | undefined {
  return node.const === undefined ? node.enum : [node.const];
}

/** The types that the author must have meant, where `type` does not say. */
export function impliedTypes(node: SchemaObject): TypeName[] {
  if (node.type !== undefined) return typesOf(node);
  const literals = literalsOf(node)?.map(typeOf);
  if (literals) return literals.includes("number") ? literals.filter((type) => type !== "integer") : literals;
  return Object.entries(KEYWORDS_OF_TYPE)
    .filter(([, keywords]) => keywords.some((keyword) => node[keyword] !== undefined))
    .map(([type]) => type as TypeName);
}

/** A place in a schema as a person would name it, such as `filter.tags[]`. */
export function parameterAt(path: Path): string {
  let name = "";
  for (let i = 0; i < path.length; i++) {
    if (path[i] === "properties" || path[i] === "$defs") name += `${name && "."}${path[++i]}`;
    else if (path[i] === "items") name += "[]";
  }
  return name;
}
