import { expect, test } from "vitest";
import { makeBundle, resolveCall, TARGETS } from "../../src/core/targets/index.js";
import { brokenRules } from "./rules.js";
import { adapted, bundleOf, object, wireTools } from "./wire.js";

const named = (...ids) => ids.map((tool_id) => ({ tool_id }));
const LONG = "inventory_".repeat(7);
const AWKWARD = ["a.b", "a_b", "a b", "a/b", "3d", "查询", "搜索", "café", `${LONG}on`, `${LONG}off`, "__proto__"];

test("a dot is replaced only where it is refused, and the bundle says so", () => {
  const { bundle, tools, codes } = bundleOf("openai-responses", named("files.read"));
  expect([tools[0].name, codes]).toEqual(["files_read", ["renamed-for-target"]]);
  expect(bundle.renamed).toEqual({ files_read: { tool_id: "files.read" } });
  expect(bundleOf("mcp", named("files.read")).bundle).not.toHaveProperty("renamed");
});

test.each(TARGETS)("%s gets legal, distinct names that resolve back", (target) => {
  const { manifest, bundle, tools } = bundleOf(target, named(...AWKWARD));
  expect(brokenRules(bundle)).toEqual([]);
  const resolved = tools.map(({ name }) => resolveCall(manifest, manifest.tools, { target, name }).tool_id);
  expect(resolved).toEqual(manifest.tools.map(({ tool_id }) => tool_id));
  expect(tools.map(({ name }) => name)).toContain("a_b");
});

test("a tool has the same name in every subset, and beside unrelated tools", () => {
  const { manifest, tools } = bundleOf("anthropic", named(...AWKWARD));
  const alone = (tool) => wireTools(makeBundle(manifest, [tool], { target: "anthropic", level: "none" }).bundle)[0];
  expect(manifest.tools.map((tool) => alone(tool).name)).toEqual(tools.map(({ name }) => name));
  expect(tools.map(({ name }) => name)).toContain(bundleOf("anthropic", named(`${LONG}on`)).tools[0].name);
});

test("a name that a hash hides is given in the description", () => {
  expect(bundleOf("anthropic", named("查询")).tools[0].description).toBe('Stands for "查询".');
});

test("illegal keys are renamed without collision, in `required` too", () => {
  const text = { type: "string" };
  const input = object({ "page[size]": text, page_size_: text, $skip: text }, { required: ["page[size]"] });
  const { schema, bundle, codes } = adapted("anthropic", input);
  const [hashed, ...others] = Object.keys(schema.properties);
  expect(hashed).toMatch(/^page_size_[0-9a-f]{6}$/);
  expect([others, schema.required, codes]).toEqual([["page_size_", "_skip"], [hashed], ["renamed-for-target"]]);
  expect(bundle.renamed.act.parameters).toEqual({ [hashed]: "page[size]", _skip: "$skip" });
  expect(adapted("openai-chat", input).schema).toEqual(input);
});

test("nested keys are renamed only for gemini-openapi", () => {
  const input = object({ headers: object({ "x y": { type: "string" } }) });
  const nestedKeys = (target) => Object.keys(adapted(target, input).schema.properties.headers.properties);
  expect([nestedKeys("anthropic"), nestedKeys("gemini-openapi")]).toEqual([["x y"], ["x_y"]]);
});
