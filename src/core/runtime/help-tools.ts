import type { HELP_TOOL_NAMES, JsonObject, Manifest, SchemaObject } from "../model/index.js";
import { helpPrefix, memoize, sealManifest, sealTool } from "../model/index.js";
import type { Target } from "../targets/index.js";
import { type Bundle, makeBundle } from "../targets/index.js";

/** In characters. Far above what a person writes, and low enough that ranking stays quick. */
export const MAX_GOAL_LENGTH = 4000;

export const MAX_FOUND_TOOLS = 50;

/** The shortest reply that lists anything needs about this many tokens. */
const MIN_BUDGET = 50;

const text = (description: string): SchemaObject => ({ type: "string", description });
const texts = (description?: string): SchemaObject => ({
  type: "array",
  items: { type: "string" },
  ...(description && { description }),
});

const FILTER: Record<string, SchemaObject> = {
  profile: { type: "string" },
  tools: texts("Names or globs"),
  groups: texts(),
  categories: texts(),
  tags: texts(),
  exclude: texts("Names or globs"),
  context: { type: "object", description: 'Such as {"project":"a","gate":3}', additionalProperties: true },
  metadata: { type: "object", additionalProperties: true },
  read_only: { type: "boolean" },
};

export interface OwnToolDefinition {
  description: string;
  properties: Record<string, SchemaObject>;
  required?: string[];
  /** By default, those of a tool that only reads the catalog. */
  annotations?: JsonObject;
}

export const HELP_TOOLS = {
  help: {
    description: "Read a tool's parameters and a sample call before you use it, or browse the tools.",
    properties: {
      topic: text("A tool, category, group or topic, or a few words. Omit it for the index."),
    },
  },
  fetchToolManifest: {
    description: "List the active tools with summaries, or only what changed since lastVersion.",
    properties: {
      ...FILTER,
      maxTokens: { type: "integer", minimum: MIN_BUDGET, description: "Size of the reply; 1000 by default" },
      lastVersion: text("The version or digest that you last fetched with this filter"),
    },
  },
  tool_diff_summary: {
    description: "Summarise how the tools changed between two versions.",
    properties: { from: text("A version or digest"), to: text("By default the current version") },
    required: ["from"],
  },
  find_tools: {
    description: "Find the best tools for a goal. Give current to get only further ones.",
    properties: {
      goal: { type: "string", minLength: 1, description: "What you need to do, in plain words" },
      current: texts("Tools that you already have"),
      maxTools: { type: "integer", minimum: 1, maximum: MAX_FOUND_TOOLS },
    },
    required: ["goal"],
  },
} satisfies Record<(typeof HELP_TOOL_NAMES)[number], OwnToolDefinition>;

export type HelpToolName = keyof typeof HELP_TOOLS;

/**
 * The runtime's tools as a catalog of their own, so that each target adapts and checks them as it does any other. It has no
 * conventions, because the prompt beside it says them.
 */
export function ownCatalog(manifest: Manifest, definitions: Record<string, OwnToolDefinition>): Manifest {
  const tools = Object.entries(definitions).map(([name, { description, annotations, ...parameters }]) =>
    sealTool({
      tool_id: helpPrefix(manifest) + name,
      description,
      input_schema: { type: "object", ...parameters, additionalProperties: false },
      dependencies: [],
      annotations: annotations ?? { readOnlyHint: true, openWorldHint: false },
    }),
  );
  const header = { name: manifest.name, conventions: [], groups: {}, categories: {}, topics: {}, profiles: {} };
  return { ...sealManifest(header, tools, manifest.version), digest: manifest.digest };
}

export const helpCatalog = memoize((manifest: Manifest) => ownCatalog(manifest, HELP_TOOLS));

/** The content of `bundles/<target>.help.json`. */
export function helpBundle(manifest: Manifest, target: string, available?: readonly Target[]): Bundle {
  const catalog = helpCatalog(manifest);
  return makeBundle(catalog, catalog.tools, { target, level: "none", available }).bundle;
}
