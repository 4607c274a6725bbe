import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { untilChanged } from "../../src/host/files/index.js";
import { bin, localEnv } from "../support/cli.js";
import { EDITS, MANIFEST, shop } from "./shop.js";

test("--watch follows the catalog and its sources, survives errors, and adds one version", async () => {
  const { dir, build, edit, write, readJson, versions, path } = shop();
  const withSources = (catalog) => Object.assign(catalog, { sources: ["tools/*.ts"] });
  write("tools/a.ts", "/** Say hello. @tool */\nexport function hello(name: string) {}");
  edit(withSources);
  build();

  const child = spawn(process.execPath, [bin, "build", "--watch"], { cwd: dir, env: localEnv });
  onTestFinished(() => void child.kill("SIGKILL"));
  let log = "";
  child.stderr.on("data", (chunk) => {
    log += chunk;
  });
  const round = async (change) => {
    log = "";
    change();
    await vi.waitFor(() => expect(log).toContain("Watching for changes"), { timeout: 30_000 });
    return log;
  };
  const ids = () => readJson(MANIFEST).tools.map(({ tool_id }) => tool_id);

  await round(() => {});
  await round(() => edit(withSources, EDITS.patch));
  expect(versions()).toEqual(["1.0.0", "1.0.1"]);
  expect(await round(() => write("tool_catalog.yaml", "tools: ["))).toContain("syntax-error");
  expect(await round(() => rmSync(path("tool_catalog.yaml")))).toContain("no tool_catalog.yaml");
  await round(() => edit(withSources, EDITS.patch));
  await round(() => write("tools/b.ts", "/** Wave goodbye. @tool */\nexport function bye() {}"));
  expect(ids()).toEqual(["buy", "bye", "find", "hello"]);
  await round(() => write("tools/a.ts", "/** Say hello. @tool */\nexport function hello(name: number) {}"));
  expect(versions()).toEqual(["1.0.0", "2.0.0"]);

  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([0, null]);
}, 120_000);

test("a file that is deleted between its reading and the start of the wait ends the wait", async () => {
  const { path } = shop();
  const readAt = Date.now();
  rmSync(path("tool_catalog.yaml"));
  const deadline = AbortSignal.timeout(20_000);
  await untilChanged([path("tool_catalog.yaml")], readAt, deadline)();
  expect(deadline.aborted).toBe(false);
});
