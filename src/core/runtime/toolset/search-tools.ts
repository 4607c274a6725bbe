import {
  approximateTokens,
  cachedByPair,
  formatNumber,
  helpPrefix,
  type JsonObject,
  type Manifest,
  memoize,
  plural,
  type SchemaObject,
} from "../../model/index.js";
import type { Target } from "../../targets/index.js";
import { HELP_TOOLS, type OwnToolDefinition, ownCatalog } from "../help-tools.js";
import type { Scope } from "../scope.js";
import { sectionsOf } from "../sections.js";

/** The part of `find_tools`'s description that says what there is to find. */
const OVERVIEW_TOKENS = 250;

export const CALL_TOOL = "call_tool";
export const CALL_READ_ONLY_TOOL = "call_read_only_tool";

function callTool(description: string, input: SchemaObject, annotations: JsonObject): OwnToolDefinition {
  return { description, properties: { name: { type: "string" }, arguments: input }, required: ["name"], annotations };
}

function searchTools(manifest: Manifest, overview: string, input: SchemaObject): Manifest {
  const prefix = helpPrefix(manifest);
  const { current: _, ...properties } = HELP_TOOLS.find_tools.properties;
  return ownCatalog(manifest, {
    find_tools: {
      description: `Find the tools for a goal, and get their definitions. ${overview}`,
      properties,
      required: ["goal"],
    },
    help: HELP_TOOLS.help,
    [CALL_TOOL]: callTool(`Call a tool that ${prefix}find_tools or ${prefix}help has shown.`, input, {
      readOnlyHint: false,
      destructiveHint: true,
    }),
    [CALL_READ_ONLY_TOOL]: callTool("Call a tool that was shown as read_only. Prefer this where it applies.", input, {
      readOnlyHint: true,
    }),
  });
}

/** The fixed tools of the search mode, as a model gets them. */
export const searchCatalog = cachedByPair((scope: Scope, { dialect: { subset } }: Target) => {
  // An API that cannot say "an object with any keys" gets the arguments as text.
  const input: SchemaObject =
    subset && !subset.keywords.additionalProperties
      ? { type: "string", description: "A JSON object, as the tool's parameters say" }
      : { type: "object", description: "As the tool's parameters say", additionalProperties: true };
  return searchTools(scope.manifest, overviewOf(scope), input);
});

/** The same for checking calls. The inner arguments may also be JSON text, and are checked by their own tool. */
export const lenientSearchCatalog = memoize((manifest: Manifest) => searchTools(manifest, "", {}));

/** The names of all tools if they fit, or else of their categories. A model only searches for what it thinks exists. */
function overviewOf({ manifest, tools }: Scope): string {
  const sections = sectionsOf(manifest, tools);
  const count = `There ${tools.length === 1 ? "is" : "are"} ${plural(tools.length, "tool")}`;
  const names = sections.map(({ id, tools: members }) => {
    const ids = members.map(({ tool_id }) => tool_id).join(", ");
    return sections.length > 1 ? `${id}: ${ids}` : ids;
  });
  if (approximateTokens(names.join("\n")) <= OVERVIEW_TOKENS) return [`${count}.`, ...names].join("\n");
  if (sections.length === 1) return `${count} of ${manifest.name}.`;
  let room = OVERVIEW_TOKENS;
  const labels = sections
    .toSorted((a, b) => b.tools.length - a.tools.length)
    .map(({ id, tools: members }) => `${id} (${formatNumber(members.length)})`)
    .filter((label) => {
      room -= approximateTokens(label) + 1;
      return room >= 0;
    });
  return `${count}: ${labels.join(", ")}${labels.length < sections.length ? " and more" : ""}.`;
}
