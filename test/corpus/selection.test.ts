import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { mean, recall } from "../../src/core/select/evaluation/statistics.js";
import { Selector } from "../../src/core/select/index.js";
import { compile } from "../../src/pipeline/compile.js";
import { repository, toolreg } from "../support/cli.js";
import { corpusLines, corpusPath } from "../support/corpus.js";

async function recallAt5({ manifest }, goals, history = []) {
  const selector = new Selector(manifest, manifest.tools, { history });
  const selections = await Promise.all(goals.map(({ goal }) => selector.select(goal, { maxTools: 5 })));
  return (
    100 *
    mean(
      selections.map(({ tools }, i) =>
        recall(
          tools.map(({ tool_id }) => tool_id),
          goals[i].tools,
        ),
      ),
    )
  );
}

test.each([
  ["bfcl", "dev", 93],
  ["sealtools", "dev", 94],
  ["toole", "dev", 66],
  ["toole", "dev-multi", 67],
])("%s/%s reaches a recall@5 of %i", (set, goals, target) => {
  const path = (name) => corpusPath("selection", set, name);
  const gate = ["--min-recall", `${target}%`, "--format", "json"];
  const { status, json } = toolreg(["eval", path(`${goals}.jsonl`), "--from", path("tools.json"), ...gate]);
  expect(json.diagnostics.filter(({ code }) => code !== "no-goals")).toEqual([]);
  expect(json.strategies.at(-1).recall_at_5).toBeGreaterThanOrEqual(target / 100);
  expect(status).toBe(0);
});

describe("history on toole", async () => {
  const toole = await compile(corpusPath("selection/toole/tools.json"));
  const [goals, history] = ["dev", "history"].map((name) => corpusLines(`selection/toole/${name}.jsonl`));

  test("for every tool lifts recall@5 to 84", async () => {
    expect(await recallAt5(toole, goals, history)).toBeGreaterThanOrEqual(84);
  });

  test.each([0, 1])("for half %i of the tools helps those, and costs the others at most 3 points", async (half) => {
    const known = new Set(toole.manifest.tools.filter((_, i) => i % 2 === half).map(({ tool_id }) => tool_id));
    const isKnown = ({ tools }) => known.has(tools[0]);
    const gain = async (some) =>
      (await recallAt5(toole, some, history.filter(isKnown))) - (await recallAt5(toole, some));
    expect(await gain(goals.filter(isKnown))).toBeGreaterThan(10);
    expect(await gain(goals.filter((goal) => !isKnown(goal)))).toBeGreaterThanOrEqual(-3);
  });
});

test.each(["github", "ms365"])("multi-step goals on the %s server reach a recall@5 of 65", async (name) => {
  const lines = readFileSync(join(repository, "bench/multi-step-goals.jsonl"), "utf8").trim().split("\n");
  const goals = lines.map((line) => JSON.parse(line)).filter(({ server }) => server === name);
  expect(await recallAt5(await compile(corpusPath(`mcp/${name}.json`)), goals)).toBeGreaterThanOrEqual(65);
});

test.each([
  ["tool_catalog", 0.47, 0.25, 0.74],
  ["with-goals", 0.79, 0.4, 0.84],
])("everyday requests on %s are found, or declined if no tool serves them", (catalog, found, declined, auc) => {
  const path = (name) => corpusPath("selection/plain", name);
  const { json } = toolreg(["eval", path("dev.jsonl"), "--from", path(`${catalog}.yaml`), "--format", "json"]);
  const { recall_at_5, unserved } = json.strategies.at(-1);
  expect(recall_at_5).toBeGreaterThanOrEqual(found);
  expect(unserved.declined).toBeGreaterThanOrEqual(declined);
  expect(unserved.auc).toBeGreaterThanOrEqual(auc);
});
