import { execFile, execFileSync } from "node:child_process";
import { lstatSync, symlinkSync } from "node:fs";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { writeAtomically } from "../../src/host/store/atomic.js";
import { project } from "../support/cli.js";

test("a link and a pipe are written through, not replaced", async () => {
  const { path, read } = project({ real: "old" });
  symlinkSync(path("real"), path("link"));
  writeAtomically(path("link"), "new");
  expect([lstatSync(path("link")).isSymbolicLink(), read("real")]).toEqual([true, "new"]);

  execFileSync("mkfifo", [path("pipe")]);
  const reading = promisify(execFile)("cat", [path("pipe")]);
  writeAtomically(path("pipe"), "through");
  expect([lstatSync(path("pipe")).isFIFO(), (await reading).stdout]).toEqual([true, "through"]);
});
