import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { build, diff, importCatalog, init } from "../../src/index.js";
import { project, repository } from "../support/cli.js";
import { gitProject } from "../support/git.js";

const entry = (id) => `  ${id}: { description: Does ${id}., schema: { type: object, properties: { ${id}: {} } } }\n`;
const catalog = (versioning, ...ids) =>
  `name: shop\nbuild: { versioning: ${versioning}, targets: [mcp], levels: [none] }\ntools:\n${ids.map(entry).join("\n")}`;

function shop(versioning) {
  const repo = gitProject({ "tool_catalog.yaml": catalog(versioning, "a", "z") });
  const offer = (...ids) => repo.write("tool_catalog.yaml", catalog(versioning, ...ids));
  const version = async (options = {}) => (await build({ cwd: repo.dir, ...options })).manifest.version;
  return { ...repo, offer, version };
}

describe("versioning: release", () => {
  test("a build is a pre-release that leaves nothing to commit, and a release adds only its archive", async () => {
    const { dir, git, run, offer, commit, version } = shop("release");
    const untracked = () => git("status", "--porcelain", "--untracked-files=all").trim();
    commit();
    expect(await version()).toMatch(/^1\.0\.0-dev-[\da-f]{8}$/);
    expect(untracked()).toBe("");
    expect(run("build", "--release").stdout).toContain("shop 1.0.0 ");
    expect(untracked()).toBe("?? dist-manifests/versions/1.0.0/gpt_tools_manifest.json");
    commit();
    expect(await version()).toBe("1.0.0");

    offer("a", "b", "z");
    const draft = await version();
    expect([draft, untracked()]).toEqual([expect.stringMatching(/^1\.1\.0-dev-/), "M tool_catalog.yaml"]);
    expect((await diff({ cwd: dir })).report).toMatchObject({ from: "1.0.0", to: draft, bump: "minor" });
    // A break to a tool that was never released is none.
    offer("a", "c", "z");
    expect(await version({ release: true })).toBe("1.1.0");
    expect(await version({ release: true })).toBe("1.1.0");
  });

  test("two branches merge without a conflict, and a fresh checkout passes --check", async () => {
    const { dir: cwd, git, offer, commit, version } = shop("release");
    await version({ release: true });
    commit();
    for (const [branch, ...ids] of [
      ["left", "b", "a", "z"],
      ["right", "a", "z", "y"],
    ]) {
      git("switch", "--quiet", "--create", branch, "main");
      offer(...ids);
      await version();
      commit();
    }
    git("merge", "--no-edit", "left");
    expect((await build({ cwd, check: true })).ok).toBe(false);
    git("clean", "-d", "-x", "--force");
    expect((await build({ cwd, check: true })).ok).toBe(true);
    expect((await build({ cwd, check: true, release: true })).ok).toBe(false);
    expect(await version({ release: true })).toBe("1.1.0");
  });

  test("a number that is asked for must be new, and no lower than the changes call for", async () => {
    const { offer, version } = shop("release");
    expect(await version({ release: "0.3" })).toBe("0.3.0");
    offer("a", "b", "z");
    expect(await version()).toMatch(/^0\.4\.0-/);
    await expect(version({ release: "0.3.0" })).rejects.toThrow("issued already");
    await expect(version({ release: "0.2.0", force: true })).rejects.toThrow("below 0.3.0");
    await expect(version({ release: "0.3.1" })).rejects.toThrow("call for 0.4.0");
    await expect(version({ release: "tools.yaml" })).rejects.toThrow("not a version");
    expect(await version({ release: "v2.0.0" })).toBe("2.0.0");
  });

  test("a number that another branch has released is skipped", async () => {
    const { git, offer, commit, version } = shop("release");
    await version({ release: true });
    commit();
    const numbers = [];
    for (const id of ["b", "c"]) {
      git("switch", "--quiet", "--create", id, "main");
      offer("a", id, "z");
      numbers.push(await version({ release: true }));
      commit();
    }
    expect(numbers).toEqual(["1.1.0", "1.2.0"]);
  });

  test("a .gitignore that toolreg did not write is kept", async () => {
    const { dir, read } = project({
      "tool_catalog.yaml": catalog("release", "a"),
      "dist-manifests/.gitignore": "mine\n",
    });
    expect((await build({ cwd: dir })).diagnostics).toMatchObject([{ code: "foreign-output" }]);
    expect(read("dist-manifests/.gitignore")).toBe("mine\n");
  });

  test("init and import choose it", async () => {
    const { dir: cwd, read } = project({
      "list.json": [{ name: "a", description: "Does a.", input_schema: { type: "object" } }],
    });
    await init({ cwd });
    expect(read("tool_catalog.yaml")).toContain("versioning: release");
    expect((await importCatalog("list.json", { cwd, out: false })).text).toContain("versioning: release");
  });
});

test.each(["every-build", "release"])("after a revert, %s gives no number a second content", async (versioning) => {
  const { path, git, offer, commit, version } = shop(versioning);
  const release = () => version({ release: true });
  await release();
  commit();
  offer("a", "b", "z");
  expect(await release()).toBe("1.1.0");
  commit();
  git("revert", "--no-edit", "HEAD");
  expect(await version()).toBe("1.0.0");

  // Whoever has 1.1.0 loses `b`.
  offer("a", "c", "z");
  expect(await version({ release: true, dryRun: true })).toBe("2.0.0");
  await expect(version({ release: "1.1.0" })).rejects.toThrow("issued already");
  offer("a", "b", "c", "z");
  expect(await version({ release: true, dryRun: true })).toBe("1.2.0");
  offer("a", "b", "z");
  rmSync(path("dist-manifests"), { recursive: true });
  expect(await release()).toBe("1.1.0");
});

test("--check blames an upgrade only for outputs that another release wrote, and only if they differ", async () => {
  const { dir: cwd, read, write } = project();
  cpSync(join(repository, "test/project/released/format-1"), cwd, { recursive: true });
  const complaint = async () =>
    (await build({ cwd, check: true })).diagnostics.find(({ code }) => code === "stale-output")?.message;
  expect(await complaint()).toContain("The tools are the same, so the upgrade is why.");

  await build({ cwd });
  const [ledger, report] = ["built/.toolreg-files.json", "built/reports/diff.md"];
  const current = read(ledger);
  write(ledger, current.replace(/"toolreg": "[^"]*"/, '"toolreg": "0.0.1"'));
  expect(await complaint()).toBeUndefined();
  write(report, "Edited.");
  expect(await complaint()).toContain("written by toolreg 0.0.1");
  write(ledger, current);
  expect(await complaint()).not.toContain("upgrade");
});
