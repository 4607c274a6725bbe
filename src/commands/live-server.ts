import { groupBy, isRecord, type Json, sealManifest, sealTool, withoutUndefined } from "../core/model/index.js";
import type { McpServer } from "../host/mcp/index.js";
import { DEFAULT_TIMEOUT_SECONDS, type LiveOptions, openText, type Project } from "../pipeline/index.js";
import type { Side } from "./diff-sides.js";

/** What a server that is named on the command line lists, as a tool list with its instructions as the preamble. */
export async function listOf(server: McpServer, cwd: string, options: LiveOptions) {
  const { signal, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS } = options;
  const { givenAddress, takeSnapshot } = await import("../host/mcp/index.js");
  const { list, isRedacted } = await takeSnapshot(givenAddress(server, cwd), { timeoutSeconds, signal });
  return { list: withoutUndefined({ name: list.name, preamble: list.instructions, tools: list.tools }), isRedacted };
}

/**
 * A running server as the new side of a comparison. What a server cannot list, such as a tool's category or the
 * catalog's name, is taken from the old side, so that it does not show as removed.
 */
export async function serverSide(server: McpServer, { manifest: old }: Side, project: Project): Promise<Side> {
  const { list } = await listOf(server, project.cwd, project.context);
  const known = groupBy(old?.tools ?? [], (tool) => tool.binding?.name ?? tool.tool_id);
  // The linker hides the arguments that the old side fixes on this side too.
  const withFixed = (tool: Json) =>
    isRecord(tool) ? { ...tool, fixed_arguments: known.get(String(tool.name))?.[0]?.binding?.fixed_arguments } : tool;
  const text = JSON.stringify({ ...list, tools: list.tools.map(withFixed) }, null, 2);
  const compilation = await project.compile(openText(text, "server", project.cwd), {
    lint: false,
  });
  // Like a manifest, a server has no waivers of its own.
  const side = {
    ...compilation,
    isManifest: true,
    label: "the server",
    file: "server",
    isNameless: false,
    isList: true,
    locate: () => ({}),
  };
  if (!old || !side.manifest) return side;
  const tools = side.manifest.tools.map((tool) => {
    const [earlier] = known.get(tool.tool_id) ?? [];
    const { title, description, input_schema, output_schema, annotations } = tool;
    const listed = { title, description, input_schema, output_schema, annotations, tokens: undefined };
    return earlier ? sealTool(withoutUndefined({ ...earlier, ...listed })) : tool;
  });
  return {
    ...side,
    manifest: sealManifest({ ...old, preamble: old.preamble && side.manifest.preamble }, tools, old.version),
  };
}
