import { execFile } from "node:child_process";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { appendHistory, readHistory } from "../../src/host/store/history.js";
import { project, repository } from "../support/cli.js";
import { idsOf, office } from "./office.js";

describe("record", () => {
  test("teaches a tool for a goal that shares no word with it, and for others like it", async () => {
    const registry = office();
    expect((await registry.select("Declutter the backlog")).matched).toBe(false);
    registry.record({ goal: "Declutter the backlog", tools: ["archive_email"], success: true });
    expect((await registry.select("Declutter the backlog")).tools).toEqual([
      { tool_id: "archive_email", score: 1, reason: "succeeded for a similar goal" },
    ]);
    expect((await registry.select("My desk needs decluttering before spring")).tools).toEqual([
      { tool_id: "archive_email", score: 1, reason: "shares words with goals that it served" },
    ]);
  });

  test("puts a success before the best match by words, and a failure behind the next", async () => {
    const [praised, blamed] = [office(), office()];
    praised.record({ goal: "current weather", tools: ["compose"] });
    expect(idsOf(await praised.select("current weather"))[0]).toBe("compose");
    blamed.record({ goal: "weather in the city", tools: ["getWeather"], success: false });
    expect(idsOf(await office().select("weather in the city"))[0]).toBe("getWeather");
    expect((await blamed.select("weather in the city")).tools.at(-1)).toMatchObject({
      tool_id: "getWeather",
      reason: expect.stringContaining("failed for a similar goal"),
    });
    expect(idsOf(await blamed.select("current conditions"))[0]).toBe("getWeather");
  });

  test("lets failures undo a success, but not one failure undo many", async () => {
    const after = async (...outcomes) => {
      const history = outcomes.map((success) => ({ goal: "declutter", tools: ["compose"], success }));
      return idsOf(await office({}, { history }).select("declutter"));
    };
    expect(await after(true, false)).toEqual([]);
    expect(await after(true, true, true, false)).toEqual(["compose"]);
  });

  test("does not let a tool with a long history bury one with none", async () => {
    const goals = Array.from(
      { length: 200 },
      (_, i) => `Write up the ${i % 2 ? "ledger" : "export"} dispute of case ${i}`,
    );
    const history = goals.map((goal) => ({ goal, tools: ["compose", "send_email"] }));
    expect(idsOf(await office({}, { history }).select("export the ledger"))[0]).toBe("export_ledger");
  });

  test("passes over tools that are gone, and never brings back one that is filtered out", async () => {
    const registry = office({}, { history: [{ goal: "declutter", tools: ["gone", "delete_file"] }] });
    expect(idsOf(await registry.select("declutter"))).toEqual(["delete_file"]);
    expect(idsOf(await registry.select("declutter", { read_only: true }))).toEqual([]);
  });

  test("gives the same answers event by event as from a file", async () => {
    const path = project().path("history.jsonl");
    const live = office({}, { onRecord: (event) => appendHistory(path, event) });
    for (const [i, tool] of ["send_email", "compose", "archive_email", "compose"].entries()) {
      await live.select("tidy the weather notes");
      live.record({ goal: `tidy notes ${"ab"[i % 2]}x`, tools: [tool], success: i < 3 });
    }
    const restarted = office({}, { history: readHistory(path).events });
    expect(await restarted.select("tidy the weather notes")).toEqual(await live.select("tidy the weather notes"));
  });

  test("refuses what is no event", () => {
    expect(() => office().record({ goal: "x", tools: [1] })).toThrow('"tools" is not a list of tool names');
    expect(() => office().record({ goal: "x", tools: [], success: "no" })).toThrow("neither true nor false");
  });
});

describe("the history file", () => {
  const event = (goal) => ({ goal, tools: ["compose"], success: true });
  const line = (goal) => JSON.stringify(event(goal));

  test("is empty before it exists, and then has one line an event", () => {
    const folder = project();
    const path = folder.path("new/history.jsonl");
    expect(readHistory(path)).toEqual({ events: [], skipped: 0 });
    for (const goal of ["a\nb", "c"]) appendHistory(path, event(goal));
    expect(folder.read("new/history.jsonl")).toBe(`${line("a\nb")}\n${line("c")}\n`);
  });

  test("loses only a torn line, wherever it was torn", () => {
    const folder = project();
    const torn = Buffer.from(line('余票 {"goal":'));
    for (let length = 1; length < torn.length; length++) {
      folder.write("history.jsonl", Buffer.concat([Buffer.from(`${line("before")}\n`), torn.subarray(0, length)]));
      appendHistory(folder.path("history.jsonl"), event("after"));
      expect(readHistory(folder.path("history.jsonl"))).toEqual({ events: ["before", "after"].map(event), skipped: 1 });
    }
  });

  test("recovers an event that was appended straight onto a torn one", () => {
    const folder = project({ "history.jsonl": `\uFEFF${line("a")}\r\n{"goal":"to${line("b")}\n[]\n` });
    expect(readHistory(folder.path("history.jsonl"))).toEqual({ events: ["a", "b"].map(event), skipped: 2 });
  });

  test("keeps every event of several processes that write at once", async () => {
    const path = project().path("history.jsonl");
    appendFileSync(path, '{"goal":"torn');
    const module = pathToFileURL(join(repository, "dist/host/store/history.js"));
    // Each waits for all to have begun, and writes lines that are longer than a page.
    const script = `
      import { appendHistory, readHistory } from ${JSON.stringify(module)};
      const [path, name] = process.argv.slice(1);
      const write = (i) => appendHistory(path, { goal: name.repeat(6000), tools: [name, String(i)] });
      write(0);
      while (new Set(readHistory(path).events.map(({ tools }) => tools[0])).size < 4) await new Promise((go) => setTimeout(go, 5));
      for (let i = 1; i < 200; i++) write(i);`;
    const run = (name) =>
      promisify(execFile)(process.execPath, ["--input-type=module", "-e", script, path, name], { timeout: 50_000 });
    await Promise.all([..."abcd"].map(run));
    const { events, skipped } = readHistory(path);
    expect(skipped).toBe(1);
    for (const name of "abcd") {
      const numbers = events.filter(({ goal }) => goal === name.repeat(6000)).map(({ tools }) => Number(tools[1]));
      expect(numbers).toEqual([...Array(200).keys()]);
    }
  });
});
