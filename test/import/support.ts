import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { compile } from "../../src/pipeline/compile.js";
import { bin, localEnv } from "../support/cli.js";

/** Runs `toolreg import` without blocking, so that a server in this process can answer it. */
export function startImport(cwd, args, env = {}) {
  const child = spawn(process.execPath, [bin, "import", ...args], { cwd, env: { ...localEnv, ...env } });
  onTestFinished(() => void child.kill());
  const done = Promise.all([once(child, "close"), text(child.stdout), text(child.stderr)]).then(
    ([[status, signal], stdout, stderr]) => ({ status, signal, stdout, stderr }),
  );
  return { child, done };
}

export async function digestsOf(input, cwd) {
  const { manifest } = await compile(input, { cwd, lint: false });
  return manifest.tools.map(({ tool_id, digest }) => `${tool_id} ${digest}`);
}
