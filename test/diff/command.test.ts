import { describe, expect, test } from "vitest";
import { project, toolreg } from "../support/cli.js";
import { gitProject } from "../support/git.js";

const catalog = ({ max = 100, header = "", extra = "" } = {}) => `${header}
tools:
  search:
    description: Finds documents.
    ${extra}
    schema:
      type: object
      properties:
        query: { type: string }
        limit: { type: integer, maximum: ${max} }
`;

const pair = (old, next) => project({ "old.yaml": catalog(old), "tool_catalog.yaml": catalog(next) });

describe("the two sides", () => {
  test("by default, the last build and the catalog, under the number that the next build gives", () => {
    const folder = project({ "tool_catalog.yaml": catalog() });
    expect(folder.run("diff")).toMatchObject({ status: 2, stderr: expect.stringContaining("Run `toolreg build`") });
    folder.run("build");
    folder.write("tool_catalog.yaml", catalog({ max: 50 }));
    const preview = folder.run("diff", "--format", "json");
    expect(preview.status).toBe(0);
    expect(preview.json).toMatchObject({ from: "1.0.0", to: "2.0.0", bump: "major" });

    folder.run("build");
    expect(folder.readJson("dist-manifests/reports/diff.json")).toMatchObject(preview.json);
    expect(folder.run("diff", "v1.0.0", "2.0.0", "--format", "json").json).toEqual(preview.json);
    expect(folder.run("diff", "1.5.0")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("It holds 2.0.0 and 1.0.0."),
    });
  });

  test("the same tools in another shape, from standard input, are no change", () => {
    const tool = { name: "ping", description: "Pings.", parameters: { type: "object", properties: {} } };
    const { dir } = project({ "list.json": [{ type: "function", function: tool }] });
    const run = toolreg(["diff", "-", "list.json", "--fail-on", "any"], { cwd: dir, input: JSON.stringify([tool]) });
    expect(run).toMatchObject({
      status: 0,
      stdout: "1 tool read in full.\nstdin → list.json: no changes.\n",
      stderr: "",
    });
  });

  test("git:REF reads that revision's sources and leaves the working tree alone", () => {
    const repo = gitProject({ "tool_catalog.yaml": "sources: [tools/*.yaml]", "tools/search.yaml": catalog() });
    repo.write("tools/search.yaml", catalog({ max: 50 }));
    const { status, stdout } = repo.run("diff", "git:main", "--fail-on", "breaking", "--format", "github");
    expect(status).toBe(1);
    expect(stdout).toMatch(/^::error file=tools\/search.yaml,line=10,.*`limit` must now be at most 50/m);
    expect(repo.git("status", "--porcelain")).toBe(" M tools/search.yaml\n");
    repo.git("remote", "add", "origin", repo.dir);
    expect(repo.run("diff", "git:origin/next")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("git fetch origin next:refs/remotes/origin/next"),
    });
  });

  test("sources that a revision does not have are not passed over in silence", () => {
    const repo = gitProject({
      ".gitignore": "generated",
      "tool_catalog.yaml": catalog({ header: "sources: [generated/*.json]" }),
      "generated/tools.json": [{ name: "ping", input_schema: {} }],
    });
    expect(repo.run("diff", "git:main").stderr).toMatch(/main:tool_catalog.yaml.*generated\/\*\.json/s);
  });

  test("lint findings do not stop it", () => {
    const folder = pair({}, { extra: "dependencies: [nowhere, search]\n    sample_call: { input: { limit: many } }" });
    expect(folder.run("validate").status).toBe(1);
    expect(folder.run("diff", "old.yaml")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("now depends on `nowhere`"),
    });
  });

  test("a remote $ref and a $ref loop are refused with their places", () => {
    const listing = (a) => [{ name: "t", input_schema: { properties: { a } } }];
    const folder = project({
      "old.json": listing({ $ref: "https://example.com/a.json" }),
      "new.json": listing({ $ref: "#/properties/a" }),
    });
    const { status, json } = folder.run("diff", "old.json", "new.json", "--format", "json");
    expect(status).toBe(1);
    expect(json.diagnostics).toMatchObject([
      { code: "remote-ref", file: "old.json", line: 7 },
      { code: "ref-loop", file: "new.json", line: 7 },
    ]);
  });
});

describe("the gate", () => {
  test("it needs an explicit old side", () => {
    expect(pair().run("diff", "--fail-on", "breaking")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("any rebuilt branch would pass"),
    });
  });

  test("a waiver accepts one break, and not a later one", () => {
    const folder = pair({}, { max: 50 });
    const gate = () => folder.run("diff", "old.yaml", "--fail-on", "breaking");
    const failed = gate();
    expect(failed.status).toBe(1);
    const header = failed.stderr.slice(failed.stderr.indexOf("accepted_changes:"));
    folder.write("tool_catalog.yaml", catalog({ max: 50, header }));
    expect(gate()).toMatchObject({ status: 0, stdout: expect.stringMatching(/Accepted: Say why.*major/s) });

    folder.write("old.yaml", catalog({ max: 80 }));
    expect(gate()).toMatchObject({ status: 1, stdout: expect.stringMatching(/The waiver `\w{8}` matches no change/) });
  });

  test("--exact sees that a new optional parameter restricts an open object", () => {
    const folder = project({ "old.yaml": catalog().replace(/.*limit.*/, ""), "tool_catalog.yaml": catalog() });
    expect(folder.run("diff", "old.yaml", "--fail-on", "breaking").status).toBe(0);
    expect(folder.run("diff", "old.yaml", "--fail-on", "breaking", "--exact").status).toBe(1);
  });
});
