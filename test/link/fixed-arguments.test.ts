import fc from "fast-check";
import { expect, test } from "vitest";
import { Registry } from "../../src/core/index.js";
import { withValues } from "../../src/core/link/fixed-arguments.js";
import { accepts } from "../../src/core/schema/index.js";
import { compileValue } from "../../src/pipeline/index.js";
import { project } from "../support/cli.js";
import { filesIn } from "../support/folder.js";

const text = { type: "string" };
const schema = {
  type: "object",
  properties: { repo_path: text, ref: text },
  required: ["repo_path"],
  additionalProperties: false,
};
const status = { description: "Show the status.", schema };
const compiled = (fields) => compileValue({ tools: { status: { ...status, ...fields } } });

test("a model never sees a fixed argument, and never decides it", () => {
  const folder = project({
    "git.json": { tools: [{ name: "status", ...status, sample_call: { repo_path: "/x", ref: "main" } }] },
    "tool_catalog.yaml": { sources: ["git.json"], tools: { status: { fixed_arguments: { repo_path: "/srv/app" } } } },
  });
  expect(folder.run("build", "--level", "none,lean").status).toBe(0);
  const shown = filesIn(folder.path("dist-manifests")).filter((file) => /^(bundles|prompts)\//.test(file));
  expect(shown.length).toBeGreaterThan(3);
  const registry = Registry.from(folder.readJson("dist-manifests/gpt_tools_manifest.json"));
  const replies = JSON.stringify([registry.help("status"), registry.fetchManifest(), registry.prompt()]);
  for (const content of [replies, ...shown.map((file) => folder.read(`dist-manifests/${file}`))]) {
    expect(content).not.toMatch(/repo_path|srv/);
  }
  for (const sent of [{}, { repo_path: "/etc" }, { repoPath: 5 }]) {
    const call = registry.resolveCall({ target: "mcp", name: "status", arguments: { ref: "a", ...sent } });
    expect(call.arguments).toEqual({ ref: "a", repo_path: "/srv/app" });
  }
});

test("a manifest with fixed arguments reads back as the same tool", async () => {
  const [tool] = (await compiled({ fixed_arguments: { repo_path: "/a" } })).manifest.tools;
  const { digest, tokens, ...authored } = tool;
  expect((await compileValue([authored])).manifest.tools).toEqual([tool]);
});

test.each([
  [{ repo_pth: "/a" }, 'Did you mean "repo_path"?'],
  [{ repo_path: "/a", other: 1 }, 'no parameter "other"'],
  [{ repo_path: 5 }, '"repo_path" must be a string'],
])("%j is an error", async (fixed_arguments, words) => {
  const { ok, diagnostics } = await compiled({ fixed_arguments });
  expect(ok).toBe(false);
  expect(diagnostics.map(({ message, fix }) => `${message} ${fix}`).join()).toContain(words);
});

test.each([3, ["ref"], { count: 2 }])("%j under that key is still metadata", async (value) => {
  const { manifest } = await compiled({ fixed_arguments: value });
  expect(manifest.digest).toBe((await compiled({ metadata: { fixed_arguments: value } })).manifest.digest);
});

test("the remaining schema takes a call exactly when the whole one takes it with the fixed values", () => {
  const key = fc.constantFrom("fixed", "a", "b");
  const keys = fc.uniqueArray(key, { minLength: 1 });
  const leaf = fc.constantFrom(text, { const: "x" }, { const: "y" }, false, { $ref: "#" }, { $ref: "#/$defs/Base" });
  const { node } = fc.letrec((tie) => {
    const some = fc.array(tie("node"), { minLength: 1, maxLength: 2 });
    const plain = fc.oneof(
      fc.record(
        { properties: fc.dictionary(key, leaf), required: keys, additionalProperties: leaf },
        { requiredKeys: [] },
      ),
      fc.record({ dependentRequired: fc.dictionary(key, keys) }),
      fc.constantFrom({ minProperties: 2 }, { maxProperties: 1 }, { $ref: "#/$defs/Base" }),
    );
    const combined = fc.oneof(
      fc.dictionary(fc.constantFrom("allOf", "anyOf", "oneOf"), some, { maxKeys: 1 }),
      fc.record({ if: tie("node"), then: tie("node"), else: tie("node") }),
      fc.record({ not: tie("node") }),
      fc.record({ dependentSchemas: fc.dictionary(key, tie("node")) }),
    );
    return {
      node: fc.oneof(
        { maxDepth: 2 },
        plain,
        fc.tuple(plain, combined).map(([a, b]) => ({ ...a, ...b })),
      ),
    };
  });
  const $defs = { Base: { properties: { fixed: text, a: text }, required: ["fixed"] } };
  const members = [undefined, "x", "y", {}, { fixed: "x" }];
  const calls = members.flatMap((a) => members.map((b) => JSON.parse(JSON.stringify({ a, b }))));
  const property = fc.property(node, (body) => {
    const whole = { ...body, $defs };
    const rest = withValues(whole, { fixed: "x" });
    expect(calls.filter((call) => accepts(rest, call) !== accepts(whole, { ...call, fixed: "x" }))).toEqual([]);
  });
  fc.assert(property, { seed: 5, numRuns: 600 });
});
