import { describe, expect, test } from "vitest";
import { build, diff, diffManifests, diffMarkdown } from "../../src/index.js";
import { diffAnnotations } from "../../src/report/index.js";
import { project } from "../support/cli.js";
import { manifestOf } from "../support/manifest.js";

const piece = (digest, rest = {}) => ({ tool: "a", field: "input_schema", reason: "`X` is unknown", digest, ...rest });
const withUnread = (...unread) => ({ ...manifestOf([{ tool_id: "a" }, { tool_id: "b" }]), unread });

describe("unread code", () => {
  test.each([
    ["changed", [piece("1")], [piece("2")], "unread-code-changed"],
    ["came", [], [piece("1")], "unread-code-changed"],
    ["went", [piece("1"), piece("2")], [piece("1")], "unread-code-changed"],
    [
      "registers other tools",
      [piece("1", { tool: undefined })],
      [piece("2", { tool: undefined })],
      "unread-code-changed",
    ],
    ["is wording", [], [piece("1", { field: "description" })], "unread-wording-changed"],
  ])("that %s is unproven", (_, old, next, kind) => {
    const report = diffManifests(withUnread(...old), withUnread(...next));
    expect(report).toMatchObject({ bump: "major", changes: [{ kind, severity: "unproven" }] });
  });

  test("that only moved is no change", () => {
    const moved = withUnread(piece("2", { file: "b.ts" }), piece("1", { line: 9 }));
    expect(diffManifests(withUnread(piece("1"), piece("2")), moved)).toMatchObject({ bump: "none", changes: [] });
  });

  test("needs a new waiver each time that it changes", () => {
    const accepted = diffManifests(withUnread(piece("1")), withUnread(piece("2"))).changes;
    const waived = (digest) =>
      diffManifests(withUnread(piece("1")), withUnread(piece(digest)), { accepted }).changes[0].waived;
    expect([waived("2"), waived("3")]).toEqual(["accepted", undefined]);
  });
});

test("an API's operation that had to be left out is a gap in coverage", async () => {
  const broken = { parameters: [{ name: "q", in: "query", schema: { $ref: "#/components/schemas/Gone" } }] };
  const paths = { "/a": { get: { summary: "Gets a." } }, "/b": { get: { summary: "Gets b.", ...broken } } };
  const { dir: cwd } = project({ "api.json": { openapi: "3.1.0", paths } });
  expect(await diff("api.json", "api.json", { cwd, failOnUnread: true })).toMatchObject({
    ok: false,
    report: {
      coverage: {
        tools: 2,
        partial: [{ tool: "get_b", file: "api.json", reason: expect.stringContaining("left out") }],
      },
    },
  });
});

const server = (values, comment = "") => `import { z } from "zod/v4";
import { PRESETS } from "some-package";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
const server = new McpServer({ name: "x", version: "1" });${comment}
server.registerTool("ping", { description: "Pings.", inputSchema: {} }, async () => ({ content: [] }));
server.registerTool(
  "throttle",
  { description: "Throttles.", inputSchema: { mode: z.enum([${values}...Object.keys(PRESETS)]) } },
  async () => ({ content: [] }),
);
`;

describe("a server with a schema that cannot be read", () => {
  const files = { "tool_catalog.yaml": "sources: [src/server.ts]", "src/server.ts": server('"offline", ') };
  const small = { targets: ["mcp"], levels: ["none"] };

  test("fails against a stored manifest once that code changes, and not for a comment", async () => {
    const { dir: cwd, write, run } = project(files);
    const first = await build({ cwd, ...small });
    expect(first.manifest.unread).toMatchObject([{ tool: "throttle", file: "src/server.ts" }]);

    write("src/server.ts", server("'offline',", "\n// A comment.\n"));
    expect((await build({ cwd, ...small, check: true })).ok).toBe(true);
    const same = await diff("1.0.0", { cwd, failOn: "any" });
    expect(same).toMatchObject({
      ok: true,
      report: { coverage: { tools: 2, partial: [{ tool: "throttle", line: 10 }] } },
    });
    expect(same.diagnostics.map(({ severity }) => severity)).toContain("warning");

    write("src/server.ts", server(""));
    const { status, stdout } = run("diff", "1.0.0", "--fail-on", "breaking", "--format", "github");
    expect([status, stdout]).toEqual([1, expect.stringMatching(/^::error file=src\/server.ts,line=8,.*unread-code/m)]);
    const { manifest } = await build({ cwd, ...small });
    expect([manifest.version, manifest.digest]).toEqual(["2.0.0", first.manifest.digest]);
  });

  test.each(["text", "markdown", "github"])("states its coverage as %s, and fails --fail-on-unread", (format) => {
    const { status, stdout } = project(files).run("diff", ".", ".", "--fail-on-unread", "--format", format);
    expect(status).toBe(1);
    expect(stdout).toContain("1 tool read in full, 1 in part.");
    expect(stdout).toMatch(/src\/server.ts(:|,line=)8/);
  });
});

test("unread code that many tools share is reported once", () => {
  const ids = ["a", "b", "c", "d", "e"];
  const sharing = (digest) => ({
    ...manifestOf(ids.map((tool_id) => ({ tool_id }))),
    unread: ids.map((tool) => piece(digest, { tool, file: "flags.ts", line: 3 })),
  });
  const report = diffManifests(sharing("1"), sharing("2"));
  expect(report.changes).toHaveLength(5);
  expect(diffMarkdown(report).match(/.*flags\.ts:3.*/g)).toEqual([
    expect.stringMatching(/`d` and 1 more.*could not be read, and changed(?!.*<sub>)/),
    expect.stringContaining("`a`, `b`, `c` and 2 more at"),
  ]);
  expect(diffAnnotations(report, [], ({ place }) => place).match(/^::error.*/gm)).toHaveLength(1);
});

test("with --inputs-only, unread code is a gap against a list, and a change against other code", async () => {
  const listed = (name, inputSchema) => ({ name, description: "Lives.", inputSchema });
  const mode = { type: "object", properties: { mode: { enum: ["offline"] } }, required: ["mode"] };
  const { dir: cwd } = project({
    "live.json": { tools: [listed("ping", { type: "object" }), listed("throttle", mode)] },
    "old.ts": server('"offline", '),
    "new.ts": server(""),
  });
  const gate = (old, next) => diff(old, next, { cwd, inputsOnly: true, failOn: "breaking" });
  expect(await gate("live.json", "old.ts")).toMatchObject({
    ok: true,
    report: { coverage: { partial: [{ tool: "throttle" }] } },
  });
  expect((await gate("old.ts", "new.ts")).ok).toBe(false);
});
