import { expect, test } from "vitest";
import { project } from "../support/cli.js";
import { corpusJson, corpusPath } from "../support/corpus.js";

function built(input) {
  const folder = project();
  const { status, json } = folder.run(
    "build",
    corpusPath(input),
    "--format",
    "json",
    "--target",
    "mcp",
    "--level",
    "none",
  );
  expect(json.diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  expect(status).toBe(0);
  return { diagnostics: json.diagnostics, tools: folder.readJson("dist-manifests/gpt_tools_manifest.json").tools };
}

const view = (name, description, { properties, required = [], additionalProperties }, hints) => ({
  name,
  description,
  parameters: Object.entries(properties).map(([parameter, schema]) => [parameter, schema.description]),
  required: required.toSorted(),
  additionalProperties,
  hints,
});

test.each([
  ["atlassian", "repos/atlassian", "_list_tools_mcp"],
  ["workspace", "repos/workspace", "on_list_tools"],
])("%s is read as its server lists it", (name, input, hook) => {
  const { tools, diagnostics } = built(input);
  const byName = (a, b) => a.name.localeCompare(b.name);
  const live = corpusJson("repos", name, "live.json").tools;
  expect(
    tools.map((tool) => view(tool.tool_id, tool.description, tool.input_schema, tool.annotations)).sort(byName),
  ).toEqual(live.map((tool) => view(tool.name, tool.description, tool.inputSchema, tool.annotations)).sort(byName));
  // Both servers drop `null` from their parameters' types as they list them.
  expect(diagnostics).toContainEqual(
    expect.objectContaining({ code: "conditional-tool", message: expect.stringContaining(hook) }),
  );
});

test.each(["plain.py", "sub.py"])("FastMCP's own rewriting is followed in %s", (file) => {
  expect(built(`faults/gate/fastmcp/${file}`).tools).toMatchObject([
    { description: "Get an issue.", input_schema: { additionalProperties: false } },
  ]);
});

test("a decorator takes a parameter out of a signature", () => {
  const [{ input_schema }] = built("faults/gate/injecting-decorator/server.py").tools;
  expect(input_schema).toEqual({
    type: "object",
    properties: { query: { type: "string" } },
    required: ["query"],
    additionalProperties: false,
  });
});
