import type { CatalogHeader, Declaration } from "../../model/index.js";
import {
  FORMAT_VERSION,
  isRecord,
  type Json,
  type JsonObject,
  looseName,
  manifestProblem,
  type Path,
  type Place,
  parseVersion,
  setOwn,
} from "../../model/index.js";
import { Conformer, writtenPath } from "./conform.js";
import { type Entry, entriesOf, hasTooMany, keyedEntry, unwrap } from "./entries.js";
import { CATALOG_SCHEMA, establishedKey, knownKey } from "./format.js";
import type { CatalogInput } from "./input.js";
import { checkServers, declaresServers, withoutOtherServers } from "./servers.js";
import { findKey, isLoneTool, isSurelyTool, looksLikeTool, mayBeTool } from "./shape.js";
import { readTool } from "./tool.js";

/** What one document holds. */
export interface CatalogPart {
  header: CatalogHeader;
  declarations: Declaration[];
  /** Whether it has a place for tools, even an empty one. */
  listsTools: boolean;
  locate(path: Path): Place;
}

/** Keys beside `tools` that describe the file or its server, and so have a description without being tools. */
const ABOUT_THE_FILE = /^(info|about|meta|server|server_?info|project|agent|defaults?)$/i;

/** Reads a catalog, a manifest, or a tool list in any provider's shape. */
export function readCatalogDocument(input: CatalogInput): CatalogPart {
  const conformer = new Conformer(input);
  const { written, entries } = isTooNew(conformer) ? { written: {}, entries: [] } : split(conformer);
  const header: CatalogHeader = conformer.record(withoutOtherServers(written, conformer), CATALOG_SCHEMA, []);
  checkServers(header, conformer);
  const declarations = (entries ?? []).flatMap((entry) => readTool(entry, conformer) ?? []);
  conformer.reportUnknownKeys();

  const locate = (path: Path) => input.locate(writtenPath(written, CATALOG_SCHEMA, path));
  const version = header.version === undefined ? undefined : parseVersion(header.version);
  if (header.version !== undefined && version === undefined) {
    const message = `The version "${header.version}" is not of the form 1.2.3, and is ignored.`;
    conformer.report("invalid-value", message, writtenPath(written, CATALOG_SCHEMA, ["version"]), {
      severity: "warning",
      fix: "Write three numbers.",
    });
  }
  return { header: { ...header, version }, declarations, listsTools: entries !== undefined, locate };
}

function isTooNew(conformer: Conformer): boolean {
  const { value } = conformer.input;
  const format = isRecord(value) ? value.format_version : undefined;
  if (typeof format !== "number" || format <= FORMAT_VERSION) return false;
  const message = `This file has format ${format}, and this toolreg reads up to ${FORMAT_VERSION}.`;
  conformer.report("unsupported-format", message, ["format_version"], { fix: "Upgrade toolreg." });
  return true;
}

/** Parts a document into its tools and the rest. */
function split(conformer: Conformer): { written: JsonObject; entries?: Entry[] } {
  const root = conformer.input.value;
  if (Array.isArray(root)) return { written: {}, entries: entriesOf(root, [], conformer) };
  if (!isRecord(root) || hasTooMany(root, [], conformer)) return { written: {} };
  if (isBuiltManifest(root)) return splitManifest(root, conformer);

  const toolsKey = findKey(root, "tools", "functiondeclarations", "functions");
  if (toolsKey !== undefined) {
    const { [toolsKey]: tools, ...written } = root;
    return {
      written: withoutStrayTools(written, toolsKey, conformer),
      entries: entriesOf(tools, [toolsKey], conformer),
    };
  }
  // A JSON-RPC reply from an MCP server, or a Bedrock request.
  const envelope = findKey(root, "result", "toolconfig") ?? "";
  const inside = root[envelope];
  if (isRecord(inside) && Array.isArray(inside.tools)) {
    return { written: {}, entries: entriesOf(inside.tools, [envelope, "tools"], conformer) };
  }
  const isWrapped = root.type === "function" || isRecord(root.toolSpec);
  if (isWrapped || isLoneTool(root)) return { written: {}, entries: unwrap(root, [], conformer) };

  const written: JsonObject = {};
  const entries: Entry[] = [];
  for (const [key, value] of Object.entries(root)) {
    const isTool =
      establishedKey(CATALOG_SCHEMA, key) === undefined ? mayBeTool(value) : namesToolLikeSection(key, value);
    if (isTool && !isTemplate(key, value, conformer.input)) entries.push(...keyedEntry(key, value, [key], conformer));
    else setOwn(written, key, value);
  }
  return { written, entries: entries.length > 0 ? entries : undefined };
}

/** A tool may be called `build` or `version`, but `metadata: { description }` describes the catalog. */
function namesToolLikeSection(key: string, value: Json): boolean {
  if (knownKey(CATALOG_SCHEMA, key) === "servers") return !declaresServers(value) && mayBeTool(value);
  if (/^(metadata|\$defs|definitions)$/i.test(key)) return isSurelyTool(value);
  if (looseName(key) === "gate") return mayBeTool(value);
  return looksLikeTool(value) && findKey(value, "description", "docstring", "module") !== undefined;
}

/** A map that is there to be merged into tools. */
function isTemplate(key: string, value: Json, input: CatalogInput): boolean {
  const isComplete = isRecord(value) && findKey(value, "description", "docstring") !== undefined;
  return /^(x-|\.)/.test(key) || (input.spanAt([key])?.anchored === true && !isComplete);
}

/** A tool beside `tools:` is an indentation slip that other loaders drop without a word. */
function withoutStrayTools(written: JsonObject, toolsKey: string, conformer: Conformer): JsonObject {
  for (const [key, value] of Object.entries(written)) {
    const isExpected = knownKey(CATALOG_SCHEMA, key) !== undefined || ABOUT_THE_FILE.test(key);
    if (/^(x-|\.)/.test(key) || conformer.input.spanAt([key])?.anchored) continue;
    if (!(isExpected ? isSurelyTool(value) : looksLikeTool(value))) continue;
    const message = `The tool "${key}" sits beside \`${toolsKey}:\`, not inside it.`;
    const fix = `Indent it under \`${toolsKey}:\`. If it is not a tool, rename it to x-${key}.`;
    conformer.report("misplaced-tool", message, [key], { tool: key, fix });
    delete written[key];
  }
  return written;
}

function isBuiltManifest(root: JsonObject): boolean {
  return root.format_version !== undefined && typeof root.digest === "string" && Array.isArray(root.tools);
}

/** A manifest is a catalog with derived fields added. */
function splitManifest(root: JsonObject, conformer: Conformer) {
  const problem = manifestProblem(root);
  if (problem !== undefined) {
    const message = `This manifest is read as a catalog, because ${problem}.`;
    const fix = "Edit the catalog that it was built from, and build again.";
    conformer.report("edited-manifest", message, ["digest"], { fix });
  }
  const { digest, tools, unread, ...written } = root;
  const entries = entriesOf(tools, ["tools"], conformer).map(
    ({ written: { digest, tokens, ...authored }, ...entry }) => {
      return { ...entry, written: authored };
    },
  );
  return { written, entries };
}
