import { expect, test } from "vitest";
import { evaluateModel } from "../../src/index.js";
import { project } from "../support/cli.js";
import { jsonLines, mockModel, runEval } from "./support.js";

const CATALOG = `# Travel tools
tools:
  get_weather:
    description: Get the weather for a place.
    goals: [Weather in Berkeley?, Is it going to rain?]
    sample_call: { input: { location: "Berkeley, CA" } }
    schema:
      type: object
      properties:
        # The service knows only towns.
        location: { type: string, description: "The place, in the format of 'City, State'." }
      required: [location]
  set_timer:
    description: Set a timer.
    schema: { type: object, properties: { length: { type: integer } }, required: [length] }
`;
const WEATHER = { goal: "Weather in Berkeley?", tools: ["get_weather"], arguments: { location: "Berkeley, CA" } };
const TIMER = { goal: "Five more", tools: ["set_timer"], arguments: { length: 5 }, offer: ["set_timer"] };

const setUp = (files = {}) =>
  project({ "tool_catalog.yaml": CATALOG, "cases.jsonl": jsonLines(WEATHER, TIMER), ...files });

/** Writes the place in the right form only if the request says what that is. */
const reader = (request) => ({
  calls: [
    request.includes("Five more")
      ? ["set_timer", { length: 5 }]
      : ["get_weather", { location: request.includes("City, State") ? "Berkeley, CA" : "Berkeley" }],
  ],
});

test("says what it will send, compares each level with none, shows what was dropped, and pays only once", async () => {
  const [folder, model] = [setUp(), await mockModel(reader)];
  const args = ["cases.jsonl", "--level", "compact,minimal", "--price", "1000"];
  const { status, stdout, stderr } = await runEval(folder, model.url, args);
  expect(status).toBe(0);
  // The timer reads the same at compact and at minimal.
  expect(stderr).toMatch(
    /^5 requests to mock at http:\S+\/v1\/chat\/completions: about \d+ input tokens, about \$0\.\d\d/,
  );
  expect(stdout).toMatchInlineSnapshot(`
    "2 cases, mock

    level    right tool   valid  right call  input tokens  right call vs none (95%)
    none         100.0%  100.0%      100.0%           388
    compact      100.0%  100.0%      100.0%           371  +0.0 (-49.0 to +49.0)
    minimal      100.0%  100.0%       50.0%           352  -50.0 (-89.8 to +39.8)

    Lost at minimal (1)
      line 1: Weather in Berkeley?
        Sent location: "Berkeley", not "Berkeley, CA".
        dropped: The place, in the format of 'City, State'.
    "
  `);
  expect(model.requests.filter(({ body }) => body.tools.length === 1)).toHaveLength(2);

  const again = await runEval(folder, model.url, [...args, "--min-accuracy", "90%", "--format", "json"]);
  expect(model.requests).toHaveLength(5);
  expect(again.stderr).toBe(
    "Nothing to send to mock. 5 replies are in the cache.\n--min-accuracy asks for 90.0% right calls, and there are fewer at minimal.\n",
  );
  expect(again.status).toBe(1);
  expect(again.json.levels).toMatchObject([
    { level: "none", right_tool: 1, right_call: 1 },
    { level: "compact", right_call: 1, difference: { from: "none", right_call: 0 } },
    { level: "minimal", right_tool: 1, right_call: 0.5, difference: { right_call: -0.5, won: 0, lost: 1 } },
  ]);
});

const evaluate = (folder, model, options = {}, cases = "cases.jsonl") =>
  evaluateModel(cases || undefined, {
    model: "mock",
    baseUrl: model.url,
    cwd: folder.dir,
    cache: false,
    levels: ["minimal"],
    ...options,
  });

test("a failed request is no wrong call, and passes no gate", async () => {
  const model = await mockModel((request) =>
    request.includes("Five more") ? { status: 400, body: "No." } : reader(request),
  );
  const { ok, gate, levels } = await evaluate(setUp(), model, { levels: ["compact"], minAccuracy: 0.5 });
  expect([ok, gate.passed]).toEqual([false, false]);
  expect(levels[1]).toMatchObject({ answered: 1, failed: 1, right_call: 1, lost: [], failures: [{ line: 2 }] });
});

test("a refused key ends the run, and a dry run sends nothing", async () => {
  const [folder, model] = [setUp(), await mockModel(() => ({ status: 401, body: "" }))];
  expect(await evaluate(folder, model, { dryRun: true })).toMatchObject({
    ok: true,
    plan: { requests: 4 },
    levels: [],
  });
  expect(model.requests).toEqual([]);
  await expect(evaluate(folder, model, { concurrency: 1 })).rejects.toThrow(/answered with 401/);
  expect(model.requests).toHaveLength(1);
});

