import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { hasCorpus } from "./test/support/corpus-folder.js";

// Tests stay out of the developer's own cache.
const env = { TOOLREG_CACHE: fileURLToPath(new URL("node_modules/.cache/toolreg", import.meta.url)) };
const usesCorpus = { globalSetup: "test/support/corpus-folder.ts" };

// Most tests start real processes, so the time limits only catch a hang.
const project = (name, include, exclude, testTimeout, rest = {}) => ({
  test: {
    name,
    env,
    include,
    exclude: ["**/node_modules/**", "**/fixtures/**", ...exclude],
    testTimeout,
    hookTimeout: testTimeout,
    // As in src/cli/engine.ts: each file runs in a new process, where little code is hot for long.
    execArgv: process.versions.v8.startsWith("11.") ? ["--interrupt-budget=600000"] : [],
    ...rest,
  },
});

export default defineConfig({
  test: {
    // The default leaves a core idle, which on a small CI machine is half of them.
    maxWorkers: "100%",
    projects: [
      project("unit", ["test/**/*.test.ts"], ["test/corpus/**", "test/interop/**"], 60_000, {
        globalSetup: "test/support/codes/check.ts",
        setupFiles: "test/support/codes/in-process.ts",
      }),
      project("corpus", [hasCorpus ? "test/corpus/**/*.test.ts" : "test/corpus/skipped.ts"], [], 300_000, usesCorpus),
      project("interop", ["test/interop/**/*.test.ts"], [], 600_000, usesCorpus),
    ],
  },
});
