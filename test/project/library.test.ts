import { expect, test } from "vitest";
import * as library from "../../src/index.js";
import { EDITS, shop } from "../build/shop.js";
import { project } from "../support/cli.js";
import { tool } from "../support/diagnose.js";

test("each command is a library call that prints nothing", async () => {
  const { dir: cwd, edit } = shop();
  expect(await library.validate(undefined, { cwd })).toEqual({ ok: true, diagnostics: [], tools: 2 });
  expect(await library.build(undefined, { cwd })).toMatchObject({
    ok: true,
    version: { to: "1.0.0", reason: "first" },
  });
  expect((await library.load(undefined, { cwd })).manifest.tools).toHaveLength(2);
  expect((await library.prompt(undefined, { cwd, mode: "condensed" })).text).toContain("buy");
  expect((await library.tokens(undefined, { cwd })).ok).toBe(true);
  edit(EDITS.major);
  expect(await library.diff("1.0.0", undefined, { cwd, failOn: "breaking" })).toMatchObject({
    ok: false,
    report: { bump: "major" },
  });
});

test.each([
  [library.diff, ["1.0.0", undefined, { fail_on: "breaking" }], /"fail_on".*failOn/],
  [library.diff, ["1.0.0", undefined, { failOn: "major" }], /"failOn" must be/],
  [library.build, [undefined, { dry_run: true }], /"dry_run".*dryRun/],
  [library.build, [{ dry_run: true }], /"dry_run".*dryRun/],
  [library.build, [{ dryRun: true }, { force: true }], /one object of options/],
  [library.build, [["a.yaml"]], /takes text/],
  [library.serve, [{ http: { prot: 1 } }], /"http.prot"/],
  [library.compile, ["tool_catalog.yaml"], /takes a catalog/],
  [library.prompt, [undefined, { filter: { tag: ["a"] } }], /"filter.tag"/],
])("a wrong argument is refused, not passed over: %#", async (call, args, message) => {
  await expect(call(...args)).rejects.toMatchObject({
    name: "ToolregError",
    message: expect.stringMatching(message),
  });
});

test("a mistake in a file is returned, and a missing file is thrown", async () => {
  const { dir: cwd, write } = project();
  await expect(library.build(undefined, { cwd })).rejects.toBeInstanceOf(library.ToolregError);
  expect(await library.init(undefined, { cwd })).toMatch(/tool_catalog\.yaml$/);
  write("tool_catalog.yaml", "tools: [");
  expect(await library.build(undefined, { cwd })).toMatchObject({ ok: false, diagnostics: [{ code: "syntax-error" }] });
});

const NOTES = {
  name: "notes",
  tools: {
    find_note: tool("Finds a note by keyword.", {}, { annotations: { readOnlyHint: true } }),
    erase_note: tool("Erases a note for good."),
  },
};

test("the input may be left out, and a value in memory compiles as its file does", async () => {
  const { dir: cwd } = project({ "tool_catalog.json": NOTES });
  const { manifest } = await library.build({ cwd });
  expect(await library.compile(NOTES)).toEqual({ ok: true, diagnostics: [], manifest });
  expect(await library.diff({ cwd })).toMatchObject({ ok: true, report: { changes: [] } });
  expect(await library.diff("1.0.0", { cwd, failOn: "breaking" })).toMatchObject({ ok: true });
  expect(await library.compile({ tools: 3 }, { name: "mine" })).toMatchObject({
    ok: false,
    diagnostics: [{ file: "mine" }],
  });
});

test.each(["readOnly", "read_only"])("show, select and serve keep to a filter with %s", async (key) => {
  const { dir: cwd } = project({ "tool_catalog.json": NOTES });
  const options = { cwd, filter: { [key]: true } };
  expect(await library.show("erase_note", { cwd })).toMatchObject({ ok: true });
  expect(JSON.stringify(await library.show(options))).toMatch(/^(?!.*erase_note).*find_note/);
  const { selection } = await library.select("erase or find a note", options);
  expect(selection.tools.map(({ tool_id }) => tool_id)).toEqual(["find_note"]);

  const { server } = await library.serve({ ...options, http: { port: 0 } });
  const served = await fetch(`${server.url}/manifest`)
    .then((reply) => reply.json())
    .finally(server.close);
  expect(served.tools.map(({ tool_id }) => tool_id)).toEqual(["find_note"]);
  await expect(fetch(`${server.url}/health`)).rejects.toThrow();
});

test.each([
  [library.show, { onWarning() {} }],
  [library.report, {}],
  [library.diff, {}],
  [library.importCatalog, { out: false }],
])("a command parses the catalog once: %#", async (call, options) => {
  const { dir: cwd } = project({ "tool_catalog.json": { ...NOTES, metadata: { isOurs: true } } });
  await library.build({ cwd });
  const parsed = [];
  const acceptsDocument = (value) => void parsed.push(value.metadata?.isOurs);
  const plugins = [library.defineSource({ name: "spy", description: "Counts.", acceptsDocument, readDocument() {} })];
  expect([(await call({ cwd, plugins, ...options })).ok, parsed.filter(Boolean).length]).toEqual([true, 1]);
});
