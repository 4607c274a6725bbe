import type { Target } from "../target.js";

/** `parametersJsonSchema`. Its keywords are not published: these are its sibling field's, and those seen accepted. */
export const gemini: Target = {
  // Vertex's rule, which is within the Developer API's.
  names: { illegal: /[^A-Za-z0-9_.-]/gu, illegalStart: /^[^A-Za-z_]/, maxLength: 64 },
  dialect: {
    refusedAtRoot: ["$ref", "allOf", "anyOf", "oneOf"],
    subset: {
      keywords: {
        $defs: true,
        $ref: true,
        title: true,
        description: true,
        default: true,
        type: true,
        enum: (node) =>
          node.enum?.every((value) => value === null || ["string", "number"].includes(typeof value)) === true,
        anyOf: true,
        properties: true,
        required: true,
        additionalProperties: true,
        items: true,
        prefixItems: true,
        minItems: true,
        maxItems: true,
        uniqueItems: true,
        minimum: true,
        maximum: true,
        minLength: true,
        maxLength: true,
        pattern: true,
        format: true,
      },
      refs: "bare",
      loops: "optional",
      typeLists: true,
    },
  },
  maxTools: 512,
  entry: ({ name, description, schema }) => ({ name, description, parametersJsonSchema: schema }),
  wrap: (functionDeclarations) => (functionDeclarations.length > 0 ? [{ functionDeclarations }] : []),
};
