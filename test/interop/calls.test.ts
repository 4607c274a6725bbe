import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Registry } from "../../src/core/index.js";
import { project, repository } from "../support/cli.js";

// Each tool is read from its source, and each value is put to the real framework and to resolveCall.

const VALUES = {
  at: ["2026-03-01T19:00:00Z", "2026-03-01T19:00:00", "2026-03-01T19:00", "2026-03-01 19:00:00.5+0100", "2026-03-01"],
  day: ["2026-03-01", "2026-03-01T00:00:00"],
  clock: ["19:00:00Z", "19:00:00", "19:00", "19:00:00.25"],
  span: ["PT1H", "PT1.5S", "-P1D", "P1W", "1 day, 01:00:00", "01:30:00"],
  site: ["https://example.com/wiki/Köln", "https://example.com/a?filter[x]=1", "https://bücher.example/a b|c"],
  key: ["123e4567-e89b-42d3-a456-426614174000", "123e4567e89b42d3a456426614174000"],
  price: [19.99, 0.07, 1.1, 4.35],
  word: ["abc", "José", "日本語", "٣"],
  letters: ["abc", "ABC", "Köln"],
  code: ["ab-1", "AB-1", "Ab-٣"],
};
const NONSENSE = {
  at: ["tomorrow", "2026-02-30T19:00", "2026-03-01T25:00"],
  day: ["2026-13-01", "2026-03-01T01:00:00"],
  clock: ["7pm", "19", "19:60"],
  span: ["an hour", "P", "5"],
  site: ["example.com", ""],
  key: ["123e4567"],
  price: [0.075],
  word: ["a b", "José!"],
  letters: ["a1", "ö_"],
  code: ["a1-1"],
};
const callsOf = (table) =>
  Object.entries(table).flatMap(([name, values]) =>
    (name === "at" ? ["at", "naive"] : [name]).flatMap((key) => values.map((value) => ({ [key]: value }))),
  );
const [plausible, nonsense] = [callsOf(VALUES), callsOf(NONSENSE)];

function expectAgreement(folder, file, command, ...args) {
  const input = JSON.stringify([...plausible, ...nonsense]);
  const verdicts = JSON.parse(execFileSync(command, args, { cwd: folder.dir, input, encoding: "utf8" }));
  const { status, stderr } = folder.run("build", file, "--target", "mcp", "--level", "none");
  expect(status, stderr).toBe(0);
  const registry = Registry.from(folder.readJson("dist-manifests/gpt_tools_manifest.json"));
  const passes = (call) => registry.resolveCall({ target: "mcp", name: "book", arguments: JSON.stringify(call) }).ok;

  const accepted = plausible.filter((_, index) => verdicts[index]);
  expect(accepted.length).toBeGreaterThan(plausible.length / 2);
  expect(accepted.filter((call) => !passes(call))).toEqual([]);
  expect(nonsense.filter((call, index) => passes(call) && !verdicts[plausible.length + index])).toEqual([]);
}

test("a call that Pydantic accepts passes, and nonsense does not", () => {
  const folder = project({
    "server.py": String.raw`
from datetime import date, datetime, time, timedelta
from typing import Annotated
from uuid import UUID
from mcp.server.mcpserver import MCPServer
from pydantic import Field, HttpUrl, NaiveDatetime

server = MCPServer("tables")

@server.tool()
def book(
    at: datetime | None = None,
    naive: NaiveDatetime | None = None,
    day: date | None = None,
    clock: time | None = None,
    span: timedelta | None = None,
    site: HttpUrl | None = None,
    key: UUID | None = None,
    price: Annotated[float, Field(multiple_of=0.01)] = 1,
    word: Annotated[str, Field(pattern=r"^\w+\b$")] = "a",
    letters: Annotated[str, Field(pattern=r"^[^\W\d_]+$")] = "a",
    code: Annotated[str, Field(pattern=r"^(?i:[a-z]+)-\d$")] = "a-1",
) -> str:
    """Book a table."""
    return "ok"
`,
    "judge.py": `
import asyncio, json, sys
from server import server

async def passes(call):
    try:
        return not (await server.call_tool("book", call)).is_error
    except Exception:
        return False

print(json.dumps([asyncio.run(passes(call)) for call in json.load(sys.stdin)]))
`,
  });
  expectAgreement(folder, "server.py", join(repository, "test/interop/.venv/bin/python"), "-B", "judge.py");
});

test.each([
  ["zod/v3", (name) => `z.string().${name}`],
  ["zod/v4", (name) => (/^(url|uuid)/.test(name) ? `z.${name}` : `z.iso.${name}`)],
])("a call that %s accepts passes, and nonsense does not", (zod, format) => {
  const folder = project({
    "server.mjs": String.raw`
import { tool } from "ai";
import { z } from "${zod}";

export const book = tool({
  description: "Book a table.",
  inputSchema: z.object({
    at: ${format("datetime({ offset: true })")},
    naive: ${format("datetime({ local: true })")},
    day: ${format("date()")},
    clock: ${format("time()")},
    span: ${format("duration()")},
    site: ${format("url()")},
    key: ${format("uuid()")},
    price: z.number().multipleOf(0.01),
    word: z.string().regex(/^\w+$/),
    letters: z.string().regex(/^\p{L}+$/u),
    code: z.string().regex(/^[a-z]+-\d$/),
  }).partial(),
});
`,
    "judge.mjs": `
import { json } from "node:stream/consumers";
import { book } from "./server.mjs";
console.log(JSON.stringify((await json(process.stdin)).map((call) => book.inputSchema.safeParse(call).success)));
`,
  });
  symlinkSync(join(repository, "test/interop/node_modules"), folder.path("node_modules"), "junction");
  expectAgreement(folder, "server.mjs", process.execPath, "judge.mjs");
});
