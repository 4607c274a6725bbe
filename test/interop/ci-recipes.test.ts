import { spawnSync } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { bin, localEnv, project, repository } from "../support/cli.js";
import { gitProject } from "../support/git.js";

const manual = readFileSync(join(repository, "docs/ci.md"), "utf8");

function recipe(heading) {
  const section = manual.split("\n## ").find((text) => text.startsWith(heading));
  return section.match(/```\w+\n(.*?)```/s)[1];
}

/** Runs a recipe as written, with this checkout in the place of an installed toolreg. */
function shell(script, folder, env = {}) {
  const commands = project({ npx: `#!/bin/sh\nshift\nexec "${process.execPath}" "${bin}" "$@"\n`, npm: "#!/bin/sh\n" });
  for (const name of ["npx", "npm"]) chmodSync(commands.path(name), 0o755);
  const identity = ["AUTHOR", "COMMITTER"].flatMap((role) => [
    [`GIT_${role}_NAME`, "Test"],
    [`GIT_${role}_EMAIL`, "test@example.com"],
  ]);
  const PATH = [commands.dir, process.env.PATH].join(delimiter);
  const options = { cwd: folder.dir, env: { ...localEnv, ...Object.fromEntries(identity), ...env, PATH } };
  return spawnSync("bash", ["-e", "-c", script], { ...options, encoding: "utf8" });
}

function release(repo, ...ids) {
  const tools = ids.map((id) => `  ${id}:\n    description: Runs ${id}.\n    schema: { type: object }\n`);
  repo.write("tool_catalog.yaml", `version: 1.4.0\ntools:\n${tools.join("")}`);
  expect(repo.run("build").status).toBe(0);
  repo.commit();
}

/** A shallow clone of a pull request that removes `search`, merged into a base that has gained `upload` meanwhile. */
function pullRequest() {
  const origin = gitProject();
  release(origin, "fetch", "search");
  origin.git("checkout", "--quiet", "-b", "feature");
  release(origin, "fetch");
  origin.git("checkout", "--quiet", "main");
  release(origin, "fetch", "search", "upload");
  const base = origin.git("rev-parse", "HEAD").trim();
  origin.git("checkout", "--quiet", "-b", "merged");
  origin.git("merge", "--quiet", "--no-commit", "--strategy=ours", "feature");
  release(origin, "fetch", "upload");
  const clone = project();
  origin.git("clone", "--quiet", "--depth=1", pathToFileURL(origin.dir).href, clone.dir);
  return { clone, base };
}

test("actionlint accepts the workflow, the action and its steps", () => {
  const definition = readFileSync(join(repository, "action.yml"), "utf8");
  const { inputs, outputs, runs } = parse(definition);
  const repo = gitProject({ "toolreg/action.yml": definition });
  const lint = (workflow) => {
    repo.write(".github/workflows/tools.yml", workflow);
    return spawnSync("actionlint", { cwd: repo.dir, encoding: "utf8" });
  };
  const workflow = recipe("GitHub Actions").replace("OWNER/toolreg@COMMIT", "./toolreg");
  expect(lint(workflow).error, "actionlint must be on PATH").toBeUndefined();
  expect(lint(workflow)).toMatchObject({ status: 0, stdout: "" });
  expect(lint(`${workflow}        with: { fail-no: any }\n`).stdout).toContain('input "fail-no" is not defined');

  // It does not look into a composite action's steps, so they are given to it as a job.
  const declared = Object.fromEntries(Object.keys(inputs).map((name) => [name, { type: "string" }]));
  const values = Object.fromEntries(Object.entries(outputs).map(([name, { value }]) => [name, value]));
  const job = { "runs-on": "ubuntu-latest", outputs: values, steps: runs.steps };
  const asJob = stringify({ on: { workflow_call: { inputs: declared } }, jobs: { job } });
  expect(lint(asJob)).toMatchObject({ status: 0, stdout: "" });
  expect(lint(asJob.replace("inputs.base", "inputs.bass")).status).toBe(1);
  for (const name of [...Object.keys(inputs), ...Object.keys(outputs)]) expect(manual).toContain(`\`${name}\``);
});

test("the pre-commit hooks pass a built catalog, and fail on stale outputs and on an error", () => {
  const hooks = parse(readFileSync(join(repository, ".pre-commit-hooks.yaml"), "utf8"));
  for (const { id } of hooks) expect(recipe("Before a commit")).toContain(id);
  const repo = gitProject();
  const statuses = () => hooks.map(({ entry }) => shell(`npx ${entry}`, repo).status);
  release(repo, "fetch");
  expect(statuses()).toEqual([0, 0]);
  repo.write("tool_catalog.yaml", repo.read("tool_catalog.yaml").replace("Runs", "Starts"));
  expect(statuses()).toEqual([0, 1]);
  repo.write("tool_catalog.yaml", "tools: [");
  expect(statuses()).toEqual([1, 1]);
});

