import type { Declaration } from "../../core/model/index.js";
import { type Diagnostic, formatNumber, hasErrors, LIMITS, plural } from "../../core/model/index.js";
import type { DataDocument, Workspace } from "../workspace/index.js";
import type { Api } from "./api.js";
import { toolIds } from "./ids.js";
import { operationsOf } from "./operations.js";
import { Origins } from "./origins.js";
import { firstGiven, Part } from "./part.js";
import { References } from "./references.js";
import { newUsage, RequestSchemas } from "./schemas.js";
import { declareTool } from "./tool.js";

/** One tool for each operation of an OpenAPI 3 or Swagger 2 document. */
export function readOpenApi(document: DataDocument, workspace: Workspace): Declaration[] {
  const root = new Part(document);
  const found: Diagnostic[] = [];
  const version = versionOf(root, found);
  const api = version && { root, version, references: new References(document, workspace) };
  const declarations = api ? declareAll(api, found) : [];
  for (const one of found) workspace.report(one);
  return declarations;
}

function versionOf(root: Part, found: Diagnostic[]): Api["version"] | undefined {
  const written = firstGiven(root.at("openapi"), root.at("swagger"));
  const [, major, minor = "0"] = /^v?(\d+)(?:\.(\d+))?/.exec(written.text ?? "") ?? [];
  if (major === "2") return "2.0";
  if (major === "3") return minor === "0" ? "3.0" : "3.1";
  const message = `"${written.text ?? ""}" is not a version of OpenAPI that toolreg reads.`;
  found.push(
    written.diagnostic("invalid-openapi", message, "Give a document in Swagger 2.0, OpenAPI 3.0 or OpenAPI 3.1."),
  );
  return undefined;
}

function declareAll(api: Api, found: Diagnostic[]): Declaration[] {
  const operations = operationsOf(api, found);
  const ids = toolIds(operations);
  const origins = new Origins();
  const schemas = new RequestSchemas(api, origins);
  const declarations: Declaration[] = [];
  let size = 0;
  for (const operation of operations) {
    const id = ids.get(operation) as string;
    const usage = newUsage(operation.found);
    declarations.push(declareTool(id, { api, operation, schemas, origins, usage }));
    size += usage.size;
    if (size > LIMITS.expansion) {
      found.push(tooLarge(operation.part));
      return [];
    }
  }
  for (const [operation, tool] of ids) for (const one of new Set(operation.found)) found.push({ ...one, tool });

  const webhooks = firstGiven(api.root.at("webhooks"), api.root.at("x-webhooks"));
  if (webhooks.members().length > 0) {
    const message = `${plural(webhooks.members().length, "webhook")} made no tool: the API sends those requests itself.`;
    found.push(webhooks.diagnostic("omitted-webhooks", message));
  }
  if (operations.length === 0 && !hasErrors(found)) {
    const fix = "Describe them under `paths`. A file of shared components needs no mention in `sources`.";
    found.push({
      ...api.root.at("paths").diagnostic("no-tools", "This API has no operations.", fix),
      severity: "warning",
    });
  }
  return declarations;
}

/** Each tool carries all the schemas that it reaches, which in a closely knit API is most of them. */
function tooLarge(operation: Part): Diagnostic {
  const message = `Up to here, the operations reach more than the limit of ${formatNumber(LIMITS.expansion)} schemas between them.`;
  return operation.diagnostic("limit-exceeded", message, "Cut the document down to the paths that the agent needs.");
}
