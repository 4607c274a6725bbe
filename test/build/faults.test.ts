import { execFile, spawnSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { build as buildInProcess } from "../../src/index.js";
import { bin, localEnv, toolreg } from "../support/cli.js";
import { tool } from "../support/diagnose.js";
import { EDITS, MANIFEST, shop, shopCatalog } from "./shop.js";

const withoutProfiles = (catalog) => delete catalog.profiles;

test("a build that is killed at any step leaves only whole files, and the next one repairs the rest", async () => {
  const { build, edit, outputs, path, dir } = shop();
  build();
  const before = outputs();
  cpSync(path("dist-manifests"), path("saved"), { recursive: true });
  edit(EDITS.major, withoutProfiles);
  build();
  const after = outputs();

  const NODE_OPTIONS = `--import=${new URL("die-at-step.mjs", import.meta.url)}`;
  let kills = 0;
  for (let step = 1; ; step += 3, kills++) {
    rmSync(path("dist-manifests"), { recursive: true });
    cpSync(path("saved"), path("dist-manifests"), { recursive: true });
    if (toolreg(["build"], { cwd: dir, env: { NODE_OPTIONS, DIE_AT_STEP: String(step) } }).status === 0) break;

    const left = outputs();
    for (const [file, text] of Object.entries(left).filter(([name]) => !name.startsWith(".toolreg-"))) {
      expect([before[file], after[file]], `${file} at step ${step}`).toContain(text);
    }
    expect(left["versions/1.0.0/gpt_tools_manifest.json"]).toBe(before["gpt_tools_manifest.json"]);
    expect((await buildInProcess(undefined, { cwd: dir })).ok).toBe(true);
    expect(outputs(), `after step ${step}`).toEqual(after);
  }
  expect(kills).toBeGreaterThan(10);
}, 240_000);

test.skipIf(process.platform === "win32")("a build that runs out of room changes nothing", () => {
  const { build, edit, outputs, dir } = shop();
  build();
  const before = outputs();
  edit((catalog) => Object.assign(catalog.tools, { long: tool("Many words. ".repeat(2000)) }));
  // The kernel refuses the write part-way, as it does on a full disk.
  const limited = ["-c", 'ulimit -f 16 && exec "$@"', "sh", process.execPath, bin, "build"];
  const { status, stderr } = spawnSync("sh", limited, { cwd: dir, env: localEnv, encoding: "utf8" });
  expect({ status, stderr }).toEqual({
    status: 2,
    stderr: expect.stringMatching(/^error: .*too large.*\n( {2}.*\n)?$/),
  });
  expect(outputs()).toEqual(before);
  expect(build().version).toBe("1.1.0");
});

test("builds that race take turns, and each is archived", async () => {
  const { write, dir, versions, readJson, run, outputs } = shop();
  const racers = ["a", "b", "c", "d"];
  for (const name of racers) {
    write(
      `${name}.json`,
      shopCatalog((catalog) => Object.assign(catalog.tools.find, { description: `Find a product, says ${name}.` })),
    );
  }
  const start = (name) =>
    promisify(execFile)(process.execPath, [bin, "build", `${name}.json`, "--format", "json"], { cwd: dir });
  const results = (await Promise.all(racers.map(start))).map(({ stdout }) => JSON.parse(stdout));

  expect(versions()).toEqual(["1.0.0", "1.0.1", "1.0.2", "1.0.3"]);
  for (const { version, digest } of results) {
    expect(readJson(`dist-manifests/versions/${version}/gpt_tools_manifest.json`).digest).toBe(digest);
  }
  const winner = racers[results.findIndex(({ digest }) => digest === readJson(MANIFEST).digest)];
  expect(run("build", `${winner}.json`, "--check").status).toBe(0);
  expect(Object.keys(outputs()).filter((path) => path.startsWith(".toolreg-work"))).toEqual([]);
});
