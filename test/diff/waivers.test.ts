import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { accept, diff, diffManifests } from "../../src/index.js";
import { project, repository } from "../support/cli.js";
import { manifestOf } from "../support/manifest.js";

const catalog = ({ description = "Finds rows.", sort = "[new, top]", rest = "" } = {}) => `# The shop's tools.
name:   shop
tools:
  search:
    description: ${description}   # keep it short
    schema:
      type: object
      properties:
        sort: { enum: ${sort}, description: ${description} }
${rest}`;

const narrowed = (rest = "") => catalog({ sort: "[new]", rest });
const gate = (dir, old, failOn = "breaking") => diff(old, { cwd: dir, failOn });

test("accept adds only the waiver, which survives a rewording, and --prune takes it out again", async () => {
  const { dir, run, read, write } = project({ "old.yaml": catalog(), "tool_catalog.yaml": narrowed() });
  const { status, stderr } = run("diff", "old.yaml", "--fail-on", "breaking");
  expect([status, stderr]).toEqual([1, expect.stringContaining('toolreg accept old.yaml --reason "Say why"')]);

  const [{ fingerprint }] = (await gate(dir, "old.yaml")).failing;
  expect(run("accept", "old.yaml", "--reason", "Unused: see #4").stdout).toContain(`accepted ${fingerprint}  search:`);
  expect(read("tool_catalog.yaml")).toBe(
    narrowed(`accepted_changes:\n  - { fingerprint: ${fingerprint}, reason: "Unused: see #4" }\n`),
  );
  write("reworded.yaml", catalog({ description: "Looks rows up." }));
  write("wider.yaml", catalog({ sort: "[new, top, old]" }));
  const verdicts = await Promise.all(["old.yaml", "reworded.yaml", "wider.yaml"].map((old) => gate(dir, old)));
  expect(verdicts.map(({ ok }) => ok)).toEqual([true, true, false]);
  expect((await accept("old.yaml", { cwd: dir, reason: "Again", prune: true })).path).toBeUndefined();

  write("deployed.yaml", narrowed());
  expect(run("diff", "deployed.yaml", "--format", "markdown").stdout).toContain("<summary>1 spent waiver</summary>");
  expect(run("accept", "deployed.yaml", "--prune").stdout).toContain(`removed  ${fingerprint}`);
  expect(read("tool_catalog.yaml")).toBe(narrowed());
});

test("accept takes only what it is told to, however the waivers are written", async () => {
  const extra = "  drop: { description: Drops rows., schema: { type: object } }\n";
  const { dir, read } = project({
    "old.yaml": catalog({ rest: extra }),
    "tool_catalog.yaml": narrowed("acceptedChanges: deadbeef\n"),
    "api.json": { openapi: "3.1.0", paths: { "/a": { get: { summary: "Gets a." } } } },
  });
  const [first, second] = (await gate(dir, "old.yaml")).failing;
  const options = { cwd: dir, reason: "Meant" };
  await expect(accept("old.yaml", { ...options, only: ["0000aaaa"] })).rejects.toThrow("No change has");
  await expect(accept("old.yaml", { cwd: dir })).rejects.toThrow("needs a reason");
  await expect(accept("old.yaml", "api.json", options)).rejects.toThrow("kept in a catalog");
  await accept("old.yaml", { ...options, only: [first.fingerprint], prune: true });
  expect(read("tool_catalog.yaml")).toContain(
    `acceptedChanges: [ { fingerprint: ${first.fingerprint}, reason: Meant } ]`,
  );
  expect((await gate(dir, "old.yaml")).failing).toEqual([second]);
});

test("waivers that the first release wrote still match, and a definition needs those of all its uses", async () => {
  const stored = (name) => readFileSync(join(repository, "test/project/released/format-1/waivers", name), "utf8");
  const { dir, write } = project({ "old.yaml": stored("old.yaml"), "tool_catalog.yaml": stored("new.yaml") });
  const { failing, report } = await gate(dir, "old.yaml", "any");
  expect([failing, report.unused_waivers, report.changes.length]).toEqual([[], [], 6]);

  write("tool_catalog.yaml", stored("new.yaml").replace(/.*\/to\/zip.*\n/, ""));
  expect((await gate(dir, "old.yaml")).failing).toMatchObject([{ definition: "address" }]);
});

test("so do those that hashed unused definitions or descriptions in the order in which they were written", async () => {
  const cwd = join(repository, "test/project/released/format-1/waivers-in-key-order");
  const { failing, report } = await diff("old.yaml", "new.yaml", { cwd, failOn: "any" });
  expect([failing, report.unused_waivers, report.changes.length]).toEqual([[], [], 3]);
});

test("the waiver of a removal still holds when a new tool makes it look like a rename", () => {
  const named = (tool_id) => manifestOf([{ tool_id, description: "Exports every row as CSV." }]);
  const accepted = diffManifests(named("export_rows"), manifestOf([])).changes;
  expect(diffManifests(named("export_rows"), named("exportRows"), { accepted }).changes).toMatchObject([
    { kind: "tool-renamed", waived: "accepted" },
  ]);
});

test("--fail-on caution and `gate` fail on a lost hint, and not on a new tool", async () => {
  const readOnly = catalog().replace("    schema:", "    annotations: { readOnlyHint: true }\n$&");
  const added = "  ping: { description: Pings., schema: { type: object } }\n";
  const { dir, write } = project({ "old.yaml": readOnly });
  const failing = async (settings, failOn) => {
    write("tool_catalog.yaml", narrowed(added + settings));
    return (await gate(dir, "old.yaml", failOn)).failing.map(({ kind }) => kind);
  };
  const [broken, lost] = ["parameter-enum-narrowed", "tool-no-longer-read-only"];
  expect(await failing("", "breaking")).toEqual([broken]);
  expect(await failing("", "caution")).toEqual([broken, lost]);
  expect(await failing(`gate: { ${lost}: fail, ${broken}: pass }`, "breaking")).toEqual([lost]);
  expect(await failing("gate: { tool-added: pass }", "minor")).toEqual([broken, lost]);
});

test("a misspelt kind is an error, and a `gate` that is not toolreg's changes nothing", async () => {
  const { dir, write } = project({ "old.yaml": catalog() });
  const outcome = (rest) => {
    write("tool_catalog.yaml", catalog({ rest }));
    return gate(dir, "old.yaml", "any");
  };
  expect(await outcome("gate: { tool-aded: fail }")).toMatchObject({
    ok: false,
    diagnostics: [{ line: 10, fix: 'Did you mean "tool-added"?' }],
  });
  expect(await outcome("gate: 3\nbuild: { versioning: semver }")).toMatchObject({
    ok: true,
    diagnostics: [{ severity: "warning" }, { severity: "warning" }],
  });
});
