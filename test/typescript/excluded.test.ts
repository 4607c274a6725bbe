import { expect, test } from "vitest";
import { read, ZOD } from "./support.js";

const sources = [{ path: "tools", exclude: ["internal/**"] }];

test("an excluded TypeScript file supplies values, and declares no tool", async () => {
  const files = {
    "internal/who.ts": `${ZOD} import { tool } from "ai"; export const TEXT = "Public.";
      export const who = () => tool({ description: "Inner.", inputSchema: z.object({}) });`,
    "tools/agent.ts": `import { TEXT, who } from "../internal/who"; go({ tools: { whoami: who() } });
      server.tool("whoami", TEXT, run);`,
  };
  const { tools, findings } = await read(files, { sources });
  expect({ tools, findings }).toMatchObject({ tools: { whoami: { description: "Public." } }, findings: [] });
});

test("so does an excluded Python file", async () => {
  const files = {
    "internal/who.py": 'TEXT = "Public."\ndef inner(q: str):\n    "Inner."\n',
    "tools/server.py": `from mcp.server.fastmcp import FastMCP
from internal.who import TEXT, inner
mcp = FastMCP()
mcp.add_tool(inner)
@mcp.tool(description=TEXT)
def whoami(): ...`,
  };
  const { tools, ids } = await read(files, { sources });
  expect([ids, tools.whoami.description]).toEqual([["whoami"], "Public."]);
  expect((await read(files, { sources: ["tools"] })).ids).toEqual(["inner", "whoami"]);
});

test("a file that one source excludes may be listed by another", async () => {
  const files = { "internal/a.ts": 'server.tool("a", run)', "tools/b.ts": 'server.tool("b", run)' };
  expect((await read(files, { sources: [...sources, "internal/a.ts"] })).ids).toEqual(["a", "b"]);
});
