import { formatNumber, LIMITS, type Schema, type SchemaObject } from "../../model/index.js";
import { forEachSubschema, resolveRef, walkSchema } from "../../schema/index.js";
import type { Allowance, SchemaLimits } from "../target.js";
import { impliedTypes, literalsOf } from "./nodes.js";

/** What a strict tool takes from its request's allowance. A definition counts each time that it is used. */
export function allowanceUsed(schema: SchemaObject): Allowance {
  const total = (own: (node: SchemaObject) => number) =>
    measure(schema, (node, below) => below.reduce((sum, part) => sum + part, own(node)));
  return {
    tools: 1,
    optionalParameters: total(
      ({ properties = {}, required = [] }) => Object.keys(properties).filter((key) => !required.includes(key)).length,
    ),
    unions: total((node) => (node.anyOf || new Set(impliedTypes(node)).size > 1 ? 1 : 0)),
  };
}

/** The first limit that `schema` is over, in words. */
export function exceededLimit(schema: SchemaObject, limits: SchemaLimits): string | undefined {
  const size = { properties: 0, enumValues: 0, characters: 0, largeEnum: 0 };
  const length = (values: readonly unknown[]) => values.reduce<number>((sum, value) => sum + String(value).length, 0);
  walkSchema(schema, (node) => {
    const [keys, literals] = [Object.keys(node.properties ?? {}), literalsOf(node) ?? []];
    size.properties += keys.length;
    size.enumValues += node.enum?.length ?? 0;
    size.characters += length(keys) + length(literals) + length(Object.keys(node.$defs ?? {}));
    if (literals.length > limits.largeEnum.values) size.largeEnum = Math.max(size.largeEnum, length(literals));
  });
  const levels = measure(
    schema,
    (node, below) => below.reduce((a, b) => Math.max(a, b), 0) + (node.properties ? 1 : 0),
  );
  const checks: [number, number, string][] = [
    [size.properties, limits.properties, "properties"],
    [levels, limits.levels, "levels of nesting"],
    [size.enumValues, limits.enumValues, "enum values"],
    [size.characters, limits.characters, "characters in names and enum values"],
    [size.largeEnum, limits.largeEnum.characters, `characters in an enum of over ${limits.largeEnum.values} values`],
  ];
  const exceeded = checks.find(([actual, limit]) => actual > limit);
  return exceeded && `it has more than ${formatNumber(exceeded[1])} ${exceeded[2]}`;
}

/** Folds the schema from its leaves up, through references. A loop counts once, and an endless chain as infinite. */
function measure(root: SchemaObject, combine: (node: SchemaObject, below: number[]) => number): number {
  const byRef = new Map([["#", 0]]);
  const visit = (node: Schema, depth: number): number => {
    if (typeof node === "boolean") return 0;
    if (depth > LIMITS.nesting) return Number.POSITIVE_INFINITY;
    const below: number[] = [];
    forEachSubschema(node, (child, keyword) => keyword !== "$defs" && below.push(visit(child, depth + 1)));
    if (node.$ref !== undefined && !byRef.has(node.$ref)) {
      byRef.set(node.$ref, 0);
      byRef.set(node.$ref, visit(resolveRef(root, node.$ref) ?? true, depth + 1));
    }
    if (node.$ref !== undefined) below.push(byRef.get(node.$ref) as number);
    return combine(node, below);
  };
  return visit(root, 0);
}
