import { describe, expect, test } from "vitest";
import { build, dedented, read } from "./support.js";

const PINNED = { "requirements.txt": "fastmcp==3.4.0" };
const SERVER = 'from fastmcp import FastMCP\nmcp = FastMCP("a")\n';
const tool = (name, server = "mcp") => `@${server}.tool\ndef ${name}(): "Does it."\n`;
const reading = (files) => read({ ...PINNED, ...dedented(files) });
const idsOf = (files) =>
  reading(files)
    .tools.map(({ id }) => id)
    .sort()
    .join(" ");

describe("mounted servers", () => {
  const JIRA = `${SERVER.replace("mcp =", "jira =")}${tool("search", "jira")}`;

  test("give their tools each prefix that they are mounted under", () => {
    const { tools, codes } = reading({
      "server.py": `
        from fastmcp import FastMCP
        from requests import Session
        main, sub, inner = FastMCP("main"), FastMCP("sub"), FastMCP("inner")
        @inner.tool
        def ping(): "Pings."
        sub.mount(inner, "in", tool_names={"ping": "echo"})
        main.mount(sub, prefix="a")
        main.mount(sub, namespace="b")
        main.mount("c", inner)
        async def setup():
            await main.import_server(inner, "d")
        main.mount(inner)
        main.http_app().mount("/static", files)
        Session().mount("https://", adapter)
      `,
    });
    expect([tools.map(({ id }) => id).sort(), codes]).toEqual([
      ["a_in_echo", "b_in_echo", "c_ping", "d_ping", "ping"],
      [],
    ]);
  });

  test("do not get a prefix twice from a catalog that gives it as the source's", () => {
    const { tools } = build({
      ...PINNED,
      "jira.py": JIRA,
      "main.py": `${SERVER}from jira import jira\nmcp.mount(jira, "jira")`,
      "tool_catalog.yaml": "sources: [{ path: jira.py, prefix: jira_ }, main.py]",
    });
    expect(Object.keys(tools)).toEqual(["jira_search"]);
  });

  test("say which names they cannot give", () => {
    const { codes, unread } = reading({
      "a.py": `${SERVER}${JIRA}mcp.mount(jira, load())\napi = FastMCP.from_openapi(spec)`,
    });
    expect([codes, unread.length]).toEqual([["mounted-server", "dynamic-name"], 2]);
  });
});

test("a server's instructions become the preamble", () => {
  const { folder } = build({
    ...PINNED,
    "a.py": `${SERVER.replace('"a"', '"a", instructions="Ask first."')}${tool("a")}`,
  });
  expect(folder.readJson("dist-manifests/gpt_tools_manifest.json").preamble).toBe("Ask first.");
});

