import { defineTarget, type Named, type ObjectSchema, type Subset } from "../target.js";

type Declaration = Named & { parametersJsonSchema: ObjectSchema };

/** The keywords of `parametersJsonSchema` are not published: these are its sibling field's, and those seen accepted. */
export const GEMINI_SUBSET: Subset = {
  keywords: {
    $defs: true,
    $ref: true,
    title: true,
    description: true,
    default: true,
    type: true,
    enum: (node) => node.enum?.every((value) => value === null || ["string", "number"].includes(typeof value)) === true,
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
};

export const gemini = defineTarget({
  name: "gemini",
  description: "Gemini generateContent: `tools`, with `parametersJsonSchema`",
  // Vertex's rule, which is within the Developer API's.
  names: { illegal: /[^A-Za-z0-9_.-]/gu, illegalStart: /^[^A-Za-z_]/, maxLength: 64 },
  dialect: {
    refusedAtRoot: ["$ref", "allOf", "anyOf", "oneOf"],
    subset: GEMINI_SUBSET,
  },
  maxTools: 512,
  entry: ({ name, description, schema }): Declaration => ({ name, description, parametersJsonSchema: schema }),
  wrap: inOneTool<Declaration>,
  billing: {
    provider: "gemini",
    shown: (tool) => tool.functionDeclarations.map((one) => ({ ...one, schema: one.parametersJsonSchema })),
  },
});

export function inOneTool<Entry>(functionDeclarations: Entry[]): { functionDeclarations: Entry[] }[] {
  return functionDeclarations.length > 0 ? [{ functionDeclarations }] : [];
}
