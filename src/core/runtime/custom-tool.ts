import type { Code, SchemaObject, Tool, ToolDefinition } from "../model/index.js";
import {
  type Diagnostic,
  diagnostic,
  didYouMean,
  getOwn,
  hasErrors,
  isRecord,
  type JsonObject,
  type Path,
  sealTool,
  setOwn,
  withoutUndefined,
} from "../model/index.js";
import { normaliseSchema, patternProblem, validate, walkSchema } from "../schema/index.js";
import { ALIASES, SCHEMA_NODE, TOOL_FIELDS, withLists } from "./custom-shape.js";
import { sentenceFor } from "./options.js";

type Report = (code: Code, path: Path, message: string, fix?: string) => void;

const BINDING_KEYS = ["module", "class", "function"];
const DEFAULTS: Partial<ToolDefinition> = { core: false, internal: false, enabled: true, stability: "stable" };

/** One tool that was made at run time, in a manifest's form. `key` is its key if it came in a map. */
export function readCustomTool(written: unknown, key: string | undefined): { tool?: Tool; diagnostics: Diagnostic[] } {
  if (!isRecord(written))
    return { diagnostics: [diagnostic("invalid-value", "A tool must be an object.", { tool: key })] };
  const id = key ?? written.tool_id ?? written.id ?? written.name;
  if (typeof id !== "string") {
    return { diagnostics: [diagnostic("missing-id", "A tool has no id.", { fix: "Give it a `tool_id`." })] };
  }
  const diagnostics: Diagnostic[] = [];
  const report: Report = (code, path, message, fix) =>
    void diagnostics.push(diagnostic(code, sentenceFor({ path, message }), { tool: id, fix }));
  if (id.trim() === "" || /[\p{Cc}\p{Cs}\u2028\u2029]/u.test(id)) {
    report("invalid-id", ["tool_id"], "is empty or has a control character", "Use letters, digits and underscores.");
  }

  const fields = canonicalFields(written, id, report);
  for (const { path, message } of validate({ properties: TOOL_FIELDS }, fields)) report("invalid-value", path, message);
  if (hasErrors(diagnostics)) return { diagnostics };

  const declared = fields as Partial<ToolDefinition>;
  const input_schema = checkedSchema(declared.input_schema ?? { properties: {} }, "input_schema", report);
  const output_schema = declared.output_schema && checkedSchema(declared.output_schema, "output_schema", report);
  if (hasErrors(diagnostics)) return { diagnostics };
  if (![input_schema.type ?? "object"].flat().includes("object")) {
    report("non-object-schema", ["input_schema", "type"], 'must be "object", since a call has named arguments');
  } else if (declared.example_call) {
    for (const { path, message } of validate(input_schema, declared.example_call.input)) {
      report("invalid-sample", ["example_call", "input", ...path], message);
    }
  }
  const { type: _, ...keywords } = input_schema;
  const schemas = { input_schema: { type: "object" as const, ...keywords }, output_schema };
  const tool = sealTool(withoutUndefined({ tool_id: id, description: "", dependencies: [], ...declared, ...schemas }));
  return { tool, diagnostics };
}

/** Under the manifest's names, without nulls and defaults. As in a catalog, an unknown key goes into `metadata`. */
function canonicalFields(written: Record<string, unknown>, id: string, report: Report): Record<string, unknown> {
  const fields: Record<string, unknown> = {};
  const extras: Record<"binding" | "metadata", JsonObject> = { binding: {}, metadata: {} };
  for (const [key, value] of Object.entries(written)) {
    // A name beside another id is for people.
    const field = key === "name" && value !== id ? "title" : (getOwn(ALIASES, key) ?? key);
    if (value === null || value === getOwn(DEFAULTS, field) || field === "digest" || field === "tokens") continue;
    if (Object.hasOwn(TOOL_FIELDS, field)) {
      const isConflict = field === "tool_id" ? value !== id : Object.hasOwn(fields, field);
      if (isConflict) report("conflicting-keys", [key], `contradicts the tool's ${field}`, "Keep one of them.");
      fields[field] = value;
    } else if (BINDING_KEYS.includes(key)) setOwn(extras.binding, key, value);
    else {
      // Nobody reads a warning at run time, and a misspelt `internal` would expose the tool.
      const fix = didYouMean(key, [...Object.keys(TOOL_FIELDS), ...Object.keys(ALIASES)]);
      if (fix) report("invalid-value", [key], "is not a field of a tool", fix);
      setOwn(extras.metadata, key, value);
    }
  }
  for (const [field, extra] of Object.entries(extras)) {
    const own = fields[field] ?? {};
    if (Object.keys(extra).length > 0 && isRecord(own)) fields[field] = { ...extra, ...own };
  }
  return withLists(fields);
}

function checkedSchema(authored: SchemaObject, field: string, report: Report): SchemaObject {
  const { schema, problems } = normaliseSchema(authored);
  for (const { code, path, message, fix } of problems) report(code, [field, ...path], `has a fault. ${message}`, fix);
  const isBareMap = Object.entries(schema).some(([key, value]) => isParameter(key, value)) && !schema.properties;
  if (isBareMap) report("invalid-schema", [field], "is a bare map of parameters", "Put them under `properties`.");
  walkSchema(schema, (node, at) => {
    const invalid = (path: Path, message: string) => report("invalid-schema", [field, ...at, ...path], message);
    for (const { path, message } of validate(SCHEMA_NODE, node)) invalid(path, message);
    for (const pattern of [node.pattern, ...Object.keys(node.patternProperties ?? {})]) {
      const problem = typeof pattern === "string" && patternProblem(pattern);
      if (problem) invalid([], `has an invalid pattern: ${problem}`);
    }
  });
  return schema;
}

function isParameter(key: string, value: unknown): boolean {
  const isKeyword = Object.hasOwn(SCHEMA_NODE.properties ?? {}, key) || /^(x-|default$|const$)/.test(key);
  return !isKeyword && isRecord(value) && typeof value.type === "string";
}
