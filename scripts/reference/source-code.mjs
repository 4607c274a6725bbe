import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { load } from "../../dist/index.js";
import { block, code, page, table } from "./markdown.mjs";

const TAGS = [
  ...["@title Refund", "@summary Refund an order", "@usage When a parcel is lost.", "@limitations Cards only."],
  ...[
    "@description It is free.",
    "@remarks It takes a day.",
    "@category payments",
    "@group billing",
    "@tags money, orders",
    "@related get_order",
  ],
  ...["@dependencies get_order", "@goal I want my money back", "@when gate 2, 3", "@inputFormat json"],
  ...["@outputFormat markdown", "@core", "@internal", "@disabled", "@experimental", "@alpha", "@beta", "@deprecated"],
  ...["@stability experimental", "@readOnly", "@destructive", "@idempotent", "@openWorld no"],
  ...['@example { "id": "A17" }', "@returns The refund's number."],
];

const TYPESCRIPT = {
  file: "tools.ts",
  declarations: "enum Size { S = 's', L = 'l' }\ninterface Stop { name: string; next?: Stop }",
  types: [
    ...["string", "number", "boolean", "bigint", "unknown", "'a' | 'b'", "Size", "string | null", "string | number[]"],
    ...["Set<string>", "[string, number]", "{ a: string } & { b?: number }", "Record<string, number>"],
    ...["Map<string, number>", "Date", "URL", `\`O-\${number}\``, "Pick<Stop, 'name'>", "keyof Stop", "Stop"],
  ],
  tool: (name, type) => `/** Acts. @tool */\nexport function ${name}(value: ${type}, other: string) {}`,
};

const PYTHON = {
  file: "tools.py",
  declarations: `from datetime import date, datetime, timedelta
from decimal import Decimal
from enum import Enum
from ipaddress import IPv4Address
from pathlib import Path
from typing import Annotated, Any, Literal, TypedDict
from uuid import UUID
from pydantic import BaseModel, EmailStr, Field, HttpUrl, PositiveInt, conint

class Size(Enum):
    S = "s"
    L = "l"

class Box(TypedDict):
    size: int

class Stop(BaseModel):
    next: "Stop | None" = None`,
  types: [
    ...["str", "int", "float", "bool", "bytes", "Any", "date", "datetime", "timedelta", "UUID", "Path", "Decimal"],
    ...["IPv4Address", "HttpUrl", "EmailStr", "PositiveInt", "list[str]", "set[int]", "tuple[str, int]"],
    ...["dict[str, int]", "str | None", 'Literal["a", "b"]', "Size", "Annotated[int, Field(ge=1)]", "conint(le=9)"],
    ...['Annotated[str, "A city."]', "Box", "Stop"],
  ],
  tool: (name, type) => `# @tool\ndef ${name}(value: ${type}, other: str):\n    """Acts."""`,
};

/** The tools that toolreg reads from this source, by id. */
async function read(file, text) {
  const cwd = mkdtempSync(join(tmpdir(), "toolreg-reference-"));
  writeFileSync(join(cwd, file), text);
  const { manifest, diagnostics } = await load(file, { cwd }).finally(() => rmSync(cwd, { recursive: true }));
  if (!manifest) throw new Error(diagnostics.map(({ message }) => message).join("\n"));
  return Object.fromEntries(manifest.tools.map((tool) => [tool.tool_id, tool]));
}

async function tagsTable() {
  const marked = (name, tag = "") => `/**\n * Acts.\n * @tool\n * ${tag}\n */\nexport function ${name}(id: string) {}`;
  const source = [marked("get_order"), ...TAGS.map((tag, index) => marked(`tool${index}`, tag))];
  const tools = await read("tools.ts", source.join("\n"));
  const fieldsOf = ({ tool_id, digest, tokens, binding, ...fields }) => Object.entries(fields);
  const rows = TAGS.map((tag, index) => {
    const set = fieldsOf(tools[`tool${index}`]).filter(
      ([key, value]) => !isDeepStrictEqual(value, tools.get_order[key]),
    );
    return [code(tag), code(JSON.stringify(Object.fromEntries(set)))];
  });
  return table(["Tag", "In the manifest"], rows);
}

async function typesTable({ file, declarations, types, tool }) {
  const tools = await read(
    file,
    [declarations, ...types.map((type, index) => tool(`tool${index}`, type))].join("\n\n"),
  );
  const rows = types.map((type, index) => {
    const { properties, $defs } = tools[`tool${index}`].input_schema;
    return [code(type), code(JSON.stringify({ ...properties.value, $defs }))];
  });
  return table(["Type", "Schema"], rows);
}

export const sourceCodePage = async () =>
  page(
    "Tags and types in source code",
    "These are the readers' own results for typical tags and types. [The guide](../source-code.md) explains how code is read.",
    "## Tags",
    await tagsTable(),
    "## TypeScript types",
    block("ts", TYPESCRIPT.declarations),
    await typesTable(TYPESCRIPT),
    "## Python types",
    block("python", PYTHON.declarations),
    await typesTable(PYTHON),
  );
