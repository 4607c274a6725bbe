import type { SchemaObject } from "../../model/index.js";
import { coversType, rewriteSchema, typeOf } from "../../schema/index.js";
import { literalsOf, pickKeywords } from "./nodes.js";
import { splitTypes } from "./unions.js";

/** For an API that takes a list of types, but neither beside an `enum` or `const` nor beside `items`. */
export function withSimpleTypeLists(schema: SchemaObject): SchemaObject {
  return rewriteSchema(schema, (node) => {
    const { type: types } = node;
    if (!Array.isArray(types)) return node;
    const possible = literalsOf(node)?.filter((literal) => coversType(types, typeOf(literal)));
    if (!possible?.length) return possible || node.items !== undefined ? splitTypes(node) : node;
    // The values say all that the types did.
    return { ...pickKeywords(node, (keyword) => keyword !== "type" && keyword !== "const"), enum: possible };
  });
}
