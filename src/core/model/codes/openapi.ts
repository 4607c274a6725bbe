import { error, note, warning } from "./severity.js";

export const OPENAPI_CODES = {
  "invalid-openapi": error("An OpenAPI document has an unknown version, or a part that cannot be read."),
  "repaired-openapi": warning("A slip in an OpenAPI document was worked around, such as a repeated `operationId`."),
  "skipped-operation": warning("An operation or a path of an API has an error, and makes no tool."),
  "renamed-argument": note("Two inputs of an operation have one name, so one argument has another."),
  "omitted-parameter": note("A parameter is the host's to set, and is no argument."),
  "omitted-webhooks": note("The document's webhooks made no tools."),
  "redacted-credential": warning("A server repeated a credential, which was saved as `<redacted>`."),
};
