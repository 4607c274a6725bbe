import type { Schema, SchemaObject, TypeName } from "../../model/index.js";
import { canonicalJson, type Json, jsonEqual } from "../../model/index.js";
import { editSchema } from "../edit.js";
import { isAssertion, KEYWORDS_OF } from "../keywords.js";
import { absorb } from "./merge.js";

/** Writes `anyOf`, `oneOf` and `allOf` as one plain schema wherever one says the same. */
export function collapseUnions(root: SchemaObject): SchemaObject {
  return editSchema(root, (original) => {
    let node = original;
    for (const keyword of ["allOf", "anyOf", "oneOf"] as const) {
      const branches = node[keyword];
      const single = branches && asOneSchema(keyword, branches);
      if (single !== undefined) node = absorb(node, keyword, single) ?? node;
    }
    return node;
  });
}

function asOneSchema(keyword: "allOf" | "anyOf" | "oneOf", branches: Schema[]): Schema | undefined {
  if (keyword === "allOf") return branches.length === 1 ? branches[0] : undefined;
  // Zod 3 writes an optional value as "nothing, or the value".
  const possible = branches.filter((branch) => branch !== false && !jsonEqual(branch, { not: {} }));
  if (possible.length < 2) return possible[0];
  if (!possible.every((branch) => typeof branch === "object")) return undefined;
  return asEnum(possible) ?? asTypeList(possible);
}

/** Branches that each list their values, none of them twice: `"a" | "b" | null`. */
function asEnum(branches: SchemaObject[]): SchemaObject | undefined {
  const lists = branches.map(listedValues);
  if (!lists.every((list) => list !== undefined)) return undefined;
  const values = lists.flat();
  if (new Set(values.map(canonicalJson)).size < values.length) return undefined;
  const notes = annotationsOf(branches);
  if (!notes) return undefined;
  if (branches.some(({ type }) => type === undefined)) return { ...notes, enum: values };
  const types = [...new Set(branches.flatMap(({ type }) => type ?? []))];
  return { ...notes, type: types.length === 1 ? types[0] : types, enum: values };
}

function listedValues(branch: SchemaObject): Json[] | undefined {
  const assertions = Object.keys(branch).filter((keyword) => keyword !== "type" && isAssertion(keyword));
  if (assertions.length === 0) return branch.type === "null" ? [null] : undefined;
  const values = branch.const === undefined ? branch.enum : [branch.const];
  const hasType = (value: Json) =>
    branch.type === undefined ||
    [branch.type].flat().some((type) => type === typeOf(value) || (type === "integer" && Number.isInteger(value)));
  return assertions.length === 1 && values?.every(hasType) ? values : undefined;
}

function typeOf(value: Json): string {
  return value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
}

/** Branches of different types whose other keywords bind only their own type: `string | null`. */
function asTypeList(branches: SchemaObject[]): SchemaObject | undefined {
  const types = branches.flatMap(({ type }) => type ?? []);
  const families = types.map((type) => (type === "integer" ? "number" : type));
  if (new Set(families).size < types.length || !annotationsOf(branches)) return undefined;
  // Several providers read a type list only as "this, or null", and would lose the rest.
  if (types.filter((type) => type !== "null").length > 1 && branches.some((one) => Object.keys(one).length > 1)) {
    return undefined;
  }
  const bindsOwnType = (branch: SchemaObject) =>
    branch.type !== undefined &&
    Object.keys(branch).every((keyword) => keyword === "type" || !isAssertion(keyword) || binds(keyword, branch.type));
  return branches.every(bindsOwnType) ? { ...branches.find(({ type }) => type !== "null"), type: types } : undefined;
}

function binds(keyword: string, types: TypeName | TypeName[] = []): boolean {
  return [types].flat().some((type) => KEYWORDS_OF[type].includes(keyword));
}

/** The annotations of the one branch that is not null. Nothing if merging would spread a note over other branches. */
function annotationsOf(branches: SchemaObject[]): SchemaObject | undefined {
  const notesOf = (branch: SchemaObject) => Object.entries(branch).filter(([keyword]) => !isAssertion(keyword));
  const annotated = branches.filter((branch) => notesOf(branch).length > 0);
  if (annotated.length === 0) return {};
  const [main, ...others] = branches.filter(({ type }) => type !== "null");
  const isAlone = main !== undefined && others.length === 0 && annotated.every((branch) => branch === main);
  return isAlone ? Object.fromEntries(notesOf(main)) : undefined;
}
