// Runs programs in a scratch folder with a cache of its own, and times them.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
export const toolreg = here("../../bin/toolreg.js");
export const baseline = here("baseline.mjs");

const scratch = mkdtempSync(join(tmpdir(), "toolreg-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
const inScratch = { cwd: scratch, env: { ...process.env, TOOLREG_CACHE: join(scratch, "cache") } };

export function file(name, text) {
  writeFileSync(join(scratch, name), text);
  return name;
}

export function forgetBuilds() {
  for (const name of ["dist-manifests", "cache"]) rmSync(join(scratch, name), { recursive: true, force: true });
}

/** Runs Node with `args`. It throws unless the program succeeds or toolreg refuses the input as too large. */
export function measure(...args) {
  const options = { ...inScratch, stdio: ["ignore", "ignore", "pipe", "pipe"], maxBuffer: 2 ** 28 };
  const start = performance.now();
  const { status, output } = spawnSync(process.execPath, ["-r", here("peak-memory.cjs"), ...args], options);
  const seconds = (performance.now() - start) / 1000;
  const isRefused = output[2].includes("[limit-exceeded]");
  if (status !== 0 && !isRefused) throw new Error(`node ${args.join(" ")} failed:\n${output[2]}`);
  return { seconds, megabytes: Number(output[3]) / 1024, isRefused };
}

/** The time from saving `edited` to the end of the rebuild, under `build --watch`. */
export async function measureWatch(catalog, edited) {
  const child = spawn(process.execPath, [toolreg, "build", catalog, "--watch"], {
    ...inScratch,
    stdio: ["ignore", "ignore", "pipe"],
  });
  let start;
  for await (const line of createInterface(child.stderr)) {
    if (!line.includes("Watching for changes")) continue;
    if (start !== undefined) {
      const seconds = (performance.now() - start) / 1000;
      child.kill();
      await once(child, "exit");
      return { seconds };
    }
    file(catalog, edited);
    start = performance.now();
  }
  throw new Error("The watch ended before it had built again.");
}
