import { expect, test } from "vitest";
import { object, read, STRING, ZOD } from "./support.js";

const PRELUDE = `${ZOD} import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
  const run = async () => ({ content: [] });
  const a = { name: "a", description: "Lists.", inputSchema: {}, handler: run };
  const b = { name: "b", description: "Drops.", inputSchema: {}, handler: run };
  const server = new McpServer({ name: "x", version: "1" });
  const add = (t) => server.registerTool(t.name, { description: t.description, inputSchema: t.inputSchema }, t.handler);
`;

test.each([
  ["is not in the list", "for (const t of [a]) add(t)"],
  ["is filtered out", '[a, b].filter((t) => t.name !== "b").forEach(add)'],
  ["is skipped", 'for (const t of [a, b]) { if (t.name === "b") continue; add(t) }'],
  ["comes after a break", "for (const t of [a, b]) { add(t); break }"],
  ["is behind a constant", "const ON = false; add(a); if (ON) add(b)"],
  ["is behind an option", "function all({ admin }) { add(a); if (!admin) return; add(b) } all({ admin: false })"],
  ["is in a function that nothing calls", "add(a); function more() { add(b) }"],
  ["is not in the map", "const all = new Map(); all.set(a.name, a); for (const t of all.values()) add(t)"],
  ["is not listed", 'server.server.setRequestHandler("tools/list", () => ({ tools: [a] }))'],
  ["is not added", "server.addTool(a)"],
])("a tool that %s is left out, with a note", async (_, source) => {
  const { ids, findings } = await read(PRELUDE + source);
  expect({ ids, findings: findings.map((one) => one.split(":")[0]) }).toEqual({
    ids: ["a"],
    findings: ["note unregistered-tool"],
  });
});

test("a tool that is registered and then removed is left out", async () => {
  const { ids } = await read('server.tool("a", run); const b = server.tool("b", run); b.remove()');
  expect(ids).toEqual(["a"]);
});

test.each([
  "add(a); if (process.env.ADMIN) add(b)",
  "const all = [a]; if (await isAdmin()) all.push(b); all.forEach(add)",
  "for (const t of [a, ...(isAdmin() ? [b] : [])]) add(t)",
])("a tool under a run-time condition is read, with a note: %s", async (source) => {
  const { ids, diagnostics } = await read(PRELUDE + source);
  expect(ids).toEqual(["a", "b"]);
  expect(diagnostics).toMatchObject([{ code: "conditional-tool", message: expect.stringContaining('Whether "b" is') }]);
});

test("a library with no server keeps every tool", async () => {
  const { ids, findings, unread } = await read(PRELUDE.replace(/const server[\s\S]*/, "export const all = [a];"));
  expect({ ids, findings, unread }).toEqual({ ids: ["a", "b"], findings: [], unread: [] });
});

test("a list that other files fill is not taken for empty", async () => {
  const { ids } = await read({
    "all.ts": "export const all = [];",
    "more.ts": 'import { all } from "./all.js"; all.push({ name: "c", description: "More.", inputSchema: {} });',
    "server.ts": `import { all } from "./all.js"; import "./more.js"; ${PRELUDE} [a, b, ...all].forEach(add)`,
  });
  expect(ids).toEqual(["a", "b", "c"]);
});

test("an exported function counts as unused only when the program's entry is in sight", async () => {
  const more = 'export default function (server) { server.tool("c", "More.", run) }';
  const files = (entry) => ({
    "more.ts": more,
    "server.ts": `import extra from "./more.js"; ${PRELUDE} [a, b].forEach(add); ${entry}`,
  });
  const start = "server.connect(new StdioServerTransport());";
  expect((await read(files(`extra(server); ${start}`))).ids).toEqual(["a", "b", "c"]);
  expect((await read(files(start))).ids).toEqual(["a", "b"]);
  expect(await read(files(""))).toMatchObject({ ids: ["a", "b", "c"], unread: [{ tool: "c" }] });
});

