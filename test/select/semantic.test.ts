import { appendFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { VectorCache } from "../../src/host/cache/vectors.js";
import { project } from "../support/cli.js";
import { idsOf, OFFICE, office } from "./office.js";

const TOPICS = [/weather|umbrella/i, /invoice|owes/i, /declutter|spring clean/i];

/** One dimension for each topic, and one that keeps tools and goals of no topic apart. It notes its calls. */
function topicEmbedder(settings = {}) {
  const calls = [];
  const embedder = async (texts, { purpose }) => {
    calls.push({ purpose, texts });
    return texts.map((text) => [...TOPICS.map((topic) => 5 * topic.test(text)), purpose === "tool" ? 1 : 0]);
  };
  const count = (kind) => calls.filter(({ purpose }) => purpose === kind).flatMap(({ texts }) => texts).length;
  return { embedder: Object.assign(embedder, settings), calls, count };
}

describe("an embedder", () => {
  test("finds tools that share no word with the goal, for each step", async () => {
    const goal = "Umbrella today? Chase whoever owes us.";
    expect((await office().select(goal)).matched).toBe(false);
    const selection = await office({}, topicOptions()).select(goal, { maxTools: 2 });
    expect(idsOf(selection).sort()).toEqual(["create_invoice", "getWeather"]);
    expect(selection.tools[0].reason).toMatch(/^step \d: similarity 0\.98$/);
  });

  test("leaves words to decide between tools that mean the same to it", async () => {
    expect(idsOf(await office({}, topicOptions()).select("umbrella warnings"))[0]).toBe("get_weather_alerts");
    expect(idsOf(await office({}, topicOptions()).select("ledger"))).toEqual(["export_ledger"]);
  });

  test("does not make everything match, nor pass the filter", async () => {
    expect((await office({}, topicOptions()).select("knit a scarf")).matched).toBe(false);
    expect((await office({}, topicOptions({ minSimilarity: 0.99 })).select("umbrella")).matched).toBe(false);
    expect((await office({}, topicOptions()).select("who owes us", { read_only: true })).tools).toEqual([]);
  });

  test("carries the history over to goals in other words, and embeds each recorded goal once", async () => {
    const { embedder, count } = topicEmbedder();
    const registry = office({}, { embedder });
    registry.record({ goal: "declutter", tools: ["archive_email"] });
    expect(idsOf(await registry.select("spring clean"))).toEqual(["archive_email"]);
    registry.record({ goal: "file it", tools: ["archive_email"] });
    await registry.select("spring clean");
    expect(count("history")).toBe(2);
  });

  test("sees each tool once, in batches, however many calls and registries there are", async () => {
    const { embedder, calls, count } = topicEmbedder({ batchSize: 4 });
    const registry = office({}, { embedder });
    await Promise.all(["umbrella", "owes", "ledger"].map((goal) => registry.select(goal)));
    await registry.with({ tools: [{ name: "fax", description: "Send a fax to a number." }] }).select("umbrella");
    expect(count("tool")).toBe([...OFFICE, ...OFFICE.flatMap(({ goals = [] }) => goals)].length + 1);
    expect(Math.max(...calls.map(({ texts }) => texts.length))).toBe(4);
  });

  test("is not asked again for a repeated goal, until 500 others have come", async () => {
    const { embedder, count } = topicEmbedder();
    const registry = office({}, { embedder });
    for (const goal of ["umbrella", "umbrella"]) await registry.select(goal);
    expect(count("goal")).toBe(1);
    for (let i = 0; i < 500; i++) await registry.select(`case ${i}`);
    await registry.select("umbrella");
    expect(count("goal")).toBe(502);
  });

  test("that fails is tried again by the next call", async () => {
    const { embedder } = topicEmbedder();
    let isDown = true;
    const registry = office(
      {},
      { embedder: (...call) => (isDown ? Promise.reject(new Error("down")) : embedder(...call)) },
    );
    await expect(registry.select("umbrella")).rejects.toThrow("down");
    isDown = false;
    expect(idsOf(await registry.select("umbrella"))).toContain("getWeather");
  });

  test.each([
    [() => [[1]], "returned 1 vector for 16 texts"],
    [() => ({ data: [] }), "returned no list of vectors"],
    [(texts) => texts.map(() => [Number.NaN]), "not a list of finite numbers"],
    [(texts) => texts.map(() => (texts.length > 1 ? [1, 2] : [1])), "vectors of 2 and of 1 numbers"],
  ])("that returns the wrong thing is named as the cause (%#)", async (embedder, message) => {
    await expect(office({}, { embedder }).select("umbrella")).rejects.toThrow(message);
  });
});

function topicOptions(settings) {
  return { embedder: topicEmbedder(settings).embedder };
}

describe("the vector cache", () => {
  const vector = Float32Array.of(0.25, -1);

  test("keeps vectors by text and model, also past a torn line", () => {
    const { dir } = project();
    for (const text of ["first", "second"]) {
      const cache = new VectorCache(dir, "small");
      cache.set(text, vector);
      cache.save();
      appendFileSync(join(dir, readdirSync(dir)[0]), `${"0".repeat(64)} AACAP`);
    }
    const cache = new VectorCache(dir, "small");
    expect(["first", "second", "third"].map((text) => cache.get(text, 2))).toEqual([vector, vector, undefined]);
    expect(cache.get("first", 3)).toBeUndefined();
    expect(new VectorCache(dir, "large").get("first", 2)).toBeUndefined();
  });

  test("works in memory where it cannot be written", () => {
    const cache = new VectorCache(project({ file: "" }).path("file/vectors"), "small");
    cache.set("text", vector);
    cache.save();
    expect(cache.get("text", 2)).toEqual(vector);
  });
});
