import { expect, test } from "vitest";
import { build } from "./support.js";

const UNKNOWABLE = `
  import os
  from mcp.types import Tool
  from pandas import DataFrame
  from pydantic import BaseModel
  from vendor import Entity

  class Row(Entity):
      id: int

  @mcp.tool()
  def foreign(frame: DataFrame): "Takes a frame."
  @mcp.tool()
  def inherited(rows: list[Row]): "Takes rows."
  Tool(name="loaded", description="Loads.", inputSchema=load("schema.json"))
  schema = {"type": "object", "properties": {}}
  if os.environ["DEBUG"]:
      schema["properties"]["trace"] = {"type": "boolean"}
  Tool(name="conditional", description="Varies.", inputSchema=schema)
  Tool(name="part", description="Takes a part.", inputSchema={"type": "object", "properties": Row.model_json_schema()["properties"]})
`;

test("a schema that cannot be known fails the build at its cause", () => {
  const { status, found, diagnostics } = build({ "server.py": UNKNOWABLE });
  expect(status).toBe(1);
  expect(found).toEqual(["7:11", "7:11", "11:20", "14:55", "17:5"].map((at) => `server.py:${at} error dynamic-schema`));
  expect(diagnostics[2]).toMatchObject({
    tool: "foreign",
    message: "The schema cannot be read: `DataFrame` comes from the package pandas.",
    fix: "Give the tool's `schema` in the catalog, or take a snapshot with `toolreg import --mcp-command`.",
  });
});

test("the catalog can supply it", () => {
  const entries = ["foreign", "inherited", "loaded", "conditional", "part"].map(
    (id) => `  ${id}: { schema: { type: object, properties: { q: { type: string } } } }`,
  );
  const { found, tools } = build({
    "server.py": UNKNOWABLE,
    "tool_catalog.yaml": ["sources: [server.py]", "tools:", ...entries].join("\n"),
  });
  expect(found).toEqual([]);
  expect(tools.foreign).toMatchObject({ description: "Takes a frame.", input_schema: { properties: { q: {} } } });
});

test("a catalog that disagrees with the code fails with both places", () => {
  const { diagnostics } = build({
    "server.py": `# @tool\ndef count(limit: int): "Counts."`,
    "tool_catalog.yaml":
      "sources: [server.py]\ntools:\n  count: { schema: { type: object, properties: { limit: { type: string } }, required: [limit] } }",
  });
  expect(diagnostics).toMatchObject([
    { code: "schema-conflict", file: "tool_catalog.yaml", related: [{ file: "server.py", line: 2 }] },
  ]);
});

test("a detail that cannot be known or expressed is a warning beside a usable tool", () => {
  const { status, found, tools } = build({
    "server.py": `
      import os
      from datetime import date
      from typing import Annotated
      from pydantic import AfterValidator, BaseModel, Field, field_validator, model_validator

      class Checked(BaseModel):
          @model_validator(mode="after")
          def whole(self): pass
      class Span(Checked):
          start: date = Field(gt=date(2020, 1, 1))
          @field_validator("start")
          def weekday(cls, value): pass

      @mcp.tool(description=os.getenv("TEXT"))
      def details(
          span: Span,
          even: Annotated[int, AfterValidator(is_even), Field(le=limit())],
          untyped,
          zone: str = os.environ["TZ"],
          **rest,
      ): pass

      TOOL = {"name": "literal", "description": "A dict.", "input_schema": {"type": "object", "properties": {
          "zone": {"type": "string", "description": f"As {os.environ['TZ']}.", "enum": zones()}}}}
      for name in os.listdir("plugins"):
          mcp.add_tool(details, name=name)
    `,
  });
  expect(status).toBe(0);
  expect(
    found
      .filter((line) => !line.includes("missing-description"))
      .map((line) => line.replace(/server.py:| warning/g, "")),
  ).toEqual([
    "8:9 inexpressible-refinement",
    "10:28 inexpressible-refinement",
    "12:9 inexpressible-refinement",
    "14:23 dynamic-value",
    "17:26 inexpressible-refinement",
    "17:60 dynamic-value",
    "18:5 untyped-parameter",
    "19:17 dynamic-value",
    "20:5 untyped-parameter",
    "24:53 dynamic-value",
    "24:82 dynamic-value",
    "25:13 dynamic-name",
  ]);
  expect(tools.details.input_schema).toMatchObject({
    properties: { even: { type: "integer" } },
    required: ["span", "even", "untyped"],
  });
  expect(tools.literal.input_schema.properties).toEqual({ zone: { type: "string" } });
});

test("tools in a module that is imported but is not a source are pointed out", () => {
  const { found, tools } = build({
    "tool_catalog.yaml": "sources: [app/server.py]",
    "app/server.py": 'from . import more, models\n@mcp.tool()\ndef here(): "Here."',
    "app/more.py": '@mcp.tool()\ndef there(): "There."',
    "app/models.py": "LIMIT = 1",
  });
  expect([Object.keys(tools), found]).toEqual([["here"], ["app/server.py:1:1 note skipped-entry"]]);
});

test("mistakes in the code are reported where they are", () => {
  const { found } = build({
    "broken.py": "@mcp.tool()\ndef broken(a: int:\n    pass",
    "old_script.py": "x = 1\nx = = 2",
    "twice.py": `
      @mcp.tool(name="same")
      def first(a: int): "First."
      @mcp.tool(name="same")
      def second(b: int): "Second."
    `,
  });
  expect(found).toEqual([
    "broken.py:2:18 error syntax-error",
    "old_script.py:2:5 warning syntax-error",
    "twice.py:3:2 error duplicate-tool",
  ]);
});
