import { asObject, mapValues, type SchemaObject } from "../../model/index.js";
import { accepts, rewriteSchema } from "../../schema/index.js";
import { asType, literalsOf, pickKeywords, typesOf } from "./nodes.js";

/** Every object takes only the keys that it declares. */
export function closeObjects(schema: SchemaObject): SchemaObject {
  return rewriteSchema(schema, (node) =>
    typesOf(node).includes("object")
      ? { ...node, properties: node.properties ?? {}, additionalProperties: false }
      : node,
  );
}

/** Every property is required, and one that was optional takes null in its stead. */
export function requireEverything(schema: SchemaObject): SchemaObject {
  return rewriteSchema(schema, (node) => {
    if (node.properties === undefined) return node;
    const required = new Set(node.required);
    const properties = mapValues(node.properties, (property, key) =>
      required.has(key) || accepts(schema, null, property) ? property : orNull(asObject(property)),
    );
    return { ...node, properties, required: Object.keys(properties) };
  });
}

function orNull(node: SchemaObject): SchemaObject {
  if (node.anyOf) return { ...node, anyOf: [...node.anyOf, { type: "null" }] };
  if (node.type === undefined) return { anyOf: [node, { type: "null" }] };
  const literals = literalsOf(node)?.filter((literal) => literal !== null);
  return {
    ...pickKeywords(node, (keyword) => keyword !== "const"),
    type: asType([...typesOf(node), "null"]),
    ...(literals && { enum: [...literals, null] }),
  };
}
