import { defineConfig } from "vitest/config";

// Most tests start real processes, so the time limits only catch a hang.
const project = (name, include, exclude, testTimeout, rest = {}) => ({
  test: {
    name,
    include,
    exclude: ["**/node_modules/**", "**/fixtures/**", ...exclude],
    testTimeout,
    hookTimeout: testTimeout,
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
      project("corpus", ["test/corpus/**/*.test.ts"], [], 300_000),
      project("interop", ["test/interop/**/*.test.ts"], [], 600_000),
    ],
  },
});
