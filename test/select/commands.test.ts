import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { evaluate } from "../../src/commands/evaluate.js";
import { confidenceInterval, ndcg } from "../../src/core/select/evaluation/statistics.js";
import { project, repository } from "../support/cli.js";

const CATALOG = `
profiles: { money: { tags: [money] } }
tools:
  get_weather: { description: Get the weather in a city. }
  send_email: { description: Send a message. }
  void_invoice: { description: Void an unpaid invoice., tags: [money] }
`;
const lines = (...goals) => goals.map(([goal, ...tools]) => `${JSON.stringify({ goal, tools })}\n`).join("");
const GOALS = lines(
  ["Weather in Oslo", "get_weather"],
  ["It is still unpaid", "void_invoice"],
  ["Void it and knit a scarf", "void_invoice", "send_email"],
  ["Ping Ana", "send_email"],
);
const shop = (files = {}) =>
  project({
    "tool_catalog.yaml": CATALOG,
    "goals.jsonl": GOALS,
    "history.jsonl": lines(["Ping Bo", "send_email"]),
    ...files,
  });

describe("toolreg select", () => {
  test("prints ids for a pipe, and reasons when asked", () => {
    const { run } = shop();
    expect(run("select", "the", "weather")).toMatchObject({ status: 0, stdout: "get_weather\n" });
    const { stdout } = run("select", "Get the weather, then send an email\x1b[2J", "--explain");
    expect(stdout).toMatch(/^step 2 +send an email\\u001b\[2J$/m);
    expect(stdout).toMatch(/^get_weather +\d\.\d\d +step 1: matches weather and get$/m);
  });

  test("keeps to a profile, and says when nothing matches", () => {
    const { status, stdout, stderr } = shop().run("select", "weather", "--profile", "money");
    expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
    expect(stderr).toContain("No tool matches the goal");
  });

  test("learns from a history, and warns of a torn line", () => {
    const folder = shop({ "history.jsonl": `${lines(["Ping Bo", "send_email", "gone"])}{"goal":"to` });
    const { json, stderr } = folder.run("select", "Ping Ana", "--history", "history.jsonl", "--format", "json");
    expect(json.tools).toMatchObject([{ tool_id: "send_email" }]);
    expect(stderr).toContain("skipped-history");
  });

  test.each([
    [["--history", "nope.jsonl"], "There is no history file nope.jsonl."],
    [["--embedding-model", "./nope"], "The model folder ./nope does not exist."],
  ])("cannot run with %j", (flags, message) => {
    expect(shop().run("select", "weather", ...flags)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });
});

test.skipIf(existsSync(join(repository, "node_modules/@huggingface/transformers")))(
  "--semantic names its missing package",
  () => {
    const { status, stderr } = shop().run("select", "weather", "--semantic");
    expect(status).toBe(2);
    expect(stderr).toContain("npm install @huggingface/transformers");
  },
);

describe("toolreg eval", () => {
  test("scores each strategy, against the default", () => {
    const { json } = shop().run("eval", "goals.jsonl", "--history", "history.jsonl", "--format", "json");
    expect(json.strategies.map(({ name }) => name)).toEqual(["keywords", "lexical", "lexical+history"]);
    expect(json.strategies[1]).toMatchObject({
      recall_at_1: 0.625,
      recall_at_5: 0.625,
      recall_at_10: 0.625,
      ndcg_at_5: expect.closeTo((2 + 1 / (1 + 1 / Math.log2(3))) / 4),
      tokens_saved: expect.closeTo(0.75, 1),
      missed: 2,
      misses: [
        { line: 4, goal: "Ping Ana", missing: ["send_email"], selected: [] },
        { line: 3, missing: ["send_email"], selected: ["void_invoice"] },
      ],
    });
    expect(json.strategies[2].difference).toEqual({ from: "lexical", recall_at_5: 0.25, interval: [0, 0.75] });
  });

  test("fails its gate when an edited description hides a tool", () => {
    const { run, write } = shop();
    expect(run("eval", "goals.jsonl", "--min-recall", "0.625").status).toBe(0);
    write("tool_catalog.yaml", CATALOG.replace("unpaid ", ""));
    const { status, stdout, stderr } = run("eval", "goals.jsonl", "--min-recall", "62.5%");
    expect(status).toBe(1);
    expect(stdout).toContain("line 2: It is still unpaid\n    wanted void_invoice; got nothing");
    expect(stderr).toContain("The recall@5 of lexical is 37.5%, and --min-recall asks for 62.5%.");
    expect(run("eval", "goals.jsonl", "--min-recall", "90").status).toBe(2);
  });

  test.each([
    ["invalid-goal", false, 2, `${lines(["a", "send_email"])}{"goal": 1}`],
    ["invalid-goal", false, 1, "[\n]"],
    ["invalid-goal", false, undefined, ""],
    ["unlabelled-goal", true, 2, lines(["a", "send_email"], ["b"])],
    ["unknown-goal-tool", true, 1, lines(["a", "send_emial"], ["b", "send_emial"])],
    ["goal-in-history", true, 1, lines(["Ping Bo", "send_email"])],
  ])("reports %s", async (code, ok, line, text) => {
    const result = await evaluate("goals.jsonl", { cwd: shop({ "goals.jsonl": text }).dir, history: "history.jsonl" });
    expect([result.ok, result.diagnostics.map((found) => [found.code, found.line])]).toEqual([ok, [[code, line]]]);
  });

  test("counts core tools on top of the places, and dependencies among them", async () => {
    const catalog = CATALOG.replace("message.", "message., core: true").replace(
      "city.",
      "city., dependencies: [void_invoice]",
    );
    const goals = lines(["weather", "get_weather"], ["void", "void_invoice"]);
    const { strategies } = await evaluate("goals.jsonl", {
      cwd: shop({ "tool_catalog.yaml": catalog, "goals.jsonl": goals }).dir,
    });
    expect(strategies[1]).toMatchObject({ recall_at_1: 0.5, recall_at_5: 1 });
  });

  test("has the textbook statistics", () => {
    expect(ndcg(["x", "y", "a"], ["a"], 5)).toBe(0.5);
    // 0.5 ± 1.96 × √(0.25 / 400)
    const [low, high] = confidenceInterval(Array.from({ length: 400 }, (_, i) => i % 2));
    expect([low, high]).toEqual([expect.closeTo(0.451, 2), expect.closeTo(0.549, 2)]);
  });
});
