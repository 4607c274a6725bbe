import { rmSync, symlinkSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { isCommitted, openRevision } from "../../src/host/files/git.js";
import { project } from "../support/cli.js";
import { gitProject } from "../support/git.js";

const textOf = (tree, path) => Buffer.from(tree.read(path)).toString();

function failure(ref, cwd) {
  try {
    return openRevision(ref, cwd);
  } catch ({ name, message, fix }) {
    return `${name}: ${message} ${fix}`;
  }
}

test("a revision is read from any folder, whatever the working tree holds now", () => {
  const repo = gitProject({ "a/one.yaml": "1\n", "a/b/twö 2.yaml": "2", "a/empty.yaml": "", "c/keep": "k" });
  rmSync(repo.path("a"), { recursive: true });
  repo.write("new.yaml", "3");
  const tree = openRevision("main", repo.path("c"));
  expect(tree.list(repo.dir)).toEqual(["a", "c"]);
  expect(tree.stat(repo.path("a/b"))).toMatchObject({ isDirectory: true });
  expect(tree.stat(repo.path("a/one.yaml"))).toEqual({ isDirectory: false, size: 2 });
  expect(tree.stat(repo.path("new.yaml"))).toBeUndefined();
  const names = ["a/b/twö 2.yaml", "a/empty.yaml", "a/one.yaml"];
  expect(names.map((name) => textOf(tree, repo.path(name)))).toEqual(["2", "", "1\n"]);
});

test("symbolic links are followed inside the repository only", () => {
  const repo = gitProject({ "real/tool.yaml": "1" });
  const outside = project({ "other.yaml": "2" });
  symlinkSync("real", repo.path("alias"));
  symlinkSync("loop", repo.path("loop"));
  symlinkSync(outside.path("other.yaml"), repo.path("out"));
  repo.commit();
  const tree = openRevision("HEAD", repo.dir);
  expect(textOf(tree, repo.path("alias/tool.yaml"))).toBe("1");
  expect(tree.realPath(repo.path("alias"))).toBe(repo.path("real"));
  expect([tree.stat(repo.path("loop")), tree.stat(repo.path("out"))]).toEqual([undefined, undefined]);
});

test("a missing revision says what to fetch, and that works", () => {
  const origin = gitProject({ "a.yaml": "1" });
  origin.git("branch", "release");
  origin.commit();
  const clone = project();
  origin.git("clone", "--quiet", "--depth=1", pathToFileURL(origin.dir).href, clone.dir);
  expect(failure("HEAD~1", clone.dir)).toMatch(/shallow clone.*git fetch --unshallow origin.*fetch-depth: 0/);

  const [, command] = failure("origin/release", clone.dir).match(/`git (.*?)`/);
  origin.git("-C", clone.dir, ...command.split(" "), "--quiet");
  expect(textOf(openRevision("origin/release", clone.dir), clone.path("a.yaml"))).toBe("1");
  expect(failure("release", clone.dir)).toContain("Did you mean git:origin/release?");
});

test("a partial clone is read", () => {
  const origin = gitProject({ "a.yaml": "old" });
  origin.git("config", "uploadpack.allowFilter", "true");
  origin.write("a.yaml", "new");
  origin.commit();
  const clone = project();
  origin.git("clone", "--quiet", "--filter=blob:none", pathToFileURL(origin.dir).href, clone.dir);
  expect(textOf(openRevision("HEAD~1", clone.dir), clone.path("a.yaml"))).toBe("old");
});

test("an option is no revision, and a plain folder no repository", () => {
  expect(failure("--all", gitProject().dir)).toContain('ToolregError: "--all" is not a git revision.');
  expect(failure("main", project().dir)).toContain("ToolregError: git:main cannot be read here.");
});

test("only a file in the current commit counts as committed", () => {
  const repo = gitProject({ "v/1.json": "1" });
  repo.write("v/2.json", "2");
  repo.git("add", "--all");
  expect(["v/1.json", "v/2.json", "w/3.json"].map((name) => isCommitted(repo.path(name)))).toEqual([
    true,
    false,
    false,
  ]);
});