test("the GitLab job fetches its base, writes the report and fails on a break", () => {
  const { script, artifacts } = parse(recipe("GitLab")).tools;
  const { clone, base } = pullRequest();
  expect(shell(script.join("\n"), clone, { CI_MERGE_REQUEST_DIFF_BASE_SHA: base }).status).toBe(1);
  expect(clone.read(artifacts.paths[0])).toMatch(/`search`.*was removed/);
});

test("the deploy recipe lets a compatible release through and stops a break", () => {
  const repo = gitProject({ "deploy.sh": "#!/bin/sh\n" });
  chmodSync(repo.path("deploy.sh"), 0o755);
  release(repo, "fetch");
  repo.write("deployed/gpt_tools_manifest.json", repo.read("dist-manifests/gpt_tools_manifest.json"));
  release(repo, "fetch", "search");
  expect(shell(recipe("At deploy time"), repo).status).toBe(0);
  release(repo, "fetch");
  expect(shell(recipe("At deploy time"), repo).status).toBe(1);
  expect(repo.readJson("deployed/gpt_tools_manifest.json").version).toBe("1.5.0");
});

test("a rollback can be previewed, rebuilt from the archive and made for good", () => {
  const repo = gitProject();
  release(repo, "fetch", "search");
  const good = repo.readJson("dist-manifests/gpt_tools_manifest.json");
  release(repo, "fetch", "upload");
  expect(shell(recipe("Rolling back"), repo).stdout).toMatch(/upload\n.*was removed/);

  expect(shell(manual.match(/`(npx [^`]*--out rollback)`/)[1], repo).status).toBe(0);
  expect(repo.readJson("rollback/bundles/mcp.lean.json")).toMatchObject({
    manifest_version: "1.4.0",
    manifest_digest: good.digest,
  });
  release(repo, "fetch", "search");
  expect(repo.readJson("dist-manifests/gpt_tools_manifest.json")).toMatchObject({
    version: "3.0.0",
    digest: good.digest,
  });
});

test("the second of two branches that made the same version gets the next one", () => {
  const repo = gitProject();
  release(repo, "fetch");
  repo.git("branch", "feature");
  release(repo, "fetch", "upload");
  const archived = repo.read("dist-manifests/versions/1.5.0/gpt_tools_manifest.json");
  repo.git("update-ref", "refs/remotes/origin/main", "main");
  repo.git("checkout", "--quiet", "feature");
  release(repo, "archive", "fetch");

  expect(shell("git merge origin/main", repo).stdout).toContain("CONFLICT");
  expect(shell(recipe("Two branches"), repo).status).toBe(0);
  expect(repo.read("dist-manifests/versions/1.5.0/gpt_tools_manifest.json")).toBe(archived);
  const { version, tools } = repo.readJson("dist-manifests/gpt_tools_manifest.json");
  expect([version, ...tools.map(({ tool_id }) => tool_id)]).toEqual(["1.6.0", "archive", "fetch", "upload"]);
  expect([repo.run("build", "--check").status, repo.git("status", "--porcelain")]).toEqual([0, ""]);
});

test("a project that switches to releases tracks only its archives, and deploys only what is released", () => {
  const repo = gitProject({ "deploy.sh": "#!/bin/sh\n" });
  chmodSync(repo.path("deploy.sh"), 0o755);
  release(repo, "fetch");
  repo.write("deployed/gpt_tools_manifest.json", repo.read("dist-manifests/gpt_tools_manifest.json"));
  const section = manual.split("\n## ").find((text) => text.startsWith("Pull requests without"));
  const [setting, releasing, switching] = [...section.matchAll(/```\w+\n(.*?)```/gs)].map(([, code]) => code);
  repo.write("tool_catalog.yaml", `${setting}${repo.read("tool_catalog.yaml")}  ping: { schema: { type: object } }\n`);
  expect(shell(`npx toolreg build\n${switching}`, repo).status).toBe(0);
  repo.commit();
  expect(shell(recipe("At deploy time"), repo).status).toBe(1);

  expect(shell(releasing + recipe("At deploy time"), repo).status).toBe(0);
  expect(repo.git("ls-files", "dist-manifests").trim().split("\n")).toEqual(
    ["1.4.0", "1.5.0"].map((version) => `dist-manifests/versions/${version}/gpt_tools_manifest.json`),
  );
});
