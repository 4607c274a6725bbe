import { expect, test } from "vitest";
import { Registry } from "../../src/core/index.js";
import { loadCounter } from "../../src/host/tokenizer/count.js";
import { load } from "../../src/index.js";
import { corpusFiles, corpusJson, corpusPath } from "../support/corpus.js";

const count = await loadCounter();
const tokensOf = (value) => count(JSON.stringify(value));
const manifestOf = async (file) => (await load(corpusPath("mcp", file))).manifest;

test("on demand, GitHub's tools cost at least 85% less, even with its two longest pages", async () => {
  const { tools } = await manifestOf("github.json");
  const registry = Registry.from(await manifestOf("github.json"));
  const all = tools.map(({ tool_id: name, description, input_schema }) => ({ name, description, input_schema }));
  const [longest, second] = registry.toolIds.map((id) => tokensOf(registry.help(id))).sort((a, b) => b - a);
  const start = count(registry.prompt({ mode: "condensed" })) + tokensOf(registry.helpTools({ target: "anthropic" }));
  expect(start + longest + second).toBeLessThan(0.15 * tokensOf(all));
});

// many-servers.json has name collisions, so it does not build.
test.each(corpusFiles("mcp").filter((file) => file !== "many-servers.json"))("%s", async (file) => {
  const registry = Registry.from(await manifestOf(file));
  for (const maxTokens of [100, 300, 1000, 4000]) {
    expect(tokensOf(registry.fetchManifest({ maxTokens }))).toBeLessThanOrEqual(maxTokens);
  }
  for (const name of registry.toolIds) {
    const { tool_id, sample_call } = registry.help(name);
    expect(tool_id).toBe(name);
    expect(registry.resolveCall({ target: "mcp", name, arguments: sample_call }), name).toMatchObject({ ok: true });
  }
});

test.each(["github.json", "notion.json", "keboola.json"])(
  "%s is the same when it is added at run time",
  async (file) => {
    const listed = corpusJson("mcp", file);
    const empty = Registry.from(await manifestOf("git.json"), { filter: { exclude: "git_*" } });
    const added = empty.with({ tools: listed.tools ?? listed });
    const schemas = ({ tools }) => tools.map((tool) => [tool.tool_id, tool.input_schema]);
    expect(schemas(added.manifest())).toEqual(schemas(Registry.from(await manifestOf(file)).manifest()));
  },
);
