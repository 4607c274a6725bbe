import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { project, toolreg } from "../support/cli.js";

const schema = { type: "object", properties: { q: { type: "string" } } };
const catalog = (tool) => ({ tools: { find: { description: "Find.", schema, ...tool } } });
const urisOf = ({ runs }) => runs[0].results.map(({ locations }) => locations[0].physicalLocation.artifactLocation.uri);

describe("in a monorepo", () => {
  function monorepo() {
    const folder = project({ "apps/bot/tool_catalog.json": catalog({ schema: { ...schema, required: [] } }) });
    const git = (...args) =>
      execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], { cwd: folder.dir });
    git("init", "-q");
    git("add", ".");
    git("commit", "-qm", "Start");
    folder.write("apps/bot/tool_catalog.json", catalog({ description: "", schema: { ...schema, required: ["q"] } }));
    const run = (args, GITHUB_WORKSPACE = "") =>
      toolreg(args, { cwd: folder.path("apps/bot"), env: { GITHUB_WORKSPACE } });
    return { ...folder, run };
  }

  test("paths start at git's root", () => {
    const { run } = monorepo();
    const file = "apps/bot/tool_catalog.json";
    expect(urisOf(run(["validate", "--format", "sarif"]).json)).toEqual([file]);
    expect(run(["validate", "--format", "github"]).stdout).toContain(`::warning file=${file},`);
    expect(run(["diff", "git:HEAD", "--format", "github"]).stdout).toContain(`::error file=${file},`);
    expect(run(["diff", ".", "git:HEAD", "--format", "github", "--fail-on", "minor"]).stdout).toContain(
      `file=${file},`,
    );
    expect(run(["validate", "--format", "json"]).json.diagnostics[0].file).toBe("tool_catalog.json");
  });

  test("or at GITHUB_WORKSPACE, if the work is inside it", () => {
    const { run, path } = monorepo();
    const uris = (workspace) => urisOf(run(["validate", "--format", "sarif"], workspace).json);
    expect([uris(path("apps")), uris(project().dir)]).toEqual([
      ["bot/tool_catalog.json"],
      ["apps/bot/tool_catalog.json"],
    ]);
  });
});

test("every SARIF result has a location, and every rule its descriptions", () => {
  const { run } = project({ "catalogs/tool_catalog.json": { ...catalog({}), build: { model: "gpt-6-sol" } } });
  const { json } = run("build", "--dry-run", "--format", "sarif");
  const [{ results, tool }] = json.runs;
  const physicalLocation = { artifactLocation: { uri: "catalogs/tool_catalog.json" }, region: { startLine: 1 } };
  expect(results).toMatchObject([{ ruleId: "needs-responses-api", locations: [{ physicalLocation }] }]);
  const said = { text: expect.stringContaining("Chat Completions") };
  expect(tool.driver.rules).toMatchObject([{ shortDescription: said, fullDescription: said, help: said }]);
});

describe("hostile text", () => {
  const description =
    "Find.\n  ::error::forged\nx ##[error]forged ##vso[task.complete] \u009b2J \u007f \u202egnp.exe \u200f";
  const UNSAFE = /[^\P{Cc}\n]|\p{Bidi_Control}|^\s*::|##(vso)?\[/mu;
  const run = (...args) => project({ "old.json": catalog({}), "new.json": catalog({ description }) }).run(...args);

  test.each([
    "show find --from new.json",
    "show find --from new.json --format json",
    "diff old.json new.json",
    "diff old.json new.json --format json",
    "diff old.json new.json --format markdown",
    "tokens new.json --dropped",
  ])("is harmless in `%s`", (command) => {
    const { stdout, stderr } = run(...command.split(" "));
    expect(stdout).toContain("forged");
    expect(stdout + stderr).not.toMatch(UNSAFE);
  });

  test("keeps its value in JSON, and its bytes in a prompt", () => {
    expect(run("show", "find", "--from", "new.json", "--format", "json").json.description).toBe(description);
    expect(run("prompt", "--from", "new.json").stdout).toContain("##[error]forged");
  });
});
