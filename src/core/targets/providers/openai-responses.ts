import { listWords } from "../../model/index.js";
import type { Definition } from "../billing/index.js";
import type { TextFormat } from "../free-text.js";
import { type AdaptedTool, defineTarget, type Named, type ObjectSchema } from "../target.js";
import { openaiChat } from "./openai-chat.js";

type Deferrable = Named & { defer_loading?: boolean };
type FunctionTool = Deferrable & {
  type: "function";
  parameters: ObjectSchema;
  strict: boolean;
  output_schema?: Record<string, unknown>;
};
type CustomTool = Deferrable & { type: "custom"; format: TextFormat };
type Namespace = { type: "namespace"; name: string; description: string; tools: Entry[] };
type Entry = FunctionTool | CustomTool;

/** The namespaces of OpenAI's own tools. */
const RESERVED = `api_tool browser computer container file_search functions image_gen multi_tool_use python
  python_user_visible submodel_delegator terminal tool_search web`.split(/\s+/);
const MOST_TOOLS_NAMED = 10;

export const openaiResponses = defineTarget({
  name: "openai-responses",
  description: "OpenAI Responses: `tools`",
  dialect: openaiChat.dialect,
  searchTool: { type: "tool_search" },
  takesOutputSchema: () => true,
  takesFreeText: true,
  entry({ name, description, schema, outputSchema, strict, deferred, textFormat }): Entry {
    const defer_loading = deferred || undefined;
    if (textFormat) return { type: "custom", name, description, format: textFormat, defer_loading };
    // `strict` is always written: left out, the server makes what it can strict, and optional parameters required.
    return {
      type: "function",
      name,
      description,
      parameters: schema,
      strict,
      output_schema: outputSchema,
      defer_loading,
    };
  },
  // The public type names only functions, so that a program which reads `tool.parameters` need not narrow it first.
  wrap: (entries, tools) => inNamespaces(entries, tools) as FunctionTool[],
  billing: { provider: "openai", api: "responses", shown },
});

/** The deferred tools of a group share a namespace, of which the model sees only the name and description at first. */
function inNamespaces(entries: Entry[], tools: readonly AdaptedTool[]): (Entry | Namespace)[] {
  const taken = new Set([...RESERVED, ...tools.flatMap(({ name, group }) => [name, group?.name])]);
  const isInUse = (name: string) => RESERVED.includes(name) || tools.some((tool) => tool.name === name);
  const namespaces = new Map<string, Namespace>();
  const items = entries.flatMap((entry, index): Entry | Namespace | [] => {
    const group = tools[index]?.group;
    if (group === undefined) return entry;
    if (namespaces.get(group.name)?.tools.push(entry)) return [];
    let name = group.name;
    if (isInUse(name)) for (let n = 1; taken.has(name); n++) name = `${group.name.slice(0, 54)}_tools${n > 1 ? n : ""}`;
    taken.add(name);
    const namespace: Namespace = { type: "namespace", name, description: group.description ?? "", tools: [entry] };
    namespaces.set(group.name, namespace);
    return namespace;
  });
  for (const namespace of namespaces.values()) {
    const names = namespace.tools.map(({ name }) => name);
    namespace.description ||= `Holds ${listWords(names, MOST_TOOLS_NAMED)}.`;
  }
  return items;
}

/** Of a deferred function or a namespace, the model is shown the name and description. The search tool has no name. */
function shown(item: Entry | Namespace): Definition[] {
  const { name, description } = item;
  if (name === undefined) return [];
  return [{ name, description, schema: item.type === "function" && !item.defer_loading ? item.parameters : {} }];
}
