import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { sampleValue } from "../../src/core/schema/index.js";
import { repository } from "../support/cli.js";

const AWKWARD =
  'Ends */ early, "quoted" \\N{x} C:\\users \\ """ @deprecated\n// @ts-nocheck\n# type: ignore\u2028\u202e \0"';

/** Names and text that break a careless generator. */
export const awkwardCatalog = {
  tools: {
    class: { description: AWKWARD, schema: { properties: { from: { type: "string", description: AWKWARD } } } },
    "2fa.check": { description: "Checks.", schema: { properties: { "a-b": { enum: [AWKWARD, 1.5, true, null] } } } },
    get_user: { description: "One.", schema: { properties: { list: { type: "array", items: { type: "string" } } } } },
    getUser: { description: "Two.", schema: { properties: { __x: { type: "integer" } }, required: ["__x"] } },
    查询: { description: "Three.", schema: { properties: {} } },
    tree: {
      description: "Walks a tree.",
      schema: {
        properties: { node: { $ref: "#/$defs/Record" }, again: { anyOf: [{ $ref: "#" }, { type: "null" }] } },
        required: ["node"],
        $defs: { Record: { properties: { kids: { type: "array", items: { $ref: "#/$defs/Record" } } } } },
      },
      output_schema: { type: "object", properties: { size: { type: "integer" } }, required: ["size"] },
    },
    pay: {
      description: "Pays.",
      schema: {
        properties: { amount: { type: "number" } },
        required: ["amount"],
        oneOf: [
          { properties: { card: { type: "string" } }, required: ["card"] },
          { properties: { iban: { type: "string" } }, required: ["iban"] },
        ],
      },
    },
  },
};

/** Each tool's own sample call, or else the one that `help` shows. */
export const sampleCalls = (tools) =>
  tools
    .map((tool) => [tool.tool_id, tool.example_call?.input ?? sampleValue(tool.input_schema)])
    .filter(([, call]) => call);

export const typescriptSamples = (tools) =>
  sampleCalls(tools)
    .map(
      ([id, call], index) =>
        `export const sample${index}: ToolArguments[${JSON.stringify(id)}] = ${JSON.stringify(call)};\n`,
    )
    .join("");

/** What `tsc --strict` says about these files. */
export function typeCheck(dir, files) {
  const flags = ["--strict", "--noEmit", "--pretty", "false", "--module", "nodenext", "--noUnusedLocals"];
  const tsc = join(repository, "node_modules/typescript/bin/tsc");
  const { status, stdout, stderr } = spawnSync(process.execPath, [tsc, ...flags, ...files], {
    cwd: dir,
    encoding: "utf8",
  });
  return { status, output: stdout + stderr };
}
