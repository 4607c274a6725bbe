import { expect, test } from "vitest";
import { project } from "../support/cli.js";
import { dedented, read } from "./support.js";

const FILES = dedented({
  "requirements.txt": "fastmcp==3.4.0",
  "limits.py": `
    import vendor
    CEILING = 50
    def limit(kind):
        """Asks the vendor."""
        return min(vendor.quota(kind), CEILING)
    UNRELATED = 1
  `,
  "data/zones.json": '["utc"]',
  "server.py": `
    import json, os
    from pathlib import Path
    from typing import Annotated
    from fastmcp import FastMCP
    from fastmcp.server.middleware import Middleware
    from mcp.types import Tool
    from pydantic import AfterValidator, BaseModel, Field, field_validator
    from vendor import Palette, guarded, plugins
    import limits

    def is_even(number):
        assert number % 2 == 0, "odd"
        return number
    class Order(BaseModel):
        sku: str
        @field_validator("sku")
        @classmethod
        def known(cls, value):
            if not cls.fits(value): raise ValueError("unknown")
        @staticmethod
        def fits(value): return len(value) < 9
    class Hide(Middleware):
        hidden = ["debug"]
        async def on_list_tools(self, context, call_next):
            return [tool for tool in await call_next(context) if tool.name not in self.hidden]

    mcp = FastMCP("shop", middleware=[Hide()])
    palette = Palette()
    palette.add("red")
    with open(Path(__file__).parent / "data" / "zones.json") as file:
        ZONES = json.load(file)

    def add(name, kind):
        @mcp.tool(name=name)
        def handler(count: Annotated[int, Field(le=limits.limit(kind) - 1)], note: str = "none"):
            "Counts."
            return "first body"
    add("count_files", "files")
    add("count_users", "users")

    @mcp.tool
    @guarded(scope="orders")
    def place(order: Order, pairs: Annotated[int, AfterValidator(is_even)]):
        "Places an order."
        return "second body"

    if os.getenv("ADMIN") == "yes":
        @mcp.tool
        def wipe(): "Wipes."

    def dynamic(path: str):
        return "third body"
    for name in plugins("shop"):
        mcp.tool(name=name)(dynamic)

    def paint(): pass
    mcp.add_tool(Tool(name="paint", description="Paints.", inputSchema={"type": "object", "properties": {
        "colour": {"enum": [*palette.names(), "black"]}, "zone": {"enum": ZONES}}}))
  `,
});

/** Each digest under its tool, or under "" if it belongs to none. */
function digestsOf(files) {
  const { tools, unread } = read(files);
  const digests = (parts = []) =>
    parts
      .map(({ digest }) => digest)
      .sort()
      .join();
  return Object.fromEntries([["", digests(unread)], ...tools.map((tool) => [tool.id, digests(tool.unread)])]);
}

function edited(from, to) {
  const files = Object.fromEntries(Object.entries(FILES).map(([name, text]) => [name, text.replace(from, to)]));
  expect(files).not.toEqual(FILES);
  return files;
}

const before = digestsOf(FILES);
const changedBy = (from, to) =>
  Object.entries(digestsOf(edited(from, to))).flatMap(([id, digests]) => (digests === before[id] ? [] : id));

test.each([
  ["CEILING = 50", "CEILING = 5", ["count_files", "count_users"]],
  ["min(vendor", "max(vendor", ["count_files", "count_users"]],
  ["(kind) - 1", "(kind) - 2", ["count_files", "count_users"]],
  ["Field(le=", "Field(lt=", ["count_files", "count_users"]],
  ['"users")', '"admins")', ["count_users"]],
  ["% 2 ==", "% 4 ==", ["place"]],
  ["< 9", "< 5", ["place"]],
  ['scope="orders"', 'scope="admin"', ["place"]],
  ['== "yes"', '== "no"', ["wipe"]],
  ['add("red")', 'add("blue")', ["paint"]],
  ['"black"', '"white"', ["paint"]],
  ['["utc"]', '["cet"]', ["paint"]],
  ['["debug"]', '["wipe"]', [""]],
  ['plugins("shop")', 'plugins("other")', [""]],
  ["path: str", "path: int", [""]],
])("%s → %s changes the digests of what depends on it", (from, to, ids) => {
  expect(changedBy(from, to)).toEqual(ids);
});

test.each([
  [/"(\w+) body"/g, 'log("a $1 tool") or {"schema": 1}'],
  [/^( *)(?=return|assert|if|for)/gm, "$1# A comment about a tool.\n\n$1"],
  [/"(\w+)"(?![:\]])/g, "'$1'"],
  ["min(vendor.quota(kind), CEILING)", "(min(\n  vendor.quota( kind ),  # Why.\n  CEILING,\n))"],
  ['"odd"', '("o" "dd")'],
  ["Asks the vendor.", "Asks the supplier."],
  ["UNRELATED = 1", "UNRELATED = 2"],
  ['note: str = "none"', 'note: str = "none", more: int = 0'],
  ["Places an order.", "Orders."],
])("%s → %s changes no digest", (from, to) => {
  expect(changedBy(from, to)).toEqual([]);
});

const SERVER = 'import os\nfrom fastmcp import FastMCP\nmcp, sub = FastMCP("a"), FastMCP("b")\n';
const TOOL = '@mcp.tool\ndef a(n: int): "A."\n';

test.each([
  [`${TOOL}…`, "", 'del mcp._tool_manager._tools["a"]'],
  [`${TOOL}for tool in mcp._tool_manager.list_tools(): …`, "pass", 'tool.parameters["required"] = []'],
  [`def a(): "A."\ntool = Tool.from_function(a)\n…\nmcp.add_tool(tool)`, "", 'tool.name = "b"'],
  [`${TOOL.replace("mcp", "sub")}…`, "mcp.mount(sub)", ""],
  [`try: N = int(os.environ["N"])\nexcept KeyError: N = …\n${TOOL.replace("int", "int = N")}`, "50", "5"],
  [`def t_a(n: …): "A."\nfor name, value in globals().items(): mcp.tool(value)`, "int", "str"],
  [`${TOOL}ON = …\ndef admin(server):\n    server.tool(a, name="b")\nif ON: admin(mcp)`, "True", "False"],
  [
    'from agents import Agent, function_tool\n@function_tool\ndef a(): "A."\n@function_tool\ndef b(): "B."\nAgent(tools=…)',
    "[a, b]",
    "[a]",
  ],
])("the digests of %j tell %j from %j", (template, one, other) => {
  const [before, after] = [one, other].map((text) => digestsOf({ "a.py": SERVER + template.replace("…", text) }));
  expect(after).not.toEqual(before);
});

test("the gate fails on a change that it cannot read, and passes unread code that is unchanged", () => {
  const inFolder = (folder, files) => Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]);
  const { "data/zones.json": _, ...old } = FILES;
  const sides = {
    old,
    same: { ...old, "limits.py": `# New.\n${old["limits.py"]}` },
    new: { ...old, "limits.py": old["limits.py"].replace("50", "5") },
  };
  const folder = project(Object.fromEntries(Object.entries(sides).flatMap(([name, files]) => inFolder(name, files))));
  expect(folder.run("diff", "old", "same", "--fail-on", "breaking").status).toBe(0);
  const { status, stdout } = folder.run("diff", "old", "new", "--fail-on", "breaking");
  expect([status, stdout]).toEqual([1, expect.stringContaining("count_files")]);
});
