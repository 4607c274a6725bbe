import { expect, test } from "vitest";
import { project } from "../support/cli.js";
import { compileCatalog, tool } from "../support/diagnose.js";
import { awkwardCatalog, typeCheck, typescriptSamples } from "./support.js";

test("TypeScript takes every sample call, and refuses a wrong id, a wrong argument and a missing handler", async () => {
  const { dir, run, write } = project({ "tool_catalog.yaml": awkwardCatalog });
  expect(run("generate", "typescript", "--out", "tools.ts").status).toBe(0);
  const { tools } = (await compileCatalog(awkwardCatalog)).manifest;
  const wrong = [
    'export const id: ToolId = "tre";',
    'export const misspelt: ToolArguments["get_user"] = { lst: [] };',
    'export const mistyped: ToolArguments["getUser"] = { __x: "1" };',
    'export const neither: ToolArguments["pay"] = { amount: 1 };',
    'export const none: ToolArguments["查询"] = { a: 1 };',
    'export const result: Handlers["tree"] = () => ({ size: "big" });',
    "export const missing: Handlers = { tree: () => ({ size: 1 }) };",
  ];
  write(
    "use.ts",
    `import type { Handlers, ToolArguments, ToolId } from "./tools.js";
    export const tree: Handlers["tree"] = async ({ node }, { signal }) => ({ size: signal.aborted ? 0 : (node.kids?.length ?? 0) });
    ${typescriptSamples(tools)}${wrong.map((line) => `// @ts-expect-error\n${line}\n`).join("")}`,
  );
  expect(typeCheck(dir, ["use.ts"])).toEqual({ status: 0, output: "" });
});

test("a definition that tools share is declared once, and two of one name stay apart", () => {
  const using = (definition) => ({
    description: "Does it.",
    schema: { properties: { p: { $ref: "#/$defs/Page" } }, $defs: { Page: definition } },
  });
  const tools = { a: using({ type: "integer" }), b: using({ type: "integer" }), c: using({ type: "string" }) };
  const { stdout } = project({ "tool_catalog.yaml": { tools } }).run("generate", "typescript");
  expect(stdout.match(/type Page.*/g)).toEqual(["type Page = number;", "type Page_2 = string;"]);
});

test("--check follows the catalog and not a stale build, and passes over line endings", () => {
  const { run, write, read } = project({ "tool_catalog.yaml": { tools: { a: tool("One.") } } });
  const check = () => run("generate", "python", "--out", "tools.py", "--check");
  expect(check()).toMatchObject({ status: 1, stderr: expect.stringContaining("tools.py is missing") });
  run("build", "--target", "mcp", "--level", "none");
  run("generate", "python", "--out", "tools.py");
  write("tools.py", read("tools.py").replaceAll("\n", "\r\n"));
  expect(check().status).toBe(0);
  write("tool_catalog.yaml", { tools: { a: tool("One.", { p: { type: "string" } }) } });
  expect(check()).toMatchObject({ status: 1, stderr: expect.stringContaining("[stale-output]") });
  expect(read("tools.py")).not.toContain("p: NotRequired");
});

test("Markdown goes between a README's markers, where descriptions stay text", () => {
  const description = "<!-- toolreg:end -->\n<b>Bold</b> | cell";
  const parameters = {
    page: { properties: { size: { type: "integer", maximum: 50, description } }, required: ["size"] },
  };
  const [before, after] = [
    "# Mine\n\n```\n<!-- toolreg:start -->\n```\n\n## Tools\n<!-- toolreg:start -->",
    "<!-- toolreg:end -->\nBye.\n",
  ];
  const { run, read } = project({
    "tool_catalog.yaml": { tools: { a: tool(description, parameters, { annotations: { readOnlyHint: true } }) } },
    "README.md": `${before}\nOld.\n${after}`,
  });
  expect(run("generate", "markdown", "--out", "README.md").status).toBe(0);
  expect(read("README.md")).toBe(`${before}

### \`a\`

_Read-only._

&lt;!-- toolreg:end --&gt;\\
&lt;b&gt;Bold&lt;/b&gt; \\| cell

| Parameter | Type | Required | Description |
| --- | --- | --- | --- |
| \`page\` | \`object\` |  |  |
| \`page.size\` | \`integer\` | yes | &lt;!-- toolreg:end --&gt; &lt;b&gt;Bold&lt;/b&gt; \\| cell \`maximum: 50\` |

${after}`);
  expect(run("generate", "markdown", "--out", "README.md", "--check").status).toBe(0);
});

test.each([
  ["markdown", "# Mine\n", "toolreg:start"],
  ["markdown", "<!-- toolreg:start -->\nMine.\n", "do not pair up"],
  ["typescript", "export const mine = 1;\n", "--force"],
])("%s does not overwrite someone's own file", (language, mine, said) => {
  const { run, read } = project({ "tool_catalog.yaml": { tools: { a: tool("One.") } }, mine });
  expect(run("generate", language, "--out", "mine")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(said),
  });
  expect(read("mine")).toBe(mine);
});
