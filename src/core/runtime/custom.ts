import { type CatalogInput, type Linked, link, readCatalogDocument } from "../link/index.js";
import type { Catalog, Group, Json, JsonObject, Manifest, Tool, ToolDefinition } from "../model/index.js";
import {
  type Diagnostic,
  diagnostic,
  HELP_TOOL_NAMES,
  helpPrefix,
  isRecord,
  LIMITS,
  mapValues,
  plural,
  sealManifest,
  setOwn,
  ToolregError,
  tooManyTools,
  toPointer,
} from "../model/index.js";
import { lint } from "../rules/index.js";
import { withoutStaleCounts } from "./entry.js";
import { checkedOptions } from "./options.js";
import type { Scope } from "./scope.js";
import { jsonCopy } from "./trust.js";

/** A tool's fields as a manifest or a catalog spells them. Schemas may be in any dialect that a build reads. */
export interface CustomTool extends Partial<Omit<ToolDefinition, "input_schema" | "output_schema">> {
  input_schema?: object;
  output_schema?: object;
  [field: string]: unknown;
}

export interface Additions {
  tools?: readonly CustomTool[] | Record<string, CustomTool>;
  groups?: readonly (Group & { id: string })[] | Record<string, Group>;
}

/** What `registry.with` throws. It has every fault, for a form to show. */
export class InvalidToolsError extends ToolregError {
  readonly diagnostics: Diagnostic[];

  constructor(diagnostics: Diagnostic[]) {
    const lines = diagnostics.map(({ tool, message, fix }) =>
      [tool && `${tool}:`, message, fix].filter(Boolean).join(" "),
    );
    super([`The tools cannot be added (${plural(lines.length, "error")}):`, ...lines.slice(0, 20)].join("\n  "));
    this.diagnostics = diagnostics;
  }
}

const COLLECTION = { type: ["array" as const, "object" as const] };

/** The scope's manifest with more tools and groups. Its version is marked, as in `1.4.0+9f2c41d0`. */
export function withAdditions(scope: Scope, additions: Additions): Manifest {
  const given = checkedOptions("registry.with", additions, { tools: COLLECTION, groups: COLLECTION });
  const refuse = (problem: string) =>
    new InvalidToolsError([diagnostic("invalid-value", `The input is refused: ${problem}.`)]);
  const found: Diagnostic[] = [];
  const { manifest } = scope;
  const catalog = readAdditions(jsonCopy(given, refuse) as JsonObject, found);
  const linked = link(catalog);
  const earlier = [...found, ...linked.diagnostics];
  const all = [
    ...earlier,
    ...lint(besideVisible(linked, scope), catalog, earlier),
    ...clashes(manifest, linked.manifest),
  ];
  const errors = all.filter(({ severity }) => severity === "error");
  if (errors.length > 0) throw new InvalidToolsError(errors.map(withPathInMessage));

  const groups = { ...manifest.groups, ...linked.manifest.groups };
  const sealed = sealManifest({ ...manifest, groups }, [...manifest.tools, ...linked.manifest.tools], manifest.version);
  if (sealed.digest === manifest.digest) return manifest;
  const mark = sealed.digest.replace("sha256:", "").slice(0, 8);
  return withoutStaleCounts({ ...sealed, version: `${manifest.version.split("+")[0]}+${mark}` }, manifest);
}

function readAdditions({ tools = [], groups = {} }: JsonObject, found: Diagnostic[]): Catalog {
  // A tool that was taken from a manifest has derived fields, which are made anew.
  const authored = (tool: Json) => {
    if (!isRecord(tool)) return tool;
    const { digest, tokens, ...fields } = tool;
    return fields;
  };
  const { header, declarations, locate } = readCatalogDocument({
    value: {
      tools: Array.isArray(tools) ? tools.map(authored) : mapValues(tools as JsonObject, authored),
      groups: Array.isArray(groups) ? groupsById(groups, found) : groups,
    },
    locate: (path) => ({ file: toPointer(path) }),
    spanAt: () => undefined,
    parseText: parseJson,
    report: (one) => found.push(one),
    strict: true,
  });
  return { header: { ...header, name: "additions" }, own: declarations, imported: [], locate };
}

const parseJson: CatalogInput["parseText"] = (text) => {
  try {
    return { value: JSON.parse(text) };
  } catch {
    return { problem: "It is not JSON, and the runtime reads no YAML." };
  }
};

function groupsById(list: Json[], found: Diagnostic[]): JsonObject {
  const groups: JsonObject = {};
  for (const written of list) {
    const { id, ...group } = isRecord(written) ? written : ({} as JsonObject);
    if (typeof id !== "string" || id === "")
      found.push(diagnostic("invalid-value", "A group must be an object with an id."));
    else if (Object.hasOwn(groups, id)) found.push(takenGroup(id));
    else setOwn(groups, id, group);
  }
  return groups;
}

const takenGroup = (id: string) => diagnostic("duplicate-key", `The group id ${JSON.stringify(id)} is taken.`);

/**
 * Adds the ids that a new tool may depend on, with nothing else to check. A dependency comes along with its tool, so
 * one on a hidden tool would bring that into view, and counts as unknown.
 */
function besideVisible(linked: Linked, scope: Scope): Linked {
  const bare = { description: "", input_schema: {}, dependencies: [], digest: "" };
  const visible = scope.tools.map(({ tool_id }): Tool => ({ tool_id, ...bare }));
  return { ...linked, manifest: { ...linked.manifest, tools: [...visible, ...linked.manifest.tools] } };
}

function clashes(manifest: Manifest, { tools, groups }: Manifest): Diagnostic[] {
  const count = manifest.tools.length + tools.length;
  if (count > LIMITS.tools) return [tooManyTools(count)];
  const own = HELP_TOOL_NAMES.map((name) => helpPrefix(manifest) + name);
  const taken = new Set([...own, ...manifest.tools.map((tool) => tool.tool_id)]);
  return [
    ...Object.keys(groups)
      .filter((id) => Object.hasOwn(manifest.groups, id))
      .map(takenGroup),
    ...tools.flatMap(({ tool_id: tool }) =>
      taken.has(tool) ? diagnostic("duplicate-tool", "This id is taken.", { tool, fix: "Choose another." }) : [],
    ),
  ];
}

/** There is no file, so `locate` has put a JSON Pointer into the additions in its place. */
function withPathInMessage({ file, related, ...found }: Diagnostic): Diagnostic {
  return file ? { ...found, message: `At ${file}: ${found.message}` } : found;
}
