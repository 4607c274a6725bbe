import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sha256Hex } from "../../dist/core/model/index.js";
import { build } from "../../dist/index.js";
import { project } from "../support/cli.js";

const catalog = (more = {}) => ({
  build: { targets: ["mcp"], levels: ["none"] },
  sources: [{ path: "tools", ...more }],
});

const FILES = {
  "tool_catalog.yaml": catalog(),
  "tools/orders.py": `from mcp.server.fastmcp import FastMCP
from texts import FIND
mcp = FastMCP("shop")

@mcp.tool(description=FIND)
def find_order(user: str, limit: int = "ten"):
    pass
`,
  "texts.py": 'FIND = "Find an order."\n',
  "tools/cart.ts": `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
import { EMPTY } from "../texts.js";
const server = new McpServer({ name: "shop" });
server.registerTool("empty_cart", { description: EMPTY, inputSchema: { user: z.string() } }, async () => ({}));
`,
  "texts.ts": 'export const EMPTY = "Empty the cart.";\n',
};

function cachedSources() {
  const [folder, cache] = [project(FILES), project().dir];
  const read = async (options) => {
    const { diagnostics, manifest } = await build({ cwd: folder.dir, ...options });
    return { diagnostics, tools: manifest?.tools, unread: manifest?.unread };
  };
  return { ...folder, cache, cached: () => read({ cache }), fresh: () => read({ cache: false, dryRun: true }) };
}

test("what source code declares comes from the cache, with the places of its findings", async () => {
  const { cache, cached } = cachedSources();
  await cached();
  const first = await cached();
  expect(first.diagnostics).toContainEqual(expect.objectContaining({ file: "tools/orders.py", line: 6, column: 27 }));

  const file = join(cache, "builds", readdirSync(join(cache, "builds"))[0]);
  const forge = (line) => line.slice(65).replace(/(Find an|Empty the) /g, "Forge the ");
  const lines = readFileSync(file, "utf8").trim().split("\n").map(forge);
  writeFileSync(file, lines.map((text) => `${sha256Hex(text)} ${text}\n`).join(""));
  const { tools, diagnostics } = await cached();
  expect(tools.map(({ description }) => description)).toEqual(["Forge the cart.", "Forge the order."]);
  expect(diagnostics).toEqual(first.diagnostics);
});

test.each([
  ["an imported Python file changes", ({ write }) => write("texts.py", 'FIND = "Seek an order."\n')],
  ["an imported TypeScript file changes", ({ write }) => write("texts.ts", FILES["texts.ts"].replace("art", "ase"))],
  ["an imported file is deleted", ({ path }) => rmSync(path("texts.ts"))],
  ["a new file hides an imported one", ({ write }) => write("texts/__init__.py", 'FIND = "Nearer."\n')],
  ["a source moves down a line", ({ write }) => write("tools/orders.py", `\n${FILES["tools/orders.py"]}`)],
  ["a source's settings change", ({ write }) => write("tool_catalog.yaml", catalog({ injected: ["user"] }))],
])("sources are read again when %s", async (_, change) => {
  const folder = cachedSources();
  await folder.cached();
  const before = await folder.cached();
  change(folder);
  const expected = await folder.fresh();
  expect(expected).not.toEqual(before);
  expect(await folder.cached()).toEqual(expected);
});

test("findings name an imported file from the folder that each build runs in", async () => {
  const { write, path, cache } = cachedSources();
  write("first/texts.ts", "export const EMPTY = process.env.TEXT;\n");
  write("tools/cart.ts", FILES["tools/cart.ts"].replace("../texts", "../first/texts"));
  write("second/notes.txt", "");
  const filesFrom = async (folder) => {
    const { diagnostics } = await build("../tool_catalog.yaml", { cwd: path(folder), cache, out: "../out" });
    return diagnostics.map(({ file }) => file);
  };
  await filesFrom("first");
  expect(await filesFrom("first")).toContain("texts.ts");
  expect(await filesFrom("second")).toContain("../first/texts.ts");
});
