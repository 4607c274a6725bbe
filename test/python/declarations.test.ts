import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { build, read } from "./support.js";

const text = { type: "string" };
const takes = (properties, more = {}) => ({ type: "object", properties, required: Object.keys(properties), ...more });

test("reads the decorators of each framework, without the parameters that it injects", () => {
  const { tools, found } = build({
    "requirements.txt": "fastmcp==3.4.0",
    "tools.py": `
      from typing import Annotated
      import claude_agent_sdk
      from agents import RunContextWrapper, function_tool
      from fastmcp import Context, FastMCP
      from fastmcp.dependencies import Depends
      from langchain_core.tools import InjectedToolArg, StructuredTool, Tool, tool
      from pydantic import BaseModel
      from pydantic_ai import Agent, RunContext

      mcp, agent = FastMCP("a"), Agent("b")
      class Query(BaseModel):
          q: str

      @mcp.tool(tags={"web"}, annotations={"readOnlyHint": True}, exclude_args=["user"])
      async def fast(q: str, ctx: Context | None = None, user: str = "", db=Depends(open)): "Fast."
      @function_tool(name_override="open_ai", description_override="OpenAI.")
      def ignored(wrapper: RunContextWrapper[int], q: str): "Not this."
      @agent.tool
      def pydantic_ai(context: "RunContext[int]", q: str): "Pydantic AI."
      @agent.tool_plain
      def sole_model(query: Query): "Sole."
      @tool
      def chain(q: str, key: Annotated[str, InjectedToolArg]): "LangChain."
      @tool("chain_model", args_schema=Query)
      def modelled(**arguments): "Modelled."
      @claude_agent_sdk.tool("claude", "Claude.", {"q": str})
      async def claude_handler(arguments): pass

      def plain(q: str): "Plain."
      def listed(q: str): "Listed."
      StructuredTool.from_function(plain, name="structured")
      Tool(name="one_text", func=len, description="One text.")
      Agent("c", tools=[listed, chain, ignored])

      @mcp.prompt()
      def not_a_tool(q: str): "A prompt."
    `,
  });
  expect(found).toEqual([]);
  const closed = takes({ q: text }, { additionalProperties: false });
  const open = takes({ q: text });
  expect(Object.values(tools).map((tool) => [tool.tool_id, tool.description, tool.input_schema])).toEqual([
    ["chain", "LangChain.", open],
    ["chain_model", "Modelled.", open],
    ["claude", "Claude.", open],
    ["fast", "Fast.", closed],
    ["listed", "Listed.", open],
    ["one_text", "One text.", takes({ __arg1: text })],
    ["open_ai", "OpenAI.", open],
    ["pydantic_ai", "Pydantic AI.", closed],
    ["sole_model", "Sole.", expect.objectContaining(open)],
    ["structured", "Plain.", open],
  ]);
  expect(tools.fast).toMatchObject({ tags: ["web"], annotations: { readOnlyHint: true } });
  expect(tools.open_ai.binding).toEqual({ module: "tools.py", function: "ignored" });
});

test("reads classes and dicts, and leaves alone what only resembles them", () => {
  const { tools, found } = build({
    "app/__init__.py": "",
    "app/base.py": `
      from abc import ABC, abstractmethod
      SCHEMA = {"type": "object", "properties": {"q": {"type": "string"}}, "required": ["q"]}
      class Base(ABC):
          name = "base"
          description = "Not a tool."
          parameters = SCHEMA
          @abstractmethod
          def run(self): ...
      def named(name):
          def decorate(cls):
              cls.name = name
              return cls
          return decorate
    `,
    "app/classes.py": `
      from dataclasses import dataclass
      from langchain_core.tools import BaseTool
      from smolagents import Tool
      from .base import Base, SCHEMA, named

      class Attributes(Base):
          name, description = "attributes", "Attributes."
      class Properties(Base):
          def __init__(self, name="properties"):
              self.name = name
          @property
          def description(self): return self.name.title() + "."
      @named("decorated")
      class Decorated(Base):
          description = "Decorated."
      class Chain(BaseTool):
          name: str = "chain"
          description: str = "Chain."
          def _run(self, q: str, run_manager=None): pass
      class Smol(Tool):
          name, description = "smol", "Smol."
          inputs = {"q": {"type": "string"}}

      @dataclass
      class Spec:
          name: str
          description: str
          parameters: dict
      SPECS = [Spec("record", "Record.", SCHEMA)]
      Attributes()
      FOR_OPENAI = [{"type": "function", "function": {"name": s.name, "description": s.description, "parameters": s.parameters}} for s in SPECS]
    `,
    "app/dicts.py": `
      from google.genai import types
      from app.base import SCHEMA
      TOOLS = [
          {"name": "anthropic", "description": "Anthropic.", "input_schema": SCHEMA},
          dict(type="function", name="responses", description="Responses.", parameters=SCHEMA),
          {"toolSpec": {"name": "bedrock", "description": "Bedrock.", "inputSchema": {"json": SCHEMA}}},
          types.FunctionDeclaration(name="gemini", description="Gemini.", parameters=types.Schema(
              type=types.Type.OBJECT, properties={"q": types.Schema(type=types.Type.STRING)}, required=["q"])),
      ]
      CHOICE = {"type": "function", "function": {"name": "anthropic"}}
      JOB = {"name": "nightly", "description": "A job.", "parameters": {"retries": 3}}
      FORM = {"properties": {"name": {}, "description": {}, "parameters": {}}}
    `,
  });
  expect(found).toEqual([]);
  expect(Object.keys(tools).join(" ")).toBe(
    "anthropic attributes bedrock chain decorated gemini properties record responses smol",
  );
  for (const [id, tool] of Object.entries(tools)) {
    expect([tool.description.toLowerCase(), tool.input_schema]).toEqual([`${id}.`, takes({ q: text })]);
  }
  expect(tools.chain.binding).toEqual({ module: "app.classes", class: "Chain" });
});

