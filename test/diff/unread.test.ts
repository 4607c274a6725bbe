import { describe, expect, test } from "vitest";
import { diff, diffManifests } from "../../src/index.js";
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
    report: { coverage: { tools: 1, partial: [{ file: "api.json", reason: expect.stringContaining("left out") }] } },
  });
});
