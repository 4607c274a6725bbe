import { execFileSync } from "node:child_process";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { read } from "../python/support.js";
import { project, repository } from "../support/cli.js";
import { programs } from "./python-programs.js";

/** `PYTHON` may name an environment with another version of FastMCP. */
const python = process.env.PYTHON ?? join(repository, "test/interop/.venv/bin/python");
const run = (...args) => execFileSync(python, ["-B", ...args], { encoding: "utf8", maxBuffer: 2 ** 28 });
const sampling = { seed: Number(process.env.SEED ?? 12), numRuns: Number(process.env.FUZZ_RUNS ?? 120) };

/** References are written out, and what differs only in spelling is dropped. */
function comparable(schema, root = schema) {
  if (typeof schema !== "object" || schema === null || Array.isArray(schema)) return schema;
  const { $ref, $defs, title, ...rest } = schema;
  if ($ref) return comparable({ ...root.$defs[$ref.split("/").at(-1)], ...rest }, root);
  return Object.fromEntries(Object.entries(rest).map(([key, value]) => [key, comparable(value, root)]));
}

const withoutTexts = (schema) =>
  JSON.parse(JSON.stringify(schema, (key, value) => (key === "description" ? undefined : value)));

/** Whatever the reader does not record as unread must be what the server lists. Gives the number of tools read in full. */
function expectAgreement(source, live, { tools, unread }, comparesTexts) {
  const isListUnread = unread.length > 0;
  if (!isListUnread)
    expect(
      tools.map(({ id }) => id),
      source,
    ).toEqual(expect.arrayContaining(live.map(({ name }) => name)));
  for (const { id, fields, unread: parts = [] } of tools) {
    const real = live.find(({ name }) => name === id);
    const isRead = (field) => !parts.some((part) => part.field === field);
    if (!real) {
      expect(isListUnread || !isRead(undefined), `${id} is not offered by\n${source}`).toBe(true);
      continue;
    }
    const view = comparesTexts ? comparable : (schema) => withoutTexts(comparable(schema));
    if (isRead("input_schema")) expect(view(fields.input_schema), source).toEqual(view(real.inputSchema));
    if (isRead("annotations")) expect(fields.annotations, source).toEqual(real.annotations);
    const textOf = (text = "") => (comparesTexts ? text : text.split("\n")[0]).trim();
    if (isRead("description")) expect(textOf(fields.description), source).toBe(textOf(real.description));
  }
  return isListUnread ? 0 : tools.filter((tool) => !tool.unread).length;
}

// The official SDK sends a docstring whole, where toolreg moves its parameters' entries into the schema.
test.each([
  ["mcp", "from mcp.server.mcpserver import MCPServer as Server", false],
  ["fastmcp", "from fastmcp import FastMCP as Server", true],
])(
  "generated programs are read as %s serves them, or are said to be read in part",
  (sdk, serverImport, comparesTexts) => {
    const sources = fc.sample(programs(serverImport), sampling);
    const folder = project(Object.fromEntries(sources.map((source, index) => [`program_${index}.py`, source])));
    const listed = JSON.parse(run(join(repository, "test/interop/fixtures/python/list_programs.py"), folder.path(".")));
    const version = run("-c", `from importlib.metadata import version; print(version("${sdk}"))`);
    const readInFull = sources.map((source, index) => {
      const reading = read({ "server.py": source, "requirements.txt": `${sdk}==${version}` });
      return expectAgreement(source, listed[`program_${index}.py`], reading, comparesTexts);
    });
    // A reader that called everything unread would agree too.
    expect(readInFull.reduce((a, b) => a + b)).toBeGreaterThan(Object.values(listed).flat().length / 2);
  },
);
