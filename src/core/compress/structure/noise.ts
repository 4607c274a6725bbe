import { getOwn, isRecord, jsonEqual, nameWords, type Schema, type SchemaObject } from "../../model/index.js";
import { resolveRef } from "../../schema/index.js";
import { editSchema, namesAbove, type Slot, withoutKeywords } from "../edit.js";

/** Keywords at the value that they have when absent. */
const NO_OPS = new Map<string, unknown>([
  ["minLength", 0],
  ["minItems", 0],
  ["minProperties", 0],
  ["uniqueItems", false],
  ["required", []],
  ["patternProperties", {}],
  ["dependentRequired", {}],
  ["propertyNames", { type: "string" }],
]);

const EMPTY_ANNOTATIONS = new Map<string, unknown>([
  ["description", ""],
  ["title", ""],
  ["examples", []],
  ["deprecated", false],
  ["readOnly", false],
  ["writeOnly", false],
  // Generators write this for every optional parameter. It says no more than the absence from `required`.
  ["default", null],
]);

/** Drops the annotations that a generator adds without being asked. */
export function dropGeneratedAnnotations(root: SchemaObject): SchemaObject {
  return editSchema(root, (node, slot) =>
    withoutKeywords(node, (keyword) => {
      if (keyword === "title" && isGeneratedTitle(node, slot)) return true;
      if (keyword === "discriminator") return hasTaggedBranches(node, root);
      return EMPTY_ANNOTATIONS.has(keyword) && jsonEqual(node[keyword], EMPTY_ANNOTATIONS.get(keyword));
    }),
  );
}

/** `items: {}` and `properties: {}` stay because some providers insist on them. */
export function dropNoOps(root: SchemaObject): SchemaObject {
  return editSchema(root, (node, slot) =>
    withoutKeywords(node, (keyword) => {
      // Beside declared parameters it tells a model, and the strict targets, that other keys are wanted too.
      if (keyword === "additionalProperties") return slot !== undefined && !node.properties && allowsAll(node[keyword]);
      return NO_OPS.has(keyword) && jsonEqual(node[keyword], NO_OPS.get(keyword));
    }),
  );
}

function allowsAll(schema: Schema | undefined): boolean {
  return schema === true || jsonEqual(schema, {});
}

/** A title that spells its parameter's name, or the name of the class that an object was generated from. */
function isGeneratedTitle({ title, type, properties }: SchemaObject, slot: Slot | undefined): boolean {
  if (typeof title !== "string") return false;
  const isObject = type === "object" || properties !== undefined;
  if (isObject && /^[\w.-]+$/.test(title) && (!slot || /[a-z][A-Z]|_/.test(title))) return true;
  const [name] = namesAbove(slot);
  return name !== undefined && nameWords(title).join("") === nameWords(name).join("");
}

/** OpenAPI's `discriminator` adds nothing to a union whose branches each fix the tag, as those of Pydantic do. */
function hasTaggedBranches({ discriminator, oneOf, anyOf }: SchemaObject, root: SchemaObject): boolean {
  const tag = isRecord(discriminator) ? discriminator.propertyName : undefined;
  const follow = (schema: Schema | undefined) =>
    typeof schema === "object" && schema.$ref !== undefined ? resolveRef(root, schema.$ref) : schema;
  const fixesTag = (branch: Schema | undefined) => {
    const value = typeof branch === "object" ? follow(getOwn(branch.properties, String(tag))) : undefined;
    return typeof value === "object" && (value.const !== undefined || value.enum !== undefined);
  };
  return (oneOf ?? anyOf)?.map(follow).every(fixesTag) ?? false;
}
