import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, symlinkSync } from "node:fs";
import { delimiter } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { Checkout, findBase } from "../../src/host/github/index.js";
import { project, repository } from "../support/cli.js";
import { gitProject } from "../support/git.js";
import { action, BOT, runAction, startGithub } from "./github.js";

const tool = (id) => `  ${id}:\n    description: Runs ${id}.\n    schema: { type: object }\n`;
const catalog = (...ids) => `name: shop\ntools:\n${ids.map(tool).join("")}`;
const SHOP = { "tool_catalog.yaml": catalog("fetch", "search") };
const BREAK = { "tool_catalog.yaml": catalog("fetch") };
const REMOVED = /`search`.*was removed/;

/** A repository on a mock of GitHub. */
async function hosted(files = SHOP) {
  const origin = gitProject(files);
  const github = await startGithub(origin);
  const tip = (name = "HEAD") => origin.git("rev-parse", name).trim();
  const commit = (branch, changes) => {
    origin.git("checkout", "--quiet", ...(origin.git("branch", "--list", branch) ? [] : ["-b"]), branch);
    for (const [name, content] of Object.entries(changes)) {
      if (content === null) origin.git("rm", "--quiet", name);
      else origin.write(name, content);
    }
    origin.commit();
    const sha = tip();
    origin.git("checkout", "--quiet", "main");
    return sha;
  };
  /** As actions/checkout leaves it: one commit, and no branch. */
  const checkout = (sha, depth = ["--depth=1"]) => {
    const clone = project();
    const git = (...args) => execFileSync("git", args, { cwd: clone.dir, encoding: "utf8", stdio: "pipe" }).trim();
    git("init");
    git("remote", "add", "origin", pathToFileURL(origin.dir).href);
    git("fetch", ...depth, "origin", sha);
    git("checkout", sha);
    return { ...clone, git };
  };
  const pullRequest = (changes, meanwhile = {}) => {
    const base = tip("main");
    const head = commit("feature", changes);
    const newBase = commit("main", meanwhile);
    origin.git("checkout", "--quiet", "--detach");
    origin.git("merge", "--quiet", "--no-ff", "--no-edit", head);
    const merge = tip();
    origin.git("update-ref", "refs/pull/7/merge", merge);
    origin.git("checkout", "--quiet", "main");
    github.head = head;
    const pull_request = { number: 7, base: { sha: base }, head: { sha: head, repo: { full_name: "acme/shop" } } };
    const event = { name: "pull_request", payload: { pull_request } };
    const clone = checkout(merge);
    return { event, clone, base, newBase, head, run: (...rest) => runAction(github, clone, event, ...rest) };
  };
  const on = (name, payload, sha, inputs) =>
    runAction(github, checkout(sha), { name, payload: { ...payload, repository: { default_branch: "main" } } }, inputs);
  return { origin, github, tip, commit, checkout, pullRequest, on };
}

describe("the base", () => {
  const LONG = { "tool_catalog.yaml": catalog("search", "fetch", "list") };
  const shortened = { "tool_catalog.yaml": catalog("fetch", "list") };
  const lengthened = { "tool_catalog.yaml": catalog("search", "fetch", "list", "upload") };

  test("of a pull request is what it was merged into, fetched from a private repository", async () => {
    const { github, pullRequest } = await hosted(LONG);
    const { run, clone, newBase } = pullRequest(shortened, lengthened);
    clone.git("remote", "set-url", "origin", `${github.url}/.git`);
    const { status, log, summary, outputs } = await run();
    expect([status, outputs]).toEqual([1, { base: newBase, bump: "major" }]);
    expect(log).toMatch(/^::error file=tool_catalog.yaml.*search: The tool was removed/m);
    expect(summary).toMatch(REMOVED);
    expect(summary).not.toContain("upload");
    expect(github.comments.map(({ body }) => body.replace(/^<!--.*\n/, ""))).toEqual([summary]);
    expect(clone.git("status", "--porcelain")).toBe("");

    // The log's advice works as it stands.
    const [, advice] = /run: toolreg (.*) --reason/.exec(log);
    expect(clone.run(...advice.split(" "), "--reason", "Unused").status).toBe(0);
    expect((await run()).status).toBe(0);
  });

  test("of a pull request's own head is where it left main, and another checkout is refused", async () => {
    const { github, pullRequest, checkout } = await hosted(LONG);
    const { event, base, newBase, head } = pullRequest(shortened, lengthened);
    event.payload.pull_request.base.sha = newBase;
    expect(await runAction(github, checkout(head), event)).toMatchObject({ status: 1, outputs: { base } });

    const wrong = await runAction(github, checkout(newBase), event);
    expect(wrong).toMatchObject({ status: 2, summary: expect.stringContaining("does not hold this pull request") });
    expect(github.comments).toEqual([{ user: BOT, body: expect.stringContaining("could not run") }]);
  });

  test("of a push is the last push on main, and the fork point on a branch; a merge queue names its own", async () => {
    const { github, commit, checkout, tip, on } = await hosted();
    const base = tip();
    const [first, second] = [commit("feature", BREAK), commit("feature", { "notes.txt": "More." })];
    const pushed = await on("push", { ref: "refs/heads/feature", before: first }, second);
    expect([pushed.status, pushed.outputs.base, github.comments]).toEqual([1, base, []]);

    const baseOf = (event, sha) =>
      findBase({ ...event, repository: { default_branch: "main" } }, new Checkout(checkout(sha).dir, {}));
    expect(baseOf({ merge_group: { base_sha: first } }, second)).toBe(first);
    commit("main", BREAK);
    expect(baseOf({ ref: "refs/heads/main", before: base }, commit("main", {}))).toBe(base);
    expect(baseOf({ ref: "refs/heads/feature", before: "0".repeat(40) }, second)).toBe(base);
  });

  test("is missing on a first push, and can be named", async () => {
    const { origin, github, commit, checkout, tip, on } = await hosted();
    origin.git("tag", "--annotate", "--message", "One", "v1");
    const [base, head] = [tip(), commit("main", BREAK)];
    const first = await on("push", { ref: "refs/heads/main", before: "0".repeat(40) }, head);
    expect(first).toMatchObject({ status: 0, outputs: { base: "", bump: "" } });
    expect(first.summary).toContain("not compared");

    const [full, event] = [checkout(head, []), { name: "schedule", payload: {} }];
    expect(await runAction(github, full, event, { base: "v1" })).toMatchObject({ status: 1, outputs: { base } });
    expect(full.git("rev-parse", "--is-shallow-repository")).toBe("false");
    const unknown = await runAction(github, full, event, { base: "v2" });
    expect(unknown).toMatchObject({ status: 2, log: expect.stringMatching(/^::error .*v2 could not be fetched/m) });
  });
});

