import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { builtInCodes } from "./all.js";

/** After a run of all the unit tests, fails if there is a diagnostic code that none of them produced. */
export default function setup(project) {
  const folder = mkdtempSync(join(tmpdir(), "toolreg-codes-"));
  const log = join(folder, "codes");
  writeFileSync(log, "");
  process.env.TOOLREG_TEST_CODES = log;

  return async () => {
    const produced = new Set(readFileSync(log, "utf8").split("\n"));
    rmSync(folder, { recursive: true });
    const { state, config } = project.vitest;
    const ran = state.getFiles().filter(({ projectName }) => projectName === project.name);
    const { testFiles } = await project.globTestFiles();
    if (ran.length < testFiles.length || config.testNamePattern) return;
    const untested = Object.keys(builtInCodes).filter((code) => !produced.has(code));
    if (untested.length === 0) return;
    console.error(`No test produced these diagnostic codes: ${untested.join(", ")}`);
    process.exitCode = 1;
  };
}
