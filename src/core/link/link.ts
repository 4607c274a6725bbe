import type { Catalog, CatalogHeader, Manifest, ManifestHeader, SchemaObject } from "../model/index.js";
import {
  compareText,
  type Diagnostic,
  diagnostic,
  FIRST_VERSION,
  LIMITS,
  mapValues,
  type Path,
  type Place,
  rationedClosest,
  sealManifest,
  tooManyTools,
  withoutUndefined,
} from "../model/index.js";
import { withoutFaultyOperations } from "./faulty.js";
import { mergeDeclarations } from "./merge.js";
import { withModelGoals } from "./model-goals.js";
import { repairSchema } from "./repair.js";
import { locateField, type SchemaField, SchemaLinker } from "./schemas.js";
import { SharedCopies } from "./shared-copies.js";
import { linkTool } from "./tool.js";

export interface Linked {
  /** Its version is the catalog's. With errors among the diagnostics, it is only fit for further checks. */
  manifest: Manifest;
  diagnostics: Diagnostic[];
  /** Input schemas as they were written, which savings are counted against. */
  authoredSchemas: Map<string, SchemaObject>;
  /** By tool, those of its goals that only a model wrote. */
  modelGoals: Map<string, string[]>;
  /** Where a tool, or a path into its linked form, was written. */
  locate(toolId: string, path?: Path): Place;
  /** A tool's schema with its keys in the author's order, which some stored waivers depend on. */
  unsortedSchema(toolId: string, field: SchemaField): SchemaObject | undefined;
}

/** Turns declarations into a manifest. */
export function link(catalog: Catalog, onProgress?: (status: string) => void): Linked {
  const diagnostics: Diagnostic[] = [];
  let merged = withModelGoals(mergeDeclarations(catalog, diagnostics), catalog.modelGoals ?? [], diagnostics);
  if (merged.length > LIMITS.tools) {
    diagnostics.push(tooManyTools(merged.length, merged[LIMITS.tools]?.locate([])));
    merged = [];
  }

  const sharedDefs = repairSharedDefs(catalog, diagnostics);
  const schemas = new SchemaLinker(sharedDefs);
  const suggest = rationedClosest();
  const importedIds = new Set(catalog.imported.map(({ id }) => id));
  const importedLike = (id: string) => (importedIds.has(id) ? undefined : suggest(id, importedIds));
  const authoredSchemas = new Map<string, SchemaObject>();
  const copies = new SharedCopies(merged.length);
  const linked = [];
  for (const declaration of merged) {
    onProgress?.("Checking schemas");
    const { faults = [] } = declaration.source ?? declaration;
    const found = faults.map((fault): Diagnostic => ({ ...fault, tool: declaration.id }));
    const tool = linkTool(declaration, { schemas, importedLike }, found);
    linked.push({ declaration, tool, found });
    if (sharedDefs) copies.add(declaration.fields, tool);
    if (!copies.isOverLimit) continue;
    diagnostics.push(copies.refusal(catalog.locate(["$defs"])));
    linked.length = 0;
    break;
  }
  const tools = withoutFaultyOperations(linked, diagnostics).map(({ declaration, tool }) => {
    const authored = declaration.fields.input_schema;
    // What a schema takes from the catalog's definitions is part of what its author would have had to send.
    // A fixed argument is not, and its removal is no saving by compression.
    const isWhole = authored && !tool.binding?.fixed_arguments && !(sharedDefs && tool.input_schema.$defs);
    authoredSchemas.set(tool.tool_id, isWhole ? schemas.firstLike(authored) : tool.input_schema);
    return tool;
  });

  const declarations = new Map(merged.map((declaration) => [declaration.id, declaration]));
  const locate = (toolId: string, path: Path = []) => {
    const declaration = declarations.get(toolId);
    return declaration ? locateField(declaration, path) : {};
  };
  const unsortedSchema: Linked["unsortedSchema"] = (toolId, field) => {
    const authored = declarations.get(toolId)?.fields[field];
    // A linker of its own, so that the first one's table is not kept alive.
    return authored && new SchemaLinker(sharedDefs).unsorted(authored);
  };
  const manifest = sealManifest(headerOf(catalog.header), tools, catalog.header.version ?? FIRST_VERSION);
  const modelGoals = new Map(merged.map(({ id, modelGoals: goals = [] }) => [id, goals]));
  return { manifest, diagnostics, authoredSchemas, modelGoals, locate, unsortedSchema };
}

function repairSharedDefs({ header: { $defs }, locate }: Catalog, found: Diagnostic[]) {
  if ($defs === undefined) return undefined;
  const { schema, problems } = repairSchema({ $defs } as SchemaObject);
  for (const { code, message, path, fix } of problems) found.push(diagnostic(code, message, { ...locate(path), fix }));
  return schema.$defs;
}

function headerOf(header: CatalogHeader & { name: string }): ManifestHeader {
  const prefix = header.build?.help_tools?.prefix;
  const build = withoutUndefined({
    help_tools: prefix ? { prefix } : undefined,
    defer_loading: header.build?.defer_loading || undefined,
    input_examples: header.build?.input_examples || undefined,
  });
  return {
    name: header.name,
    preamble: header.preamble || undefined,
    invocation_guide: header.invocation_guide || undefined,
    conventions: header.conventions ?? [],
    groups: inOrder(header.groups),
    categories: inOrder(header.categories),
    topics: inOrder(header.topics),
    profiles: inOrder(header.profiles),
    build: Object.keys(build).length > 0 ? build : undefined,
  };
}

/** The digest does not see the order of keys, so nothing else may. */
function inOrder<T extends object>(section: Record<string, T> = {}): Record<string, T> {
  const sorted = <U extends object>(record: U) =>
    Object.fromEntries(Object.entries(record).sort(([a], [b]) => compareText(a, b))) as U;
  return mapValues(sorted(section), sorted);
}
