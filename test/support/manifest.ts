import { sealManifest, sealTool } from "../../src/core/model/digest.js";

/** A manifest for tests of the pure stages. Schemas must already be in normal form. */
export function manifestOf(tools, { version = "1.0.0", ...header } = {}) {
  const defaults = { description: "", input_schema: { type: "object", properties: {} }, dependencies: [] };
  return sealManifest(
    { name: "test", conventions: [], groups: {}, categories: {}, topics: {}, profiles: {}, ...header },
    tools.map((tool) => sealTool({ tool_id: tool.tool_id, ...defaults, ...tool })),
    version,
  );
}