describe("only what is offered is read", () => {
  const registrar = (name) => `def register(mcp):\n    @mcp.tool\n    def ${name}(): "Does it."`;
  const MODULES = { "a.py": registrar("a"), "b.py": registrar("b") };
  const onImport = (name) => `from server import mcp\n${tool(name)}`;
  const IMPORTED = { "server.py": SERVER, "a.py": onImport("a"), "b.py": onImport("b") };
  const lowLevel = (list) => ({
    "server.py": `
      from mcp.server import Server
      from mcp.types import Tool
      A, B = (Tool(name=name, description="Does it.", inputSchema={"type": "object"}) for name in ["a", "b"])
      server = Server("s")
      @server.list_tools()
      async def listing(): return ${list}
    `,
  });
  const classes = (list) => ({
    "server.py": `
      from fastmcp import FastMCP
      class BaseTool:
          description = "Does it."
          def run(self): pass
      class A(BaseTool): name = "a"
      class B(BaseTool): name = "b"
      mcp = FastMCP("s")
      for one in ${list}: mcp.tool(name=one.name)(one.run)
    `,
  });

  test.each([
    [
      "a function that nothing calls",
      { ...MODULES, "main.py": `${SERVER}import a, b\nfor module in [a]: module.register(mcp)` },
    ],
    ["a module that nothing imports", { ...IMPORTED, "main.py": "from server import mcp\nimport a\nmcp.run()" }],
    [
      "a module that is not among those imported by name",
      { ...IMPORTED, "main.py": 'import importlib\nfor name in ["a"]: importlib.import_module(name)' },
    ],
    ["a Tool that is not listed", lowLevel("[A]")],
    ["a class that is not registered", classes("[A()]")],
  ])("%s is left out, with a note", (_, files) => {
    expect([idsOf(files), reading(files).codes]).toEqual(["a", ["unregistered-tool"]]);
  });

  test.each([
    ["a library without a server", MODULES],
    [
      "modules that are found at run time",
      { ...IMPORTED, "main.py": "import a, importlib\nfor name in find(): importlib.import_module(name)" },
    ],
    [
      "a server that is handed to plug-ins",
      { ...MODULES, "main.py": `${SERVER}import a\na.register(mcp)\nfor plugin in find(): plugin.register(mcp)` },
    ],
    ["a list that is filtered at run time", lowLevel("allowed([A])")],
  ])("%s keeps its tools", (_, files) => {
    expect(idsOf(files)).toBe("a b");
  });

  test("a tool that is removed is gone, and one that is disabled says so", () => {
    const source = `${SERVER}${tool("a")}${tool("b")}mcp.local_provider.remove_tool("a")\nmcp.disable(names={"b"})`;
    expect(reading({ "a.py": source }).tools).toMatchObject([{ id: "b", fields: { enabled: false } }]);
  });

  test("a registry holds what the imports before it have added", () => {
    const files = {
      "a_tools.py": 'from registry import collect\n@collect\ndef a(): "Does it."',
      "registry.py": "ALL = []\ndef collect(function):\n    ALL.append(function)\n    return function",
      "main.py": `${SERVER}import a_tools, z_tools\nfrom registry import ALL\nfor function in ALL: mcp.tool(function)`,
      "z_tools.py": 'from registry import collect\n@collect\ndef z(): "Does it."',
    };
    expect(idsOf(files)).toBe("a z");
  });

  test("a low-level server lists what its start-up code has added", () => {
    const source = `
      from mcp.server import Server
      from mcp.types import Tool
      server, ALL = Server("s"), []
      class Base:
          def __init_subclass__(cls, name): cls.label = name
      class A(Base, name="a"): pass
      class B(Base, name="b"): pass
      @server.list_tools()
      async def listing(): return ALL
      def main():
          for one in Base.__subclasses__():
              ALL.append(Tool(name=one.label, description="Does it.", inputSchema={"type": "object"}))
    `;
    expect([idsOf({ "a.py": source }), reading({ "a.py": source }).codes]).toEqual(["a b", []]);
  });

  test("a class that renames itself has only its new name", () => {
    const source = `
      from langchain_core.tools import BaseTool
      class Search(BaseTool):
          name: str = "search"
          description: str = "Searches."
          def __init__(self, index="default"):
              self.name = f"search_{index}"
          def _run(self, q: str): pass
      Search("mail")
    `;
    expect(idsOf({ "a.py": source })).toBe("search_mail");
  });
});

