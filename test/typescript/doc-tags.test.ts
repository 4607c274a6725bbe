import { expect, test } from "vitest";
import { read } from "./support.js";

/** The same tags on a TypeScript and a Python function. */
async function readBoth(tags) {
  const files = {
    "a.ts": `/**\n * @tool a\n${tags.map((tag) => ` * ${tag}\n`).join("")} */\nfunction f(q: string) {}`,
    "b.py": `# @tool b\n${tags.map((tag) => `# ${tag}\n`).join("")}def f(q: str): ...`,
    "c.ts": "/** @tool */ function other() {}",
  };
  return read(files, { sources: Object.keys(files) });
}

test.each([
  [["@readOnly no", "@destructive"], { annotations: { readOnlyHint: false, destructiveHint: true } }],
  [["@read_only False", "@open-world Yes"], { annotations: { readOnlyHint: false, openWorldHint: true } }],
  [["@core True", "@dependsOn other"], { core: true, dependencies: ["other"] }],
  [["@usage First.", "@usage Second."], { usage: "First.\n\nSecond." }],
  [["@when gate 2, 007, True"], { when: { gate: [2, "007", true] } }],
  [['@example {"q": "milk"}', '@example {"q": "tea"}'], { example_call: { input: { q: "milk" } } }],
])("%j means the same in both languages", async (tags, fields) => {
  const { tools, findings } = await readBoth(tags);
  expect(findings).toEqual([]);
  expect([tools.a, tools.b]).toMatchObject([fields, fields]);
});

test("`@core False` makes no tool a core tool", async () => {
  const { tools } = await readBoth(["@core False"]);
  expect([tools.a, tools.b].map(({ core }) => Boolean(core))).toEqual([false, false]);
});

test.each(["@readOnly mostly", "@core 0", "@disabled for now"])("%s is an error", async (tag) => {
  const { diagnostics } = await readBoth([tag]);
  const error = { code: "invalid-doc-tag", severity: "error" };
  expect(diagnostics).toMatchObject([error, error]);
});
