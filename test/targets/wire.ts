import { Ajv2020 } from "ajv/dist/2020.js";
import { rewriteSchema } from "../../src/core/schema/walk.js";
import { makeBundle } from "../../src/core/targets/index.js";
import { manifestOf } from "../support/manifest.js";

export const object = (properties, more = {}) => ({ type: "object", properties, ...more });

/** A bundle's own tools, without their envelopes. */
export function wireTools({ tools }) {
  return tools
    .flatMap((entry) => entry.functionDeclarations ?? entry.tools ?? entry.function ?? entry.toolSpec ?? entry)
    .filter((entry) => !entry.type?.startsWith("tool_search"))
    .map((entry) => {
      const { parameters, input_schema, parametersJsonSchema, inputSchema } = entry;
      return {
        ...entry,
        schema: parameters ?? input_schema ?? parametersJsonSchema ?? inputSchema?.json ?? inputSchema,
      };
    });
}

/** What a target makes of some tools. */
export function bundleOf(target, tools, { level = "none", ...header } = {}) {
  const manifest = manifestOf(tools, header);
  const { bundle, diagnostics } = makeBundle(manifest, manifest.tools, { target, level });
  return { manifest, bundle, diagnostics, codes: diagnostics.map(({ code }) => code), tools: wireTools(bundle) };
}

/** What a target makes of one tool with this schema. */
export function adapted(target, input_schema) {
  const made = bundleOf(target, [{ tool_id: "act", description: "Act.", input_schema }]);
  return { ...made, ...made.tools[0] };
}

/** Gemini's `Schema` as JSON Schema. */
export function fromOpenApi(schema = { type: "OBJECT" }) {
  return rewriteSchema(schema, ({ nullable, ...node }) => {
    if (node.type) node.type = node.type.toLowerCase();
    for (const key of Object.keys(node)) if (/^(min|max)[A-Z]/.test(key)) node[key] = Number(node[key]);
    return nullable ? { anyOf: [node, { type: "null" }] } : node;
  });
}

const ajv = new Ajv2020({ strict: false, validateFormats: false });

/** What Ajv finds wrong with a schema, by the meta-schema of 2020-12. */
export function metaSchemaErrors(schema) {
  return ajv.validateSchema(schema) ? [] : [ajv.errorsText()];
}
