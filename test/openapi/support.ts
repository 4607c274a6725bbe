import { compile } from "../../src/pipeline/compile.js";
import { project } from "../support/cli.js";

export const text = { type: "string" };
export const whole = { type: "integer" };
export const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
export const object = (properties, rest = {}) => ({ type: "object", properties, ...rest });
export const parameter = (name, place, schema = text, rest = {}) => ({ name, in: place, schema, ...rest });
export const body = (schema, type = "application/json", rest = {}) => ({
  required: true,
  content: { [type]: { schema, ...rest } },
});

/** An OpenAPI 3.0 document with the one operation `it`. */
export function oneOperation(operation, schemas = {}, { path = "/things", ...rest } = {}) {
  const post = { operationId: "it", summary: "Do it.", ...operation };
  return { openapi: "3.0.3", paths: { [path]: { post } }, components: { schemas }, ...rest };
}

/** Compiles api.yaml. `tools` is by id, and `tool` is the first of them. */
export async function readApi(document, files = {}) {
  const compilation = await compile("api.yaml", { cwd: project({ "api.yaml": document, ...files }).dir });
  const tools = compilation.manifest?.tools ?? [];
  return { ...compilation, tool: tools[0], tools: Object.fromEntries(tools.map((tool) => [tool.tool_id, tool])) };
}
