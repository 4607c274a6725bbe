import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { build, defineRule, validate } from "../../src/index.js";
import { project, repository } from "../support/cli.js";
import { tool } from "../support/diagnose.js";

const [, documented] = /```js\n(.*?)```/s.exec(readFileSync(join(repository, "docs/plugins.md"), "utf8"));

/** A project that has toolreg installed, and `plugin` as acme.mjs. */
function withPlugin(plugin, catalog = { tools: { a: tool("One.") } }, files = {}) {
  const made = project({ "acme.mjs": plugin, "tool_catalog.yaml": catalog, ...files });
  mkdirSync(made.path("node_modules"));
  symlinkSync(repository, made.path("node_modules/toolreg"), "junction");
  return { ...made, run: (...args) => made.run(...args, "--plugin", "acme.mjs"), runWithout: made.run };
}
const exporting = (code) =>
  `import { defineRule, defineSource, defineTarget } from "toolreg"; export default [${code}];`;

test("the manual's rule, target and source work together", () => {
  const catalog = { sources: ["skills"], build: { targets: ["acme"] } };
  const { run, runWithout, readJson } = withPlugin(documented, catalog, {
    "skills/a.skills": "wave: Waves.\nbow: Bows.\n",
  });
  const { json } = run("build", "--format", "json");
  expect(json.diagnostics).toMatchObject([
    { code: "acme/needs-owner", severity: "warning", tool: "wave", file: "skills/a.skills", line: 1 },
    { code: "acme/needs-owner", tool: "bow", line: 2 },
  ]);
  expect(readJson("dist-manifests/bundles/acme.lossless.json").tools[0]).toMatchObject({
    skill: "bow",
    about: "Bows.",
  });
  expect(run("tokens", "skills", "--target", "acme").status).toBe(0);
  expect(runWithout("validate").stderr).toMatch(/There is no target "acme".*--plugin/s);
});

test("a plug-in's code works under `rules` and in SARIF", () => {
  const { run } = withPlugin(documented, { rules: { "acme/needs-owner": "error" }, tools: { a: tool("One.") } });
  const { status, json } = run("validate", "--format", "sarif");
  expect(status).toBe(1);
  expect(json.runs[0].results).toMatchObject([{ ruleId: "acme/needs-owner", level: "error" }]);
  expect(json.runs[0].tool.driver.rules).toMatchObject([{ shortDescription: { text: "Each tool names an owner." } }]);
});

test("a source can take a shape of JSON, and report codes of its own", () => {
  const source = `defineSource({ name: "acme", description: "", codes: { "acme/old": { severity: "note", description: "Old." } },
    acceptsDocument: (value) => "skills" in value,
    readDocument({ file, value, locate }, context) {
      context.report("acme/old", "This format is old.", locate([]));
      return context.declare(file, value.skills, (path) => locate(["skills", ...path]));
    } })`;
  const { run } = withPlugin(exporting(source), "skills:\n  - name: a\n    description: One.\n");
  expect(run("validate", "--format", "json").json.diagnostics).toMatchObject([
    { code: "acme/old", severity: "note" },
    { code: "missing-schema", line: 2 },
  ]);
});

const rule = (code, rest = "") => `defineRule({ code: "${code}", severity: "note", description: "", ${rest} })`;
const throwing = '() { throw new Error("Oops."); }';

test.each([
  [exporting(rule("acme/x", `tool${throwing}`)), 'The rule plug-in "acme/x" failed: Oops.'],
  [exporting(rule("acme/x", "async tool() {}")), '"acme/x" failed: it is async'],
  [exporting(`defineTarget({ name: "acme", entry${throwing} })`), 'The target plug-in "acme" failed: Oops.'],
  [
    exporting(`defineSource({ name: "s", acceptsDocument: () => true, async readDocument${throwing} })`),
    '"s" failed: Oops.',
  ],
  [
    exporting('defineSource({ name: "s", acceptsDocument: () => true, readDocument: () => [{ name: "a" }] })'),
    '"s" returned unchecked',
  ],
  [exporting(rule("missing-usage")), 'takes the name "missing-usage"'],
  [exporting(rule("syntax-error")), 'takes the name "syntax-error"'],
  [exporting('defineRule({ code: "acme/x" })'), '"acme/x" lacks a severity'],
  [exporting('defineTarget({ name: "mcp" })'), 'A target plug-in takes the name "mcp"'],
  ["export const rule = 1;", "acme.mjs exports no plug-ins."],
  ["throw new Error('Oops.');", "The plug-in acme.mjs cannot be loaded: Oops."],
])("a faulty plug-in is named: %#", (plugin, said) => {
  const { status, stderr } = withPlugin(plugin).run("build", "--target", plugin.includes("entry") ? "acme" : "mcp");
  expect(stderr).toContain(said);
  expect(status).toBe(2);
});

test("the library takes plug-ins for one call only", async () => {
  const { dir: cwd } = project({ "tool_catalog.yaml": { tools: { a: tool("One.") } } });
  const refuse = defineRule({
    code: "no",
    severity: "error",
    description: "",
    tool: (one, context) => context.report(one, [], "No."),
  });
  expect(await build({ cwd, plugins: [refuse] })).toMatchObject({ ok: false, diagnostics: [{ code: "no" }] });
  expect((await validate({ cwd })).ok).toBe(true);
});
