import fs, { existsSync, mkdirSync, readdirSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { expect, onTestFinished, test } from "vitest";
import { applyUpdate, planUpdate, withOutputFolder } from "../../src/host/store/index.js";
import { project } from "../support/cli.js";

const OLD = { "gpt_tools_manifest.json": "1", "bundles/a.json": "1", "profiles/old/prompts/full.md": "1" };
const NEW = { "gpt_tools_manifest.json": "2", "bundles/a.json": "2", "profiles/new/prompts/full.md": "2" };

function outputFolder() {
  const { dir, path, read } = project();
  const bytes = (files) => new Map(Object.entries(files).map(([name, text]) => [name, [Buffer.from(text)]]));
  const plan = (files) => planUpdate(dir, bytes(files), { removeStale: true, archives: [], claim: "listed" });
  const apply = (files) => withOutputFolder(dir, async (staging) => applyUpdate(dir, staging, plan(files)));
  const tree = () =>
    readdirSync(dir, { recursive: true })
      .sort()
      .map((name) => [name, fs.statSync(path(name)).isFile() && read(name)]);
  return { apply, tree, path };
}

/** Makes the renames fail whose numbers, from 1, `fails` picks. */
function failRenames(code, fails) {
  const real = fs.renameSync;
  let count = 0;
  const restore = () => {
    fs.renameSync = real;
    syncBuiltinESMExports();
  };
  fs.renameSync = (...args) => {
    if (fails(++count)) throw Object.assign(new Error(code), { code });
    real(...args);
  };
  syncBuiltinESMExports();
  onTestFinished(restore);
  return restore;
}

test.each([1, 2, 3, 4, 5, 6])("when rename %i fails, the folder is as it was", async (step) => {
  const { apply, tree } = outputFolder();
  await apply(OLD);
  const before = tree();
  failRenames("EIO", (count) => count === step);
  await expect(apply(NEW)).rejects.toThrow("EIO");
  expect(tree()).toEqual(before);
});

test("when undoing fails too, that is said, and the next build finishes", async () => {
  const [{ apply, tree }, clean] = [outputFolder(), outputFolder()];
  await Promise.all([apply(OLD), clean.apply(NEW)]);
  const restore = failRenames("EIO", (count) => count > 3);
  await expect(apply(NEW)).rejects.toThrow("could not be put back");
  restore();
  await apply(NEW);
  expect(tree()).toEqual(clean.tree());
});

test("a rename that a virus scanner blocks is repeated", async () => {
  const { apply, tree } = outputFolder();
  failRenames("EPERM", (count) => count % 3 !== 0);
  await apply(OLD);
  expect(tree()).toContainEqual(["gpt_tools_manifest.json", "1"]);
});

test("a folder that a killed build has emptied is removed, and one that is somebody's is not", async () => {
  const { apply, path } = outputFolder();
  await apply(OLD);
  fs.rmSync(path("profiles/old/prompts"), { recursive: true });
  mkdirSync(path("profiles/mine"));
  await apply(NEW);
  expect([existsSync(path("profiles/old")), existsSync(path("profiles/mine"))]).toEqual([false, true]);
});
