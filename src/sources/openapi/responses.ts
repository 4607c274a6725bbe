import { asObject, hasErrors, jsonEqual, type SchemaObject } from "../../core/model/index.js";
import { firstGiven, type Part } from "../workspace/index.js";
import type { Api, Operation } from "./api.js";
import type { Context } from "./inputs.js";
import { newUsage } from "./schemas.js";
import { isJson, preferredMediaType } from "./serialisation.js";

const successesOf = ({ part }: Operation) =>
  part
    .at("responses")
    .members()
    .filter(({ key }) => key.startsWith("2"));

const mediaTypeOf = (response: Part | undefined) =>
  preferredMediaType((response?.at("content").members() ?? []).map(({ key }) => key));

/** The media type to ask for: that of the first successful response which has one. */
export function acceptOf({ root, version, references }: Api, operation: Operation): string | undefined {
  if (version === "2.0")
    return preferredMediaType(firstGiven(operation.part.at("produces"), root.at("produces")).texts());
  return successesOf(operation)
    .map((response) => mediaTypeOf(references.follow(response)))
    .find(Boolean);
}

/** What the successful responses hold as JSON. A fault in one costs the output schema, and not the tool. */
export function outputSchemaOf({ api, operation, responses, usage: total }: Context): SchemaObject | undefined {
  if (responses === undefined) return undefined;
  const usage = newUsage();
  const follow = (part: Part) => api.references.follow(part, usage.found);
  const schemas = successesOf(operation)
    .flatMap((written): SchemaObject[] => {
      const response = follow(written);
      const mediaType = (api.version === "2.0" ? acceptOf(api, operation) : mediaTypeOf(response)) ?? "*/*";
      if (!response || !(isJson(mediaType) || mediaType === "*/*")) return [];
      const schema = (api.version === "2.0" ? response : follow(response.at("content", mediaType)))?.at("schema");
      if (!schema?.exists || schema.at("type").text === "file") return [];
      // A bare reference is followed, since MCP's clients look for `type: object` at the root.
      return [asObject(responses.convert((schema.members().length === 1 && follow(schema)) || schema, usage))];
    })
    .filter((schema, index, all) => all.findIndex((other) => jsonEqual(other, schema)) === index);
  const $defs = responses.definitionsFor(usage);
  total.size += usage.size;
  for (const found of new Set(usage.found)) {
    const message = `${found.message} The tool gets no output schema.`;
    total.found.push(found.severity === "error" ? { ...found, severity: "warning", message } : found);
  }
  const [first, ...others] = schemas;
  if (first === undefined || hasErrors(usage.found)) return undefined;
  const areObjects = schemas.every(({ type }) => type === "object");
  const root: SchemaObject = others.length === 0 ? first : { ...(areObjects && { type: "object" }), anyOf: schemas };
  return usage.definitions.size > 0 ? Object.assign(root, { $defs }) : root;
}
