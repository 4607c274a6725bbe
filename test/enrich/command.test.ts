import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import * as library from "../../src/index.js";
import { mockModel } from "../accuracy/support.js";
import { bin, localEnv, project, toolreg } from "../support/cli.js";
import { contentsOf } from "../support/folder.js";

const GOALS = "tool_catalog.goals.yaml";
const schema = { type: "object", properties: { id: { type: "string", description: "Which one." } } };
const LISTED = [
  { name: "list_issues", description: "List the issues of a repository.", inputSchema: schema },
  { name: "search_issues", description: "Search the issues of a repository.", inputSchema: schema },
];
const CATALOG = `# Ours.
sources: [tools.json] # from the server
tools:
  deactivate_user:
    description: Deactivate an account.
    goals: [disable Bob]
    schema: { type: object, properties: { id: { type: string, description: Which one. } } }
    sample_call: { id: u1 }
`;
const shop = (files = {}) => project({ "tool_catalog.yaml": CATALOG, "tools.json": { tools: LISTED }, ...files });

/** The tools that a request asks about, each with the number of requests wanted. */
const askedIn = (body) =>
  [...JSON.stringify(body).matchAll(/## (\w+).*?Write (\d+) requests/g)].map(([, id, count]) => [id, Number(count)]);
const idsAsked = ({ requests }) => requests.map(({ body }) => askedIn(body).map(([id]) => id));
const writer = (body, turn) => {
  const lists = askedIn(body).map(([id, length]) => [id, Array.from({ length }, (_, i) => `zebra ${id} ${turn}.${i}`)]);
  return { said: JSON.stringify(Object.fromEntries(lists)) };
};
const enrich = (folder, { url }, options = {}) =>
  library.enrich({ cwd: folder.dir, model: "mock", baseUrl: url, cache: folder.path("cache"), ...options });
const entries = (folder) => parse(folder.read(GOALS)).model_written_goals;
const goalsOf = async ({ dir }) =>
  Object.fromEntries((await library.load(".", { cwd: dir })).manifest.tools.map((tool) => [tool.tool_id, tool.goals]));

test("the command writes one marked file, lists it, and shows the model each tool's twins", async () => {
  const [folder, model] = [shop(), await mockModel(writer)];
  const argv = [bin, "enrich", "--model", "mock", "--base-url", model.url, "--api", "messages", "--no-cache"];
  const env = { ...localEnv, ANTHROPIC_API_KEY: undefined };
  const [error, , stderr] = await new Promise((done) =>
    execFile(process.execPath, argv, { cwd: folder.dir, env }, (...outcome) => done(outcome)),
  );
  expect([error, stderr]).toEqual([null, expect.stringContaining(`Wrote 15 goals for 3 tools to ${GOALS}.`)]);
  expect(folder.read("tool_catalog.yaml")).toBe(CATALOG.replace("tools.json]", `tools.json, ${GOALS}]`));
  expect(folder.read(GOALS)).toMatch(/^# Model-written/);
  expect(entries(folder).list_issues).toMatchObject({ model: "mock", goals: { length: 5 } });
  expect((await goalsOf(folder)).deactivate_user).toEqual(["disable Bob", ...entries(folder).deactivate_user.goals]);
  expect(model.requests[0].body.messages[0].content).toMatch(
    /## list_issues\n[^#]*confused with:\n- search_issues.*\nWrite/,
  );
});

test("only a changed tool is asked about again, and a reviewer's edits to the others stay", async () => {
  const [folder, model] = [shop(), await mockModel(writer)];
  await enrich(folder, model);
  const reviewed = folder.read(GOALS).replace('"zebra list_issues 1.0"', "what is open # checked");
  folder.write(GOALS, reviewed);
  expect(await enrich(folder, model)).toMatchObject({ ok: true, written: [], unchanged: 3, listed: false });
  expect(folder.read(GOALS)).toBe(reviewed);

  folder.write("tools.json", { tools: [LISTED[0], { ...LISTED[1], description: "Search the closed issues." }] });
  await enrich(folder, model);
  expect(idsAsked(model).slice(1)).toEqual([["search_issues"]]);
  expect(folder.read(GOALS)).toContain("what is open # checked");
  expect(entries(folder).search_issues.goals[0]).toBe("zebra search_issues 2.0");
  await enrich(folder, model, { force: true, filter: { tools: ["list_*"] } });
  expect([idsAsked(model).slice(2), Object.keys(entries(folder)).length]).toEqual([[["list_issues"]], 3]);
});

test("goals steer selection, reach no bundle or prompt, and break nothing", async () => {
  const folder = shop();
  const cwd = folder.dir;
  await library.build({ cwd });
  const goal = "Jane left the zebra company, cut off her access";
  await library.enrich({ cwd, reply: JSON.stringify({ deactivate_user: [goal] }) });
  const { ok, report } = await library.diff("1.0.0", { cwd, failOn: "caution" });
  expect([ok, report.changes.map(({ kind }) => kind)]).toEqual([true, ["selection-changed"]]);
  await library.build({ cwd });
  const holders = Object.entries(contentsOf(folder.path("dist-manifests"))).filter(([, text]) => text?.includes(goal));
  expect(holders.map(([path]) => path)).toContain("gpt_tools_manifest.json");
  expect(holders.filter(([path]) => /bundle|prompt/.test(path))).toEqual([]);
  const { selection } = await library.select("cut off Tom's access", { cwd });
  expect(selection.tools[0].tool_id).toBe("deactivate_user");
});

test("the goals of a removed tool neither bring it back nor fail the build, and the next run removes them", async () => {
  const [folder, model] = [shop(), await mockModel(writer)];
  await enrich(folder, model);
  folder.write("tools.json", { tools: [LISTED[0]] });
  const { ok, tools, diagnostics } = await library.validate({ cwd: folder.dir });
  expect([ok, tools]).toEqual([true, 2]);
  expect(diagnostics).toContainEqual(expect.objectContaining({ code: "unused-goals", severity: "note", file: GOALS }));
  expect(await enrich(folder, model)).toMatchObject({ ok: true, removed: ["search_issues"] });
  expect(Object.keys(entries(folder))).toEqual(["deactivate_user", "list_issues"]);
});

test("a malformed reply loses nothing, and is not taken from the cache the next time", async () => {
  let isBroken = false;
  const model = await mockModel((...request) => (isBroken ? { said: '{"list_issues": ["cut' } : writer(...request)));
  const folder = shop();
  await enrich(folder, model);
  const before = folder.read(GOALS);
  folder.write("tools.json", { tools: [{ ...LISTED[0], description: "List tickets." }, LISTED[1]] });
  isBroken = true;
  expect(await enrich(folder, model)).toMatchObject({ ok: false, failed: [{ tool: "list_issues" }] });
  expect(folder.read(GOALS)).toBe(before);
  isBroken = false;
  expect(await enrich(folder, model)).toMatchObject({ ok: true, written: [{ tool: "list_issues" }] });
});

test("a tool that a reply leaves out is asked about alone, and an error that ends the run keeps the rest", async () => {
  const model = await mockModel((body, turn) =>
    turn === 1
      ? { said: '{"list_issues": ["what is open"]}' }
      : turn === 2
        ? writer(body, turn)
        : { status: 401, body: "" },
  );
  const folder = shop();
  await expect(enrich(folder, model)).rejects.toThrow(/401/);
  expect(idsAsked(model).slice(1)).toEqual([["deactivate_user"], ["search_issues"]]);
  expect(await goalsOf(folder)).toMatchObject({ list_issues: ["what is open"], deactivate_user: { length: 6 } });
});

test("any chat can do the job, a prompt at a time", () => {
  const folder = shop({ "refusal.txt": "Sorry, I cannot help with that." });
  const before = contentsOf(folder.dir);
  const { stdout, stderr } = folder.run("enrich", "--print-prompt", "--batch-size", "2");
  expect(stderr).toContain("1 more tool");
  expect(folder.run("enrich", "--from-reply", "refusal.txt")).toMatchObject({ status: 2 });
  expect(contentsOf(folder.dir)).toEqual(before);
  const input = `Here you are:\n\`\`\`json\n${writer(stdout, 1).said}\n\`\`\``;
  expect(toolreg(["enrich", "--from-reply", "-", "--format", "json"], { cwd: folder.dir, input }).json).toMatchObject({
    ok: true,
    written: { length: 2 },
    remaining: ["search_issues"],
  });
});

test("cases are no tool's goals, are added to what the file holds, and can be scored", async () => {
  const mine = '{"goal": "what is open", "tools": ["list_issues"]}';
  const [folder, model] = [shop({ "cases.jsonl": mine }), await mockModel(writer)];
  await enrich(folder, model, { filter: { tools: ["search_issues"] } });
  const { search_issues } = entries(folder);
  await enrich(folder, model, { cases: "cases.jsonl" });
  expect(askedIn(model.requests[1].body).map(([, count]) => count)).toEqual([7, 5, 2]);
  expect(entries(folder).search_issues).toEqual(search_issues);
  const [first, ...drafted] = folder.read("cases.jsonl").trim().split("\n");
  expect([first, drafted.length]).toEqual([mine, 4]);
  for (const line of drafted) expect(folder.read(GOALS)).not.toContain(JSON.parse(line).goal);
  expect(await library.evaluate("cases.jsonl", { cwd: folder.dir })).toMatchObject({ ok: true, goals: 5 });
  expect(await enrich(folder, model, { cases: "tools.json" })).toMatchObject({ ok: false, written: [] });
});

test("a model's goals are not marked against a sample call", async () => {
  const [folder, model] = [shop(), await mockModel(writer)];
  await enrich(folder, model);
  await library.build({ cwd: folder.dir });
  const options = { cwd: folder.dir, model: "mock", baseUrl: model.url, cache: false, dryRun: true };
  expect((await library.evaluateModel(options)).cases).toBe(1);
});

test.each([
  ["tool_catalog.yaml", "sources: tools.json\n", true],
  ["tool_catalog.yaml", "Sources:\r\n  - path: tools.json\r\n", true],
  ["tool_catalog.yaml", "sources: [.]\n", false],
  ["tool_catalog.json", JSON.stringify({ tools: LISTED }), true],
])("the file is listed once, whatever form the sources have: %#", async (name, text, listed) => {
  const folder = project({ [name]: text, "tools.json": { tools: LISTED } });
  const reply = '{"list_issues": ["no", "a: b # c", "*x \\"y\\""]}';
  expect(await library.enrich({ cwd: folder.dir, reply })).toMatchObject({ ok: true, listed });
  expect(await goalsOf(folder)).toEqual({ list_issues: ["no", "a: b # c", '*x "y"'], search_issues: undefined });
});

test("goals follow their catalog under a prefix, and their file under another name", async () => {
  const folder = project({
    "tool_catalog.yaml": "sources: [{ path: inner.yaml, prefix: gh_ }]",
    "inner.yaml": "sources: [tools.json, ours.yml]",
    "ours.yml": "model_written_goals:\n",
    "tools.json": { tools: LISTED },
  });
  const reply = '{"list_issues": ["what is open"]}';
  expect(await library.enrich({ cwd: folder.dir, from: "inner.yaml", reply })).toMatchObject({ file: "ours.yml" });
  expect((await goalsOf(folder)).gh_list_issues).toEqual(["what is open"]);
});

test("what could not take the goals is refused before anything is asked", async () => {
  const [folder, model] = [shop({ [GOALS]: "mine: true\n" }), await mockModel(writer)];
  await expect(enrich(folder, model)).rejects.toThrow(/not a file of goals/);
  await expect(enrich(folder, model, { from: "tools.json" })).rejects.toThrow(/come from none/);
  await expect(library.enrich({ cwd: folder.dir })).rejects.toThrow(/No model/);
  expect([model.requests, existsSync(folder.path("tools.goals.yaml"))]).toEqual([[], false]);
});

test("a slip in the file is an error with its place", async () => {
  const text = "model_written_goals:\n  list_issues:\n    goals:\n      - urgent: what is open\n";
  const folder = shop({ "tool_catalog.yaml": `sources: [tools.json, ${GOALS}]`, [GOALS]: text });
  const { diagnostics } = await library.enrich({ cwd: folder.dir, printPrompt: true });
  expect(diagnostics).toMatchObject([{ code: "invalid-value", file: GOALS, line: 4 }]);
});
