import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { filterTools } from "../../src/core/model/index.js";
import { pythonTypes, typescriptTypes } from "../../src/generate/index.js";
import { awkwardCatalog, sampleCalls, typeCheck, typescriptSamples } from "../generate/support.js";
import { project, repository } from "../support/cli.js";
import { corpusTest } from "../support/corpus.js";
import { compileCatalog } from "../support/diagnose.js";
import { corpusManifests } from "../targets/corpus.js";

const python = (cwd, ...args) => {
  const { status, stdout, stderr } = spawnSync(join(repository, "test/interop/.venv/bin/python"), args, {
    cwd,
    encoding: "utf8",
  });
  return { status, output: stdout + stderr };
};

function pythonValue(value) {
  if (Array.isArray(value)) return `[${value.map(pythonValue).join(", ")}]`;
  if (typeof value !== "object" || value === null)
    return { true: "True", false: "False", null: "None" }[JSON.stringify(value)] ?? JSON.stringify(value);
  return `{${Object.entries(value).map(([key, member]) => `${JSON.stringify(key)}: ${pythonValue(member)}`)}}`;
}

/** A call of each tool's method with its sample. */
function pythonSamples(tools, module) {
  const methods = [...module.matchAll(/^ {4}(".*"): "(\w+)",$/gm)].map(([, id, name]) => [JSON.parse(id), name]);
  const nameOf = new Map(methods);
  const calls = sampleCalls(tools).map(([id, call]) => `    handlers.${nameOf.get(id)}(${pythonValue(call)})\n`);
  return `\n\ndef samples(handlers: Handlers) -> None:\n${calls.join("")}    return None\n`;
}

const corpus = async () => (await corpusManifests()).map(({ manifest }) => filterTools(manifest).tools);

corpusTest("the corpus's TypeScript passes tsc --strict, with each tool's sample call", async () => {
  const files = (await corpus()).map((tools, index) => [
    `t${index}.ts`,
    typescriptTypes(tools) + typescriptSamples(tools),
  ]);
  const { dir } = project(Object.fromEntries(files));
  expect(
    typeCheck(
      dir,
      files.map(([name]) => name),
    ),
  ).toEqual({ status: 0, output: "" });
});

corpusTest("the corpus's Python runs, and passes mypy --strict with each tool's sample call", async () => {
  const all = [...(await corpus()), (await compileCatalog(awkwardCatalog)).manifest.tools];
  const files = all.map((tools, index) => {
    const module = pythonTypes(tools);
    return [`t${index}.py`, module + pythonSamples(tools, module)];
  });
  const { dir } = project(Object.fromEntries(files));
  const imports = all.map((_, index) => `import t${index}`).join("\n");
  expect(python(dir, "-W", "error", "-c", imports)).toEqual({ status: 0, output: "" });
  expect(python(dir, "-m", "mypy", "--strict", "--cache-dir", "/dev/null", ".").output).toMatch(/^Success/);
});

test("Python keeps descriptions as they are, and mypy refuses a wrong argument and a missing handler", async () => {
  const { tools } = (await compileCatalog(awkwardCatalog)).manifest;
  const { dir } = project({
    "tools.py": pythonTypes(tools),
    "wrong.py": [
      "from tools import GetUserArguments, Handlers",
      'misspelt: GetUserArguments = {"__x": 1, "lst": []}',
      "class Empty: ...",
      "handlers: Handlers = Empty()",
    ].join("\n"),
  });
  const { output } = python(dir, "-m", "mypy", "--strict", "--cache-dir", "/dev/null", "wrong.py");
  expect(output.match(/^wrong\.py:\d+(?=: error)/gm)).toEqual(["wrong.py:2", "wrong.py:4"]);
  const printed = python(
    dir,
    "-c",
    "import json, tools, inspect; print(json.dumps(inspect.getdoc(tools.Handlers.class_2)))",
  );
  expect(JSON.parse(printed.output)).toBe(awkwardCatalog.tools.class.description);
});
