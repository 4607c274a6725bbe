import type { Declaration, Source } from "../../core/model/index.js";
import { type Diagnostic, formatNumber, hasErrors, LIMITS, plural, sha256Hex } from "../../core/model/index.js";
import type { DataDocument, Workspace } from "../workspace/index.js";
import { firstGiven, Part } from "../workspace/index.js";
import type { Api, Operation } from "./api.js";
import { toolIds } from "./ids.js";
import { operationsOf } from "./operations.js";
import { Origins } from "./origins.js";
import { References } from "./references.js";
import { newUsage, SchemaConverter } from "./schemas.js";
import { declareTool } from "./tool.js";

/** One tool for each operation of an OpenAPI 3 or Swagger 2 document. */
export function readOpenApi(document: DataDocument, workspace: Workspace, source?: Source): Declaration[] {
  const root = new Part(document);
  const found: Diagnostic[] = [];
  const version = versionOf(root, found);
  const api = version && { root, version, references: new References(document, workspace) };
  const declarations = api ? declareAll(api, readableOperations(api, workspace, found), source, found) : [];
  for (const one of found) workspace.report(one);
  return declarations;
}

function versionOf(root: Part, found: Diagnostic[]): Api["version"] | undefined {
  const written = firstGiven(root.at("openapi"), root.at("swagger"));
  const [, major, minor = "0"] = /^v?(\d+)(?:\.(\d+))?/.exec(written.text ?? "") ?? [];
  if (major === "2") return "2.0";
  if (major === "3" && Number(minor) > 2) {
    const message = `OpenAPI ${written.text} is read as 3.2, so what it has added is not seen.`;
    found.push(written.diagnostic("repaired-openapi", message, "Check the tools, or upgrade toolreg."));
  }
  if (major === "3") return minor === "0" ? "3.0" : minor === "1" ? "3.1" : "3.2";
  const message = `"${written.text ?? ""}" is not a version of OpenAPI that toolreg reads.`;
  found.push(written.diagnostic("invalid-openapi", message, "Give a document in Swagger 2.0 or OpenAPI 3.0 to 3.2."));
  return undefined;
}

const isError = ({ severity }: Diagnostic) => severity === "error";

/** A path or an operation that is too broken to have an id costs only itself, if any other is left. */
function readableOperations(api: Api, workspace: Workspace, found: Diagnostic[]): Operation[] {
  const problems: Diagnostic[] = [];
  const operations = operationsOf(api, problems);
  for (const one of problems) {
    if (!isError(one) || operations.length === 0) {
      found.push(one);
      continue;
    }
    const { file, line, tool, message } = one;
    found.push({
      ...one,
      code: "skipped-operation",
      severity: "warning",
      message: `${message} So no tool is made of it.`,
    });
    workspace.unread.push({
      file,
      line,
      tool,
      reason: "the path has an error, and is left out",
      digest: sha256Hex(message),
    });
  }
  return operations;
}

function declareAll(api: Api, operations: Operation[], source: Source | undefined, found: Diagnostic[]): Declaration[] {
  const ids = toolIds(operations);
  const origins = new Origins();
  const schemas = new SchemaConverter(api, origins, "request");
  const responses = source?.output_schema ? new SchemaConverter(api, origins, "response") : undefined;
  const declarations: Declaration[] = [];
  let size = 0;
  for (const operation of operations) {
    const id = ids.get(operation) as string;
    const usage = newUsage(operation.found);
    const declaration = declareTool(id, { api, operation, schemas, responses, origins, usage });
    declarations.push({ ...declaration, faults: [...new Set(operation.found)].filter(isError) });
    size += usage.size;
    if (size > LIMITS.expansion) {
      found.push(tooLarge(operation.part));
      return [];
    }
  }
  for (const [operation, tool] of ids) {
    for (const one of new Set(operation.found)) if (!isError(one)) found.push({ ...one, tool });
  }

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