test("a name reaches a registration through a static field, a constructor and an override", async () => {
  const { tools, findings } = await read(`${ZOD}
    abstract class Base {
      constructor({ name }) { this.name = name }
      register(server) { server.registerTool(this.name, { description: this.text, inputSchema: this.args }, run) }
    }
    abstract class Checked extends Base { register(server) { return super.register(server) } }
    class Count extends Checked { static id = "count"; text = "Counts."; args = { q: z.string() } }
    for (const Tool of [Count]) new Tool({ name: "db_" + Tool.id }).register(server)`);
  expect(findings).toEqual([]);
  expect(tools).toMatchObject({ db_count: { description: "Counts.", input_schema: object({ q: STRING }) } });
});

test("a subclass of the server may rename what it is given", async () => {
  const { ids, findings } = await read(`import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
    class Prefixed extends McpServer {
      constructor(prefix) { super({ name: "x", version: "1" }); this.prefix = prefix; this.registerTool("ping", { description: "Pings." }, run) }
      registerTool(name, config, handler) { return super.registerTool(this.prefix + name, config, handler) }
    }
    new Prefixed("db_").registerTool("find", { description: "Finds." }, run)`);
  expect({ ids, findings }).toEqual({ ids: ["db_find", "db_ping"], findings: [] });
});

test("calls of one wrapper keep their own fields", async () => {
  const { tools } = await read(`${ZOD} import { tool } from "ai";
    const wrap = (config, fixed) => { if (!fixed.disk) return tool({ ...config }); return tool({ ...config, execute: run }) };
    export const diskTools = ({ safe, disk }) => ({
      wipe: wrap({ description: safe ? "Pretends." : "Wipes.", inputSchema: z.object({}), annotations: { readOnlyHint: safe ?? false } }, { disk }),
      peek: wrap({ description: "Looks.", inputSchema: z.object({ q: z.string() }), annotations: { readOnlyHint: true } }, { disk }),
    });`);
  expect(
    Object.values(tools).map(({ tool_id, description, annotations }) => [tool_id, description, annotations]),
  ).toEqual([
    ["peek", "Looks.", { readOnlyHint: true }],
    ["wipe", "Wipes.", { readOnlyHint: false }],
  ]);
});

test("a variable that changes between calls of a helper is not read as its last value", async () => {
  const { tools } = await read(`let text = "First."; const add = (name) => server.tool(name, text, {}, run);
    add("a"); text = "Second."; add("b")`);
  expect(tools.a.description).not.toBe("Second.");
});

test("the server's tool wins over an inner agent's of the same name", async () => {
  const { tools } = await read({
    "server.ts": `${PRELUDE} [a, b].forEach(add)`,
    "agent.ts": `import { tool } from "ai"; go({ tools: { a: tool({ description: "Inner.", inputSchema: {} }) } })`,
  });
  expect(tools.a.description).toBe("Lists.");
});

test("another package of a monorepo is read from its source", async () => {
  const { tools } = await read({
    "package.json": { workspaces: ["packages/*"] },
    "packages/core/package.json": { name: "@acme/core", exports: { "./texts": { default: "./dist/texts.js" } } },
    "packages/core/src/texts.ts": 'export const TEXT = "Finds.";',
    "packages/app/server.ts": 'import { TEXT } from "@acme/core/texts"; server.tool("a", TEXT, run)',
  });
  expect(tools.a.description).toBe("Finds.");
});

test("a list that is filtered by one setting after another stays as long as it was", async () => {
  const steps = Array.from(
    { length: 30 },
    (_, at) => `if (load(${at})) all = all.filter((t) => keeps(${at}, t.name));`,
  );
  const { ids, unread } = await read(`${PRELUDE} let all = [a, b]; ${steps.join("\n")} all.forEach(add)`);
  expect([ids, unread.map(({ tool }) => tool)]).toEqual([
    ["a", "b"],
    ["a", "b"],
  ]);
});

test("a server's instructions become the preamble, or a warning if they cannot be read", async () => {
  const server = (text) => `new McpServer({ name: "x" }, { instructions: ${text} }).tool("a", "Finds.", run)`;
  expect((await read(server('"Search " + "first."'))).manifest.preamble).toBe("Search first.");
  expect((await read(server("load()"))).findings).toEqual(["warning dynamic-value: load"]);
});
