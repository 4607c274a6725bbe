import type { SchemaObject } from "../../model/index.js";
import { coversType, rewriteSchema, typeOf } from "../../schema/index.js";
import type { SchemaLoss } from "../target.js";
import { concerns, literalsOf, parameterAt, pickKeywords, typesOf } from "./nodes.js";
import { splitTypes } from "./unions.js";
import { moveToDescription } from "./wording.js";

/** Strict APIs refuse an `enum` with a value that its `type` rules out, such as an array's list of item values. */
export function withPossibleLiterals(schema: SchemaObject, losses: SchemaLoss[]): SchemaObject {
  return rewriteSchema(schema, (node, path) => {
    const literals = literalsOf(node) ?? [];
    const possible = literals.filter((literal) => coversType(typesOf(node), typeOf(literal)));
    if (node.type === undefined || possible.length === literals.length) return node;
    if (possible.length > 0) return { ...node, enum: possible };
    const keywords = ["enum", "const"].filter((keyword) => keyword in node);
    return moveToDescription(node, keywords, (keyword) =>
      losses.push({ kind: "moved", parameter: parameterAt(path), keyword }),
    );
  });
}

/** For an API that takes a list of types, but neither beside an `enum` or `const` nor beside `items`. */
export function withSimpleTypeLists(schema: SchemaObject): SchemaObject {
  return rewriteSchema(schema, (node) => {
    if (!Array.isArray(node.type)) return node;
    const types = literalsOf(node)?.map(typeOf);
    // The values say all that the types did.
    if (types) return pickKeywords(node, (keyword) => keyword !== "type" && concerns(keyword, types));
    return node.items === undefined ? node : splitTypes(node);
  });
}
