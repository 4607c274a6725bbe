import type { SchemaObject } from "../../../core/model/index.js";
import { resolveRef } from "../../../core/schema/index.js";
import { type FunctionValue, signatureOf } from "../evaluate/index.js";
import type { FastMcpBehaviour } from "./fastmcp.js";

// Where frameworks differ in the schema that they make of a function.

/** LangChain's plain `Tool` passes one string to its function, whatever the signature. */
export const takesOneText = (framework = ""): boolean =>
  /^langchain\w*\.(\w+\.)*Tool(\.from_function)?$/.test(framework);

export const oneTextSchema = (): SchemaObject => ({
  type: "object",
  properties: { __arg1: { type: "string" } },
  required: ["__arg1"],
});

export function asPublished(
  schema: SchemaObject,
  callee: FunctionValue,
  framework = "",
  fastMcp?: FastMcpBehaviour,
): SchemaObject {
  const signature = signatureOf(callee);
  const takesMore = signature.kind === "signature" && signature.parameters.some(({ spread }) => spread);
  const isPydanticAi = framework.startsWith("pydantic_ai.");
  if (takesMore || !(isPydanticAi || fastMcp?.closesObjects)) return schema;
  return (isPydanticAi && soleModel(schema)) || { ...schema, additionalProperties: false };
}

/** Pydantic AI takes the fields of a sole parameter as the arguments. */
function soleModel(schema: SchemaObject): SchemaObject | undefined {
  const [only, ...others] = Object.values(schema.properties ?? {}) as SchemaObject[];
  const model = only?.$ref !== undefined && others.length === 0 ? resolveRef(schema, only.$ref) : undefined;
  return typeof model === "object" && model.type === "object" ? { ...model, $defs: schema.$defs } : undefined;
}
