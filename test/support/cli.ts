import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { recordPrintedCodes } from "./codes/record.js";

export const repository = fileURLToPath(new URL("../..", import.meta.url));
export const bin = join(repository, "bin/toolreg.js");

/** The environment of a plain local shell, wherever the tests run. */
export const localEnv = { ...process.env, CI: undefined, FORCE_COLOR: undefined, NO_COLOR: undefined };

/** Runs the real command line. `json` is its standard output, parsed. */
export function toolreg(args, { cwd = repository, env = {}, input = undefined } = {}) {
  const options = { cwd, input, env: { ...localEnv, ...env }, encoding: "utf8", maxBuffer: 2 ** 28, timeout: 240_000 };
  const { status, stdout, stderr } = spawnSync(process.execPath, [bin, ...args], options);
  recordPrintedCodes(`${stdout}${stderr}`);
  return {
    status,
    stdout,
    stderr,
    get json() {
      return JSON.parse(stdout);
    },
  };
}

/** A folder that holds `files` until the test ends. Text and bytes are written as they are, the rest as JSON. */
export function project(files = {}) {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "toolreg-")));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  const path = (name) => join(dir, name);
  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    const isRaw = typeof content === "string" || content instanceof Uint8Array;
    writeFileSync(path(name), isRaw ? content : JSON.stringify(content, null, 2));
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  const read = (name) => readFileSync(path(name), "utf8");
  return {
    dir,
    path,
    write,
    read,
    readJson: (name) => JSON.parse(read(name)),
    run: (...args) => toolreg(args, { cwd: dir }),
  };
}
