import type { Declaration, DeclaredFields } from "../../core/model/index.js";
import { type JsonObject, type Path, withoutUndefined } from "../../core/model/index.js";
import { firstGiven } from "../workspace/index.js";
import type { OperationBinding } from "./binding.js";
import { bodyOf, querystringInputs } from "./body.js";
import { baseUrlOf, securityOf, withoutHostParameters } from "./endpoint.js";
import { type Context, mergeInputs } from "./inputs.js";
import { parameterInput, parametersOf } from "./parameters.js";
import { reconcilePath } from "./path.js";
import { acceptOf, outputSchemaOf } from "./responses.js";

const SAFE_METHODS = new Set(["GET", "HEAD", "OPTIONS", "TRACE", "QUERY"]);

/** The key of an operation that each field comes from. */
const SOURCES = new Map(Object.entries({ category: "tags", tags: "tags", stability: "deprecated" }));

export function declareTool(id: string, context: Context): Declaration {
  const { part, method } = context.operation;
  const description = describe(context);
  const tags = part.at("tags").texts();
  const fields: DeclaredFields = withoutUndefined({
    description,
    ...request(id, description ?? "", context),
    output_schema: outputSchemaOf(context),
    category: tags[0],
    tags: tags.length > 1 ? tags : undefined,
    stability: part.at("deprecated").flag ? ("deprecated" as const) : undefined,
    annotations: annotationsOf(method),
  });
  const locate = ([field, ...inside]: Path) => {
    if (field === "description") return firstGiven(part.at("description"), part.at("summary")).place;
    const inSchema =
      field === "input_schema" || field === "output_schema" ? context.origins.locate(fields[field], inside) : undefined;
    return inSchema ?? part.at(field === undefined ? "operationId" : (SOURCES.get(String(field)) ?? "")).place;
  };
  return { id, fields, locate };
}

function request(id: string, toolDescription: string, context: Context) {
  const { api, operation, schemas, usage } = context;
  const security = securityOf(api, operation);
  const parameters = withoutHostParameters(parametersOf(api, operation), security, operation);
  const base_url = baseUrlOf(api, operation);
  const outside = parameters.filter((parameter) => parameter.in !== "body" && parameter.in !== "formData");
  const declared = outside.flatMap((parameter) =>
    (parameter.in === "querystring" ? querystringInputs : parameterInput)(context, parameter),
  );
  const { path, inputs } = reconcilePath(declared, operation, base_url);
  const body = bodyOf(context, parameters);
  const all = [...inputs, ...(body?.inputs ?? [])];
  const { properties, required, dependentRequired, placements } = mergeInputs(all, operation.found);
  const $defs = schemas.definitionsFor(usage);

  const input_schema = withoutUndefined({
    type: "object",
    description: toolDescription.includes(body?.description ?? "") ? undefined : body?.description,
    properties,
    required: required.length > 0 ? required : undefined,
    dependentRequired,
    additionalProperties: body?.isClosed ? false : undefined,
    $defs: usage.definitions.size > 0 ? $defs : undefined,
  });
  const operationId = operation.part.at("operationId").text;
  const binding: OperationBinding = withoutUndefined({
    method: operation.method,
    base_url,
    path,
    operation_id: operationId === id ? undefined : operationId,
    parameters: all.length > 0 ? placements : undefined,
    content_type: body?.contentType,
    body_required: body?.required || undefined,
    accept: acceptOf(api, operation),
    security: security.length > 0 ? security : undefined,
  });
  return { input_schema, binding };
}

/** The summary, then the description, each only if it adds to the other. The path item's stand in for both. */
function describe({ api: { references }, operation: { part, item, found } }: Context): string | undefined {
  for (const owner of [part, item]) {
    const [summary, details] = ["summary", "description"].map((key) => references.prose(owner.at(key), found));
    if (summary && details) {
      if (details.toLowerCase().startsWith(summary.toLowerCase().replace(/\.$/, ""))) return details;
      return `${summary}${/[\p{L}\p{N})]$/u.test(summary) ? "." : ""}\n\n${details}`;
    }
    if (summary || details) return summary || details;
  }
  return undefined;
}

function annotationsOf(method: string): JsonObject {
  if (SAFE_METHODS.has(method)) return { readOnlyHint: true };
  if (method === "DELETE") return { readOnlyHint: false, destructiveHint: true, idempotentHint: true };
  return method === "PUT" ? { readOnlyHint: false, idempotentHint: true } : { readOnlyHint: false };
}