describe("the tools", () => {
  const source = (...names) => names.map((name) => `# @tool\ndef ${name}():\n    """Runs it."""\n`).join("\n");

  test("of a new catalog are checked, and not compared", async () => {
    const { pullRequest } = await hosted({ "README.md": "Shop" });
    const added = await pullRequest(SHOP).run();
    expect(added).toMatchObject({ status: 0, summary: expect.stringContaining("The base has no such catalog") });
    const invalid = await pullRequest({ "tool_catalog.yaml": `${catalog("fetch")}    depends_on: [nothing]\n` }).run();
    expect(invalid).toMatchObject({ status: 1, summary: expect.stringContaining("`tool_catalog.yaml:6`") });
    expect(invalid.log.match(/^::error file=tool_catalog.yaml,line=6/gm)).toHaveLength(1);
  });

  test("are followed when their catalog moves", async () => {
    const { pullRequest } = await hosted({ "tool_catalog.yaml": catalog("fetch", "list", "search", "upload") });
    const { run } = pullRequest({ "tool_catalog.yaml": null, "my app/tools.yaml": catalog("fetch", "list", "upload") });
    const { status, log } = await run({ "working-directory": "my app", path: "tools.yaml" });
    expect(status).toBe(1);
    expect(log).toMatch(/^::error file=my app\/tools.yaml.*search: The tool was removed/m);
  });

  test("can be source code with no catalog", async () => {
    const { origin, pullRequest } = await hosted({ "server.py": "PORT = 80\n" });
    expect((await pullRequest({ "server.py": source("fetch", "search") }).run()).status).toBe(0);
    origin.git("merge", "--quiet", "--no-edit", "feature");
    const removal = await pullRequest({ "server.py": source("fetch") }).run();
    expect(removal).toMatchObject({ status: 1, summary: expect.stringMatching(REMOVED) });
  });

  test("do not pass against a base that cannot be read", async () => {
    const { pullRequest } = await hosted({ "tool_catalog.yaml": "tools: [" });
    const { status, summary } = await pullRequest(SHOP).run();
    expect([status, summary]).toEqual([1, expect.stringContaining("a break cannot be ruled out")]);
  });

  test("fail on stale outputs, unless told not to check", async () => {
    const { origin, pullRequest } = await hosted();
    origin.run("build");
    origin.commit();
    const { run } = pullRequest(BREAK);
    const stale = await run({ "fail-on": "never" });
    expect([stale.status, stale.summary]).toEqual([1, expect.stringContaining("The outputs are stale")]);
    expect(await run({ "fail-on": "never", check: false })).toMatchObject({ status: 0, outputs: { bump: "major" } });
  });
});

