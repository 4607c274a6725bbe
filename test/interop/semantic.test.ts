import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { localEmbedder } from "../../src/adapters/semantic/index.js";
import { evaluate } from "../../src/commands/evaluate.js";
import { project, repository, toolreg } from "../support/cli.js";
import { corpusPath, corpusTest } from "../support/corpus.js";

// The real model, downloaded once for this file.
const cacheDir = mkdtempSync(join(tmpdir(), "toolreg-cache-"));
afterAll(() => rmSync(cacheDir, { recursive: true, force: true }));
const peers = join(repository, "test/interop");

const CATALOG = `
tools:
  get_weather: { description: Get the weather in a city. }
  send_email: { description: Send a message. }
  void_invoice: { description: Void an unpaid invoice. }
`;

/** A project that has the package, which toolreg's own install lacks. */
function userProject() {
  const folder = project({ "tool_catalog.yaml": CATALOG });
  mkdirSync(folder.path("node_modules"));
  symlinkSync(join(peers, "node_modules/@huggingface"), folder.path("node_modules/@huggingface"));
  const select = (...args) =>
    toolreg(["select", ...args, "--format", "json"], { cwd: folder.dir, env: { TOOLREG_CACHE: cacheDir } });
  return { ...folder, select };
}

test("select finds a tool by meaning, by the model's name or from its folder, and caches the vectors", () => {
  const { select, path } = userProject();
  const goal = "Is it going to rain tomorrow?";
  const cached = () =>
    readdirSync(join(cacheDir, "vectors")).map((name) => readFileSync(join(cacheDir, "vectors", name), "utf8"));
  expect(select(goal).json.matched).toBe(false);
  const { tools } = select(goal, "--semantic").json;
  expect(tools[0]).toMatchObject({ tool_id: "get_weather", reason: expect.stringMatching(/^similarity 0\.\d\d$/) });
  const first = cached();
  expect(first.map((text) => text.trim().split("\n").length)).toEqual([3]);

  cpSync(join(cacheDir, "models/Xenova/all-MiniLM-L6-v2"), path("models/mini"), { recursive: true });
  expect(select(goal, "--embedding-model", "models/mini").json.tools).toEqual(tools);
  expect(cached()).toEqual(first);
  expect(select("Knit a woolly scarf", "--semantic").json.matched).toBe(false);
});

test("a folder without a model is named as the cause", () => {
  const { select, write } = userProject();
  write("empty/notes.txt", "");
  const { status, stderr } = select("rain", "--embedding-model", "empty");
  expect(status).toBe(2);
  expect(stderr).toContain("The model empty could not be loaded");
});

test("only new texts are embedded, with progress", async () => {
  const embed = async (texts) => {
    const progress = [];
    const embedder = localEmbedder({ cacheDir, cwd: peers, onProgress: (status) => progress.push(status) });
    return { vectors: await embedder(texts, { purpose: "tool" }), progress: progress.slice(1) };
  };
  const [before, after] = [await embed(["one", "two"]), await embed(["one", "three"])];
  expect(before.progress).toEqual(["Embedding tools: 1 of 2", "Embedding tools: 2 of 2"]);
  expect(after.progress).toEqual(["Embedding tools: 2 of 2"]);
  expect(after.vectors[0]).toEqual(before.vectors[0]);
});

corpusTest.each([
  ["dev", 0.8],
  ["dev-multi", 0.75],
])("toole/%s reaches a recall@5 of %f", async (goals, target) => {
  const path = (name) => corpusPath("selection/toole", name);
  const semantic = localEmbedder({ cacheDir, cwd: peers });
  const { strategies } = await evaluate(path(`${goals}.jsonl`), { from: path("tools.json"), semantic });
  expect(strategies.at(-1).recall_at_5).toBeGreaterThanOrEqual(target);
  expect(strategies.at(-1).difference.recall_at_5).toBeGreaterThan(0);
});
