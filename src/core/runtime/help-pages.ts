import { compressTools, summaryOf } from "../compress/index.js";
import type { SchemaObject } from "../model/index.js";
import {
  getOwn,
  groupOf,
  isRecord,
  type Json,
  type JsonObject,
  type Stability,
  type Tool,
  withoutUndefined,
} from "../model/index.js";
import { sampleValue } from "../schema/index.js";
import { entryOf, type ToolEntry } from "./entry.js";
import type { Scope } from "./scope.js";
import { CUSTOM_TOOLS, sectionsOf } from "./sections.js";

/** A longer list would fill the context that help is there to spare. The rest are counted in `more`. */
const MAX_LISTED = 1000;

export interface IndexPage {
  kind: "index";
  name: string;
  version: string;
  categories: { topic: string; name?: string; tools: string[]; more?: number }[];
  groups?: string[];
  topics?: { topic: string; summary?: string }[];
}

export interface ToolPage {
  kind: "tool";
  tool_id: string;
  title?: string;
  description: string;
  usage?: string;
  limitations?: string;
  stability?: Stability;
  category?: string;
  group?: string;
  parameters: SchemaObject;
  /** Descriptions that several parameters share. */
  notes?: string;
  /** The one in the catalog, or else one that is made from the schema. */
  sample_call?: JsonObject;
  returns?: { type?: string; schema?: SchemaObject; example?: Json };
  annotations?: JsonObject;
  dependencies?: string[];
  related?: string[];
  /** The catalog's topics that mention this tool as related. */
  topics?: string[];
}

export interface ListPage {
  kind: "category" | "group";
  topic: string;
  name?: string;
  description?: string;
  /** The group's active prompt. */
  instructions?: string;
  tools: ToolEntry[];
  more?: number;
}

export interface TopicPage {
  kind: "topic";
  topic: string;
  summary?: string;
  content: string;
  related?: string[];
}

const unlessEmpty = <T>(list: T[]) => (list.length > 0 ? list : undefined);
const beyond = (list: readonly unknown[], most: number) => (list.length > most ? list.length - most : undefined);

/** `address` gives the text that leads to a page. */
export type Address = (kind: "tool" | "category" | "group" | "topic", id: string) => string;

export function indexPage({ manifest, tools, topics: pages }: Scope, groups: string[], address: Address): IndexPage {
  const sections = sectionsOf(manifest, tools);
  const most = tools.length <= MAX_LISTED ? MAX_LISTED : Math.floor(MAX_LISTED / sections.length);
  const topics = [...pages].map(([id, { summary }]) => withoutUndefined({ topic: address("topic", id), summary }));
  return withoutUndefined({
    kind: "index",
    name: manifest.name,
    version: manifest.version,
    categories: sections.map(({ kind, id, name, tools: members }) => {
      const ids = members.slice(0, most).map((tool) => tool.tool_id);
      return withoutUndefined({ topic: address(kind, id), name, tools: ids, more: beyond(members, most) });
    }),
    groups: unlessEmpty(groups.filter((id) => id !== CUSTOM_TOOLS).map((id) => address("group", id))),
    topics: unlessEmpty(topics),
  });
}

export function toolPage(scope: Scope, tool: Tool, address: Address): ToolPage {
  const { manifest } = scope;
  const { tool_id, title, usage, limitations, stability, category, annotations, example_call } = scope.maskedTool(tool);
  const { tools, instructions } = compressTools(manifest, [tool], "lossless");
  const sample = example_call?.input ?? sampleValue(tool.input_schema);
  const returns = { type: tool.output_type, schema: tool.output_schema, example: example_call?.expected_output };
  const topics = [...scope.topics].filter(([, { related }]) => related?.includes(tool_id));
  return withoutUndefined({
    kind: "tool",
    tool_id,
    title,
    description: tool.description || summaryOf(manifest, tool),
    usage,
    limitations,
    stability,
    category,
    group: groupOf(manifest, tool),
    parameters: tools[0]?.input_schema ?? tool.input_schema,
    notes: instructions || undefined,
    sample_call: isRecord(sample) ? sample : undefined,
    returns: Object.values(returns).some((part) => part !== undefined) ? withoutUndefined(returns) : undefined,
    annotations,
    dependencies: unlessEmpty(scope.dependenciesOf(tool)),
    related: scope.pagesAmong(tool.related),
    topics: unlessEmpty(topics.map(([id]) => address("topic", id))),
  });
}

export function listPage(scope: Scope, kind: ListPage["kind"], id: string, tools: readonly Tool[]): ListPage {
  const { manifest, maskedManifest } = scope;
  const group = kind === "group" ? getOwn(maskedManifest.groups, id) : undefined;
  const { name, description } = (kind === "group" ? group : getOwn(maskedManifest.categories, id)) ?? {};
  return withoutUndefined({
    kind,
    topic: id,
    name,
    description,
    instructions: group?.system_prompt_active,
    tools: tools.slice(0, MAX_LISTED).map((tool) => entryOf(manifest, tool)),
    more: beyond(tools, MAX_LISTED),
  });
}

export function topicPage(scope: Scope, id: string): TopicPage {
  const { summary, content = "", related } = scope.topics.get(id) ?? {};
  return withoutUndefined({ kind: "topic", topic: id, summary, content, related: scope.pagesAmong(related) });
}
