import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { project } from "../support/cli.js";
import { corpusFiles, corpusPath } from "../support/corpus.js";

function build(file) {
  const folder = project();
  const { json } = folder.run("build", corpusPath(file), "--format", "json");
  const errors = json.diagnostics.filter(({ severity }) => severity === "error");
  return { ...folder, ...json, errors };
}

const BROKEN = /misindented|duplicate-keys|many-servers/;
const SOUND = [
  ...["catalogs", "mcp"].flatMap((folder) => corpusFiles(folder).map((file) => `${folder}/${file}`)),
  ...["bfcl", "toole"].map((set) => `selection/${set}/tools.json`),
  "selection/plain/with-goals.yaml",
].filter((file) => !BROKEN.test(file));

test.each(SOUND)("%s builds, and a second build would change nothing", (file) => {
  const { errors, tools, run } = build(file);
  expect(errors).toEqual([]);
  expect(tools).toBeGreaterThan(0);
  expect(run("build", corpusPath(file), "--check").status).toBe(0);
});

test("policygpt.final has 44 tools, one of which requires what it does not declare", () => {
  const { tools, diagnostics } = build("catalogs/policygpt.final.yaml");
  expect(tools).toBe(44);
  expect(diagnostics.filter(({ code }) => code === "undeclared-required")).toMatchObject([
    { severity: "warning", tool: "submitFeedback", message: expect.stringContaining('"artifact"') },
  ]);
});

test("no shorthand parameter is lost", () => {
  const file = "catalogs/policygpt.shorthand.yaml";
  const written = parse(readFileSync(corpusPath(file), "utf8"));
  const { tools } = build(file).readJson("dist-manifests/gpt_tools_manifest.json");
  expect(tools).toHaveLength(18);
  for (const { tool_id, input_schema } of tools) {
    expect(input_schema.properties).toEqual((written.tools ?? written)[tool_id].schema);
  }
});

test("the tools beside `tools:` are named", () => {
  const { errors } = build("catalogs/policygpt.misindented.yaml");
  expect(errors.map(({ code, tool }) => `${code} ${tool}`)).toEqual(
    ["fetchFromDrive", "confirmProjectProfile", "ingestInput"].map((id) => `misplaced-tool ${id}`),
  );
});

test("a duplicate key fails at its line", () => {
  expect(build("catalogs/policygpt.duplicate-keys.yaml").errors[0]).toMatchObject({ code: "duplicate-key", line: 126 });
});

test("the name collisions of many servers are reported", () => {
  const { errors } = build("mcp/many-servers.json");
  expect(new Set(errors.map(({ code, related }) => `${code} ${related.length}`))).toEqual(
    new Set(["duplicate-tool 1"]),
  );
});

test("the condensed prompt of 49 tools is under 2 KB", () => {
  const { tools, read } = build("catalogs/comfyui.json");
  expect(tools).toBe(49);
  expect(Buffer.byteLength(read("dist-manifests/prompts/condensed.md"))).toBeLessThan(2000);
});

test("lint is quiet enough to be read on GitHub's tools", () => {
  const { diagnostics } = project().run("validate", corpusPath("mcp/github.json"), "--format", "json").json;
  expect(diagnostics.length).toBeLessThan(10);
});
