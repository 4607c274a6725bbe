// Recall and latency of tool selection. `--semantic` adds the local model, which `npm run test:interop` installs.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { localEmbedder } from "../dist/adapters/semantic/index.js";
import { scoreStrategies } from "../dist/core/select/evaluation/index.js";
import { mean, recall } from "../dist/core/select/evaluation/statistics.js";
import { strategiesFor } from "../dist/core/select/evaluation/strategies.js";
import { Selector } from "../dist/core/select/index.js";
import { compile, compileValue } from "../dist/pipeline/compile.js";
import { corpusJson, corpusLines, corpusPath, median, percentile, printTable } from "./support.mjs";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const embedder = process.argv.includes("--semantic") ? localEmbedder({ cwd: here("../test/interop") }) : undefined;
const percent = (shares) => (100 * mean(shares)).toFixed(1);

async function labelledSet(name, file = "dev") {
  const { manifest } = await compile(corpusPath("selection", name, "tools.json"));
  return { manifest, goals: corpusLines("selection", name, `${file}.jsonl`) };
}

/** For each strategy, each goal's recall and time. With a history, only the strategies that use it. */
async function trial({ manifest, goals }, { history, count = 5 } = {}) {
  const results = new Map();
  for (const { name, pick } of strategiesFor(manifest, manifest.tools, { embedder, history })) {
    if (history && !name.endsWith("+history")) continue;
    await pick("warm up", 1);
    const [recalls, times] = [[], []];
    for (const { goal, tools } of goals) {
      const start = performance.now();
      recalls.push(recall((await pick(goal, count)).ids, tools));
      times.push(performance.now() - start);
    }
    results.set(name.replace("+history", ""), { recalls, times });
  }
  return results;
}

const names = ["keywords", "lexical", ...(embedder ? ["semantic"] : [])];
const everyday = corpusLines("selection/plain/dev.jsonl").map(({ goal, any_of }) => ({
  goal,
  tools: any_of,
  isAnyOf: true,
}));
const everydayRows = [["everyday requests: all (other half)", "found", "declined", "AUC"]];
for (const catalog of ["tool_catalog", "with-goals"]) {
  const { manifest } = await compile(corpusPath(`selection/plain/${catalog}.yaml`));
  const score = (goals) => scoreStrategies(manifest, manifest.tools, goals, { embedder });
  const [all, other] = [await score(everyday), await score(everyday.filter((_, i) => i % 2))];
  const figures = ({ recall_at_5, unserved }) =>
    [recall_at_5, unserved.declined, unserved.auc].map((share) => percent([share]));
  for (const [i, result] of all.entries())
    everydayRows.push([
      `${catalog}, ${result.name}`,
      ...figures(result).map((text, k) => `${text} (${figures(other[i])[k]})`),
    ]);
}
printTable(everydayRows);

const [toole, sealtools] = [await labelledSet("toole"), await labelledSet("sealtools")];
const history = corpusLines("selection/toole/history.jsonl");
const trials = {
  bfcl: await trial(await labelledSet("bfcl")),
  sealtools: await trial(sealtools),
  toole: await trial(toole),
  "toole, two tools": await trial(await labelledSet("toole", "dev-multi")),
  "toole with history": await trial(toole, { history }),
};
// The weights were chosen on the first, third, fifth… goal of each set. The other half checks them.
const both = (result) =>
  result ? `${percent(result.recalls)} (${percent(result.recalls.filter((_, i) => i % 2))})` : "";
printTable([
  ["recall@5 (other half)", ...names],
  ...Object.entries(trials).map(([set, results]) => [set, ...names.map((name) => both(results.get(name)))]),
]);

const known = new Set(toole.manifest.tools.filter((_, i) => i % 2 === 0).map(({ tool_id }) => tool_id));
const isKnown = ({ tools }) => known.has(tools[0]);
const halved = await trial(toole, { history: history.filter(isKnown) });
const change = (name, wanted) =>
  [trials.toole, halved]
    .map((results) => percent(results.get(name).recalls.filter((_, i) => isKnown(toole.goals[i]) === wanted)))
    .join(" to ");
printTable([
  ["history for half of toole's tools", ...names.slice(1)],
  ["tools with a history", ...names.slice(1).map((name) => change(name, true))],
  ["tools without", ...names.slice(1).map((name) => change(name, false))],
]);

const lines = readFileSync(here("multi-step-goals.jsonl"), "utf8").trim().split("\n");
const tasks = lines.map((line) => JSON.parse(line));
const servers = [];
for (const server of new Set(tasks.map((task) => task.server))) {
  // One file joins many servers, whose names collide. The first tool of each name stays.
  const listed = corpusJson("mcp", `${server}.json`).tools;
  const tools = listed.filter(({ name }, i) => listed.findIndex((tool) => tool.name === name) === i);
  const { manifest } = await compileValue({ tools }, server);
  servers.push({ manifest, goals: tasks.filter((task) => task.server === server) });
}
const rows = [[`${tasks.length} multi-step goals`, ...names]];
for (const count of [5, 10]) {
  const results = [];
  for (const server of servers) results.push(await trial(server, { count }));
  rows.push([
    `recall@${count}`,
    ...names.map((name) => percent(results.flatMap((result) => result.get(name).recalls))),
  ]);
}
printTable(rows);

const selector = new Selector(sealtools.manifest, sealtools.manifest.tools);
const repeats = [];
for (const { goal } of [sealtools.goals[0], ...sealtools.goals.slice(0, 200).flatMap((goal) => [goal, goal])]) {
  const start = performance.now();
  await selector.select(goal);
  repeats.push(performance.now() - start);
}
const [indexing, ...pairs] = repeats;
// Each tool is given four of ToolE's goals. They need not fit it, since only the time is measured.
const someGoals = (i) => [0, 1, 2, 3].map((k) => history[(4 * i + k) % history.length].goal);
const tools = sealtools.manifest.tools.map((tool, i) => ({ ...tool, goals: someGoals(i) }));
const withGoals = await trial({ manifest: { ...sealtools.manifest, tools }, goals: sealtools.goals });
const timings = [
  ...names.map((name) => [name, withGoals.get(name).times]),
  ["repeated goal", pairs.filter((_, i) => i % 2)],
];
const baseline = percentile(timings[0][1], 0.95);
printTable([
  [`${sealtools.manifest.tools.length} tools with goals`, "p50 ms", "p95 ms", "p95 / keywords"],
  ...timings.map(([name, times]) => {
    const p95 = percentile(times, 0.95);
    return [name, median(times).toFixed(2), p95.toFixed(2), (p95 / baseline).toFixed(1)];
  }),
]);
console.log(`The first selection, which builds the index, took ${indexing.toFixed(0)} ms.`);