test("cases that could not be right are refused with their lines, before anything is sent", async () => {
  const bad = [
    { ...WEATHER, tools: ["get_wether"] },
    { ...WEATHER, offer: ["set_timer"] },
    { ...WEATHER, arguments: [] },
    { ...TIMER, arguments: { lenght: 5 } },
  ];
  const model = await mockModel(reader);
  const { ok, diagnostics } = await evaluate(setUp({ "cases.jsonl": jsonLines(...bad) }), model);
  expect([ok, model.requests]).toEqual([false, []]);
  expect(diagnostics.filter(({ severity }) => severity === "error").map(({ line }) => line)).toEqual([1, 2, 3]);
  expect(diagnostics.at(-1)).toMatchObject({ line: 4, severity: "warning", fix: 'Did you mean "length"?' });
});

test("without a file, a goal that gives the sample's values must get them, and any other only the tool", async () => {
  const { cases, levels } = await evaluate(setUp(), await mockModel(reader), {}, "");
  expect(cases).toBe(2);
  expect(levels[1].lost).toMatchObject([{ goal: "Weather in Berkeley?", file: "tool_catalog.yaml", line: 5 }]);
});

test.each(["chat", "responses", "messages"])("the search mode is scored over several turns of %s", async (api) => {
  const model = await mockModel((request) => {
    const turns = request.match(/"(?:tool_call_id|tool_use_id|function_call_output)"/g)?.length ?? 0;
    if (turns === 0) return { calls: [["find_tools", { goal: "weather" }]] };
    const [[name, input]] = reader(request).calls;
    return { calls: [["call_tool", { name, arguments: turns === 1 ? {} : input }]] };
  });
  const folder = setUp({ "cases.jsonl": jsonLines(WEATHER) });
  const { levels } = await evaluate(folder, model, { api, modes: ["search"], concurrency: 1 });
  expect(levels).toMatchObject([
    { mode: "search", level: "none", right_call: 1 },
    { mode: "search", level: "minimal", right_tool: 1, right_call: 0 },
  ]);
  const sizes = model.requests.slice(0, 3).map(({ body }) => JSON.stringify(body).length);
  expect(levels[0].tokens).toBe(sizes[0] + sizes[1] + sizes[2]);
});

test("a flag of the other kind of evaluation is refused, not passed over", () => {
  const { status, stderr } = setUp().run("eval", "cases.jsonl", "--min-accuracy", "0.9");
  expect([status, stderr]).toEqual([2, expect.stringContaining("--min-accuracy needs a model.")]);
});

test("--tune writes the cheapest change that wins the calls back, and keeps the rest of the file", async () => {
  const description =
    "Park a car. The place is always 'City, State', which is how the wardens of all the districts have written it down since the days when there were only horses and carts to be parked there.";
  const place = { type: "object", properties: { location: { type: "string" } } };
  const park = { goal: "Park in Berkeley", tools: ["park"], arguments: WEATHER.arguments, offer: ["park"] };
  const folder = setUp({
    "tool_catalog.yaml": `sources: [more.json]\n${CATALOG}`,
    "more.json": { tools: [{ name: "park", description, inputSchema: place }] },
    "cases.jsonl": jsonLines({ ...WEATHER, offer: ["get_weather"] }, park),
  });
  const model = await mockModel((request) => ({
    calls: [[request.includes("Park in") ? "park" : "get_weather", reader(request).calls[0][1]]],
  }));
  const { tuned } = await evaluate(folder, model, { tune: true });
  expect(tuned).toEqual([
    { tool: "get_weather", lost: 1, keep: ["location"] },
    { tool: "park", lost: 1, level: "lean" },
  ]);
  const marked = CATALOG.replace(`'City, State'." }`, `'City, State'.", x-keep: true }`);
  expect(folder.read("tool_catalog.yaml")).toBe(`sources: [more.json]\n${marked}  park:\n    level: lean\n`);
  expect((await evaluate(folder, model)).levels[1]).toMatchObject({ level: "minimal", right_call: 1 });
});

test("--tune refuses tools that come from no catalog, before anything is sent", async () => {
  const [folder, model] = [setUp(), await mockModel(reader)];
  folder.run("build", "--level", "none", "--target", "mcp");
  await expect(evaluate(folder, model, { tune: true, from: "dist-manifests/gpt_tools_manifest.json" })).rejects.toThrow(
    /writes to a catalog file/,
  );
  expect(model.requests).toEqual([]);
});