test("reads what `# @tool` marks, with its tags", () => {
  const { tools, found } = build({
    "plain.py": `
      from dataclasses import dataclass

      # @tool
      # @usage When a note is wanted
      #   by its words.
      # @category notes
      # @dependencies save, Move
      # @when gate 2, 3
      # @readOnly
      # @example {"q": "milk"}
      def search(q: str): "Finds notes."

      class Notes:
          # @tool save
          @staticmethod
          def write(q: str): "Saves a note."
          def helper(self): "# @tool"

      # @tool
      @dataclass
      class Move:
          "Moves a note."
          q: str

      def trailing(q: str): pass  # @tool Reads a note.

      # @tool
      # @catgory notes
      def misspelt(q: str): "Has a typo."

      # @tool
      LIMIT = 3
    `,
  });
  expect(Object.keys(tools)).toEqual(["Move", "misspelt", "save", "search", "trailing"]);
  expect(tools.search).toMatchObject({
    usage: "When a note is wanted by its words.",
    category: "notes",
    dependencies: ["save", "Move"],
    when: { gate: [2, 3] },
    annotations: { readOnlyHint: true },
    example_call: { input: { q: "milk" } },
  });
  expect(tools.save.binding).toEqual({ module: "plain.py", class: "Notes", function: "write" });
  expect(tools.Move.input_schema.properties).toEqual({ q: text });
  expect(tools.trailing.description).toBe("Reads a note.");
  expect(found).toEqual(["plain.py:28:1 warning invalid-doc-tag", "plain.py:31:1 warning invalid-doc-tag"]);
});

test("finds each tool once, however the project registers it", () => {
  const { tools, found } = build({
    "a_tools.py": `
      from registry import Registry, guarded, quiet_tool
      def register(mcp, prefix):
          @mcp.tool(name=prefix + "named_by_caller")
          @guarded
          def handler(q: str): "Named."
      def never_called(registry: Registry):
          @registry.reader("A title")
          def through_registry(q: str): "Registry."
      @quiet_tool(name="partial")
      def ignored(q: str): "Partial."
    `,
    "registry.py": `
      from functools import partial, wraps
      from mcp.server.fastmcp import FastMCP
      mcp = FastMCP("a")
      quiet_tool = partial(mcp.tool, title="Quiet")
      def guarded(function):
          @wraps(function)
          def wrapper(*args, **kwargs): return function(*args, **kwargs)
          return wrapper
      class Registry:
          def reader(self, title):
              return lambda function: self.server.tool(title=title)(guarded(function))
    `,
    "z_main.py": `
      import os, a_tools
      from registry import mcp
      if __name__ == "__main__":
          a_tools.register(mcp, "x_")
          if os.environ.get("ADMIN"):
              @mcp.tool()
              def conditional(q: str): "Conditional."
    `,
  });
  expect(found).toEqual(["z_main.py:5:8 note conditional-tool"]);
  expect(Object.values(tools).map(({ tool_id, title, input_schema }) => [tool_id, title, input_schema])).toEqual([
    ["conditional", undefined, takes({ q: text })],
    ["partial", "Quiet", takes({ q: text })],
    ["through_registry", "A title", takes({ q: text })],
    ["x_named_by_caller", undefined, takes({ q: text })],
  ]);
});

test("runs nothing", () => {
  const { tools, folder } = build({
    "effects.py": `
      open("written-on-import", "w").write("ran")
      def describe():
          open("written-on-call", "w").write("ran")
          return "Described."
    `,
    "server.py": `
      from effects import describe
      @mcp.tool(description=describe())
      def __proto__(constructor: str, __proto__: int): pass
    `,
  });
  const [tool] = Object.values(tools);
  expect([tool.tool_id, tool.description]).toEqual(["__proto__", "Described."]);
  expect(Object.keys(tool.input_schema.properties)).toEqual(["constructor", "__proto__"]);
  expect(
    ["written-on-import", "written-on-call", "__pycache__"].filter((name) => existsSync(folder.path(name))),
  ).toEqual([]);
});

test("a class that nothing makes is a tool however its constructor names it", () => {
  const naming = {
    direct: 'self.name = "direct"',
    method: "self.set_up()",
    helper: 'label(self, "helper")',
    reflected: 'setattr(self, "name", "reflected")',
    inherited: 'super().__init__("inherited")',
    nameless: "self.size = 1",
  };
  const classes = Object.entries(naming).map(
    ([name, line]) => `
class ${name}_Tool(${name === "inherited" ? "Named" : "Base"}):
    def __init__(self):
        ${line}
`,
  );
  const { tools } = read({
    "tools.py": `
from langchain_core.tools import BaseTool
def label(tool, name): tool.name = name
class Base:
    description = "Runs."
    def set_up(self): self.name = "method"
    def run(self, query: str): pass
class Named(Base):
    def __init__(self, name): self.name = name
class Library(BaseTool):
    def __init__(self): super().__init__(name="library", description="Runs.")
    def _run(self, query: str): pass
${classes.join("")}`,
  });
  expect(tools.map(({ id }) => id)).toEqual(["library", "direct", "method", "helper", "reflected", "inherited"]);
});