describe("the comment", () => {
  const UNCHECKED = { check: false };

  test("waits for a change, is kept up to date, and is no one else's", async () => {
    const { github, pullRequest } = await hosted();
    expect((await pullRequest({ "notes.txt": "Hello." }).run(UNCHECKED)).summary).toContain("no changes");
    expect(github.comments).toEqual([]);
    const broken = pullRequest(BREAK);
    await broken.run(UNCHECKED);

    const pasted = { user: { login: "ann", type: "User" }, body: github.comments[0].body };
    const others = [pasted, ...Array.from({ length: 120 }, () => ({ user: BOT, body: "Coverage: 90%" }))];
    github.comments.unshift(...structuredClone(others));
    await pullRequest(SHOP).run(UNCHECKED);
    // Started again after a newer push.
    await broken.run(UNCHECKED);
    expect(github.comments).toEqual([...others, { user: BOT, body: expect.stringContaining("no changes") }]);
  });

  test("is one for each workflow, job and catalog, also with a person's token", async () => {
    const { github, pullRequest } = await hosted({ ...SHOP, "b/tool_catalog.yaml": catalog("fetch") });
    github.account = { login: "ann", type: "User" };
    const { run } = pullRequest({ ...BREAK, "b/tool_catalog.yaml": catalog("fetch", "upload") });
    await run(UNCHECKED);
    await run({ path: "b" });
    await run(UNCHECKED, { GITHUB_JOB: "other" });
    await run(UNCHECKED, { GITHUB_WORKFLOW_REF: "acme/shop/.github/workflows/other.yml@refs/pull/7/merge" });
    await run(
      { "working-directory": "b/" },
      { GITHUB_WORKFLOW_REF: "acme/shop/.github/workflows/tools.yml@refs/heads/x" },
    );
    expect(github.comments.map(({ body }) => REMOVED.test(body))).toEqual([true, false, true, true]);
    expect(github.comments[1].body).toContain("check of `b` passed");
  });

  test("cannot change the verdict or hide the report", async () => {
    const { github, pullRequest } = await hosted();
    const { run, event } = pullRequest(BREAK);
    github.failWritesWith = 403;
    const denied = await run({ "fail-on": "never" });
    expect([denied.status, denied.log]).toEqual([0, expect.stringMatching(/^::warning .*pull-requests: write/m)]);

    event.payload.pull_request.head.repo.full_name = "ann/shop";
    const fork = await run(UNCHECKED);
    expect([fork.status, fork.summary]).toEqual([1, expect.stringMatching(REMOVED)]);
    expect(fork.log).toMatch(/^::notice .*A fork's token cannot comment/m);
  });
});

describe("text", () => {
  test("reaches no shell", async () => {
    expect(action.runs.steps.filter(({ run }) => run.includes("${{"))).toEqual([]);
    const { pullRequest } = await hosted();
    const { run, clone } = pullRequest({});
    for (const inputs of [
      { path: "$(touch ran)\n::set-output" },
      { base: "main:other" },
      { plugins: "$(touch ran).mjs\n" },
    ]) {
      const { status, log } = await run(inputs);
      expect([status, ...log.match(/^::[\w-]+/gm)]).toEqual([2, "::error"]);
    }
    expect(existsSync(clone.path("ran"))).toBe(false);
  });

  test("starts no workflow command, and mentions no one", async () => {
    const description = "Runs it.\n::add-mask::x\n##[group]y @everyone <img src=x>";
    const tools = (more) => ({ tools: { fetch: { description: "Runs.", schema: { type: "object" }, ...more } } });
    const { pullRequest } = await hosted({ "tool_catalog.json": tools() });
    for (const more of [{ description }, { depends_on: [description] }]) {
      const { log, summary } = await pullRequest({ "tool_catalog.json": tools(more) }).run();
      expect([log, summary]).toEqual([expect.stringContaining("add-mask"), expect.stringContaining("add-mask")]);
      expect(log).not.toMatch(/^\s*::(?!error|warning|notice)|##\[/m);
      expect(summary.replace(/`.*?`/g, "")).not.toMatch(/@everyone|<img/);
    }
  });
});

describe("the toolreg that runs", () => {
  test("is the project's, found from a package of a monorepo", async () => {
    const { pullRequest } = await hosted({ "app/tool_catalog.yaml": catalog("fetch") });
    const { run, clone } = pullRequest({});
    mkdirSync(clone.path("node_modules"));
    symlinkSync(repository, clone.path("node_modules/toolreg"));
    const result = await run({ "working-directory": "app" }, { GITHUB_ACTION_PATH: clone.path("nowhere") });
    expect(result).toMatchObject({ status: 0, outputs: { bump: "none" } });
  });

  test("is built in the action's folder, once, if the project's is too old", async () => {
    const { pullRequest } = await hosted();
    const { run, clone } = pullRequest({});
    clone.write("node_modules/toolreg/package.json", { name: "toolreg" });
    const home = project({ npm: `#!/bin/sh\necho "$1" >>calls\n[ "$1" = ci ] || ln -s "${repository}/dist" dist\n` });
    chmodSync(home.path("npm"), 0o755);
    const env = { GITHUB_ACTION_PATH: home.dir, PATH: [home.dir, process.env.PATH].join(delimiter) };
    expect(await run({}, env)).toMatchObject({ status: 0, log: expect.stringContaining("too old") });
    expect([(await run({}, env)).status, home.read("calls")]).toEqual([0, "ci\nrun\n"]);
  });

  test("is none on pull_request_target", async () => {
    const { pullRequest } = await hosted();
    const { status, log } = await pullRequest(BREAK).run({}, { GITHUB_EVENT_NAME: "pull_request_target" });
    expect([status, log]).toEqual([2, expect.stringMatching(/^::error::.*Use pull_request.\n$/)]);
  });
});