describe("FastMCP's version", () => {
  const DOCSTRING = "Gets.\n\nRules:\n    Be brief.\n\nArgs:\n    key: The key.\n\nReturns:\n    The issue.";
  const source = `${SERVER}@mcp.tool\ndef get(key: str):\n    """${DOCSTRING.replace(/\n(?=.)/g, "\n    ")}\n    """`;
  const AS_2 = [DOCSTRING, undefined, undefined];
  const AS_3_0 = [DOCSTRING, undefined, false];
  const AS_3_4 = ["Gets.", "The key.", false];
  const AS_4_2 = ["Gets.\n\nRules:\n    Be brief.", "The key.", false];
  const lock = (version) => `[[package]]\nname = "fastmcp"\nversion = "${version}"\n`;
  const requiring = (range) => ({
    "pyproject.toml": `[project]\ndependencies = [\n  # "fastmcp<1",\n  "fastmcp${range}",\n]`,
  });

  test.each([
    [{ "uv.lock": lock("2.14.7"), ...requiring(">=2") }, AS_2, []],
    [{ "poetry.lock": lock("3.1.0") }, AS_3_0, []],
    [requiring("[apps] >=3.2.4, <4"), AS_3_4, []],
    [requiring("~=2.10"), AS_2, []],
    [requiring("==3.0.*"), AS_3_0, []],
    [{ "pyproject.toml": '[tool.poetry.dependencies]\nfastmcp = "^2.3"' }, AS_2, []],
    [
      { "requirements.txt": "fastmcp>=2", ".venv/lib/python3.12/site-packages/fastmcp-3.4.1.dist-info/RECORD": "" },
      AS_3_4,
      [],
    ],
    [{ "src/server.py": `# /// script\n# dependencies = ["fastmcp<3"]\n# ///\n${source}` }, AS_2, []],
    [requiring(">=2,<4"), AS_3_4, ["guessed-version"]],
    [{}, AS_4_2, ["guessed-version"]],
  ])("is taken from %j", (files, expected, findings) => {
    const { tools, codes } = read({ "src/server.py": source, ...files });
    const { description, input_schema } = tools[0].fields;
    expect([description, input_schema.properties.key.description, input_schema.additionalProperties]).toEqual(expected);
    expect(codes).toEqual(findings);
  });
});

describe("injected parameters", () => {
  const parametersOf = ({ input_schema }) => Object.keys(input_schema.properties);

  test("follow a signature that depends on the environment as it is with nothing set", () => {
    const { tools, diagnostics } = reading({
      "a.py": `
        import inspect, os
        def without(name, variable):
            def decorate(function):
                signature = inspect.signature(function)
                if os.getenv(variable, "on").lower() == "on":
                    function.__signature__ = signature.replace(parameters=[p for p in signature.parameters.values() if p.name != name])
                return function
            return decorate
        @mcp.tool()
        @without("client", "A")
        def search(client: vendor.Client, query: str): "Searches."
      `,
    });
    expect(parametersOf(tools[0].fields)).toEqual(["query"]);
    expect(diagnostics).toMatchObject([{ severity: "note", code: "dynamic-value", line: 5 }]);
  });

  test("are found among the fields of an args_schema, and by subclasses of LangChain's markers", () => {
    const { tools, codes } = reading({
      "a.py": `
        from typing import Annotated
        from langchain_core.tools import InjectedToolArg, InjectedToolCallId, tool
        from pydantic import BaseModel
        from vendor import Client
        class FromHost(InjectedToolArg): pass
        class Input(BaseModel):
            q: str
            client: Annotated[Client, FromHost]
            call: Annotated[str, InjectedToolCallId]
        @tool(args_schema=Input)
        def modelled(**arguments): "Modelled."
        @tool
        def plain(q: str, user: Annotated[str, FromHost()]): "Plain."
      `,
    });
    expect([tools.map(({ fields }) => parametersOf(fields)), codes]).toEqual([[["q"], ["q"]], []]);
  });

  test("may be listed on a source of any kind", () => {
    const { status, tools } = build({
      "tools/a.py": `
        from vendor import Client, rewrite
        def connected(function):
            function.__signature__ = rewrite(function)
            return function
        @mcp.tool()
        def typed(service: Client, q: str): "Typed."
        @mcp.tool()
        @connected
        def rewritten(service, q: str): "Rewritten."
      `,
      "tools/b.ts": `
        import type { Client } from "vendor";
        /** Marked.
         * @tool */
        export function marked(service: Client, q: string) {}
      `,
      "tools/c.yaml":
        "tools: { listed: { description: Listed., schema: { type: object, properties: { service: {}, q: {} }, required: [service, q] } } }",
      "tool_catalog.yaml": "sources: [{ path: tools, injected: [service] }]",
    });
    expect([status, Object.keys(tools)]).toEqual([0, ["listed", "marked", "rewritten", "typed"]]);
    for (const one of Object.values(tools))
      expect([parametersOf(one), one.input_schema.required]).toEqual([["q"], ["q"]]);
  });
});
