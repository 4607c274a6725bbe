import { createRequire } from "node:module";
import * as core from "../../core/link/index.js";
import type { Json } from "../../core/model/index.js";
import { parseEither } from "../data/index.js";
import { type DataDocument, SourceFile, type Workspace } from "../workspace/index.js";

// The reader itself is in core/, where `registry.with` uses it too. Here it gets a YAML parser and places in files.

export { type CatalogPart, readArgumentList, readSchemaMap } from "../../core/link/index.js";

export const CATALOG_SCHEMA_PATH = createRequire(import.meta.url).resolve("toolreg/schemas/catalog.schema.json");

const parseText: core.ParseText = (text) => {
  const { documents, findings } = parseEither(new SourceFile("", "The text", text));
  return { value: documents[0]?.value, problem: findings.find(({ severity }) => severity === "error")?.message };
};

export function readCatalogDocument(document: DataDocument, workspace: Workspace): core.CatalogPart {
  return core.readCatalogDocument({ ...document, parseText, report: (found) => workspace.report(found) });
}

export const readSampleCall = (written: Json) => core.readSampleCall(written, parseText);
