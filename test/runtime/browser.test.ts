import { spawnSync } from "node:child_process";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { project, repository } from "../support/cli.js";
import { shop } from "./shop.js";

const { outputFiles, metafile } = await build({
  stdin: { contents: 'export * from "toolreg/runtime";', resolveDir: repository },
  absWorkingDir: repository,
  bundle: true,
  minify: true,
  platform: "browser",
  format: "iife",
  globalName: "toolreg",
  metafile: true,
  write: false,
});
const code = outputFiles[0].text;

test("toolreg/runtime bundles for a browser without Node, a tokenizer or a parser", () => {
  const inputs = Object.keys(metafile.inputs);
  expect(inputs).toContain("dist/core/runtime/registry.js");
  expect(inputs.filter((path) => /tiktoken|\/ajv\/|yaml|zod|tokens\/count|dist\/(sources|host)\//.test(path))).toEqual(
    [],
  );
  expect(code).not.toMatch(/["']node:/);
  expect(gzipSync(code).length).toBeLessThan(200_000);
});

test("the bundle checks calls where eval is forbidden and Node's globals are missing", () => {
  const worker = `
    let isEvalForbidden = false;
    try { new Function("1"); } catch { isEvalForbidden = true; }
    const tools = [{ name: "post", schema: { properties: { zip: { type: "string", pattern: "^[0-9]{5}$" } } } }];
    const registry = toolreg.Registry.from(${JSON.stringify(shop())}).with({ tools });
    const call = (zip) => registry.resolveCall({ target: "openai-chat", name: "post", arguments: { zip } }).ok;
    registry.handle({ name: "find_tools", arguments: { goal: "refund" } }).then(({ matched }) => {
      const { bump } = registry.diffSummary("1.0.0");
      const { length } = registry.bundle({ target: "gemini", level: "lean" }).tools;
      report(JSON.stringify({ isEvalForbidden, good: call("12345"), bad: call("x"), matched, bump, length }));
    });`;
  const host = `
    const globals = { TextEncoder, URL, structuredClone, report: console.log };
    require("node:vm").runInNewContext(require("node:fs").readFileSync("worker.js", "utf8"), globals, {
      contextCodeGeneration: { strings: false },
    });`;
  const { dir } = project({ "worker.js": code + worker, "host.cjs": host });
  const flags = ["--disallow-code-generation-from-strings", "host.cjs"];
  const { stdout, stderr } = spawnSync(process.execPath, flags, { cwd: dir, encoding: "utf8" });
  expect(stderr).toBe("");
  expect(JSON.parse(stdout)).toEqual({
    isEvalForbidden: true,
    good: true,
    bad: false,
    matched: true,
    bump: "minor",
    length: 1,
  });
});
