import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { jsonLines, mockModel, runEval } from "../accuracy/support.js";
import { project, repository } from "../support/cli.js";

const peers = join(repository, "test/interop");
const APIS = ["chat", "responses", "messages"];
const FILES = {
  "tool_catalog.yaml": `
conventions: [Be brief.]
tools:
  get_weather:
    description: Get the weather in a city. It is useful for planning a trip.
    schema: { type: object, properties: { city: { type: string, description: The name of the city. } }, required: [city] }
`,
  "cases.jsonl": jsonLines({ goal: "Weather in London?", tools: ["get_weather"], arguments: { city: "London" } }),
};

describe("against Ollama", () => {
  let stop = () => {};
  let url = "";
  beforeAll(async () => {
    const probe = createServer().listen(0, "127.0.0.1");
    await once(probe, "listening");
    const { port } = probe.address();
    await once(probe.close(), "close");
    url = `http://127.0.0.1:${port}/v1`;
    const server = spawn("bash", [join(peers, "ollama.sh"), String(port)], {
      stdio: ["ignore", "pipe", "inherit"],
      detached: true,
    });
    stop = () => void (server.exitCode === null && process.kill(-server.pid));
    const [said] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
    expect(String(said)).toBe("ready\n");
  });
  afterAll(() => stop());

  test.each(APIS)("a real model's call is read and marked over %s", async (api) => {
    const args = [
      "cases.jsonl",
      "--model",
      "smol",
      "--api",
      api,
      "--level",
      "compact",
      "--concurrency",
      "1",
      "--format",
      "json",
    ];
    const { status, json } = await runEval(project(FILES), url, [...args, "--extra-body", '{"temperature":0}']);
    expect(status).toBe(0);
    expect(json.levels).toMatchObject([
      { level: "none", failed: 0, right_tool: 1 },
      { level: "compact", failed: 0, right_tool: 1 },
    ]);
    expect(json.levels[1].tokens).toBeLessThan(json.levels[0].tokens);
  });

  test("a model that the server lacks ends the run with the server's own words", async () => {
    const { status, stderr } = await runEval(project(FILES), url, ["cases.jsonl", "--model", "absent"]);
    expect([status, stderr]).toEqual([2, expect.stringMatching(/404: model .absent. not found/)]);
  });
});

test("every turn's request type-checks against the official SDK", async () => {
  const TYPES = {
    chat: "OpenAI.Chat.ChatCompletionCreateParamsNonStreaming",
    responses: "OpenAI.Responses.ResponseCreateParamsNonStreaming",
    messages: "Anthropic.MessageCreateParamsNonStreaming",
  };
  const lines = ['import type OpenAI from "openai";', 'import type Anthropic from "@anthropic-ai/sdk";'];
  const folder = project(FILES);
  for (const api of APIS) {
    const model = await mockModel((_, count) => ({
      said: "Looking.",
      calls: count === 1 ? [["find_tools", { goal: "weather" }]] : [],
    }));
    await runEval(folder, model.url, ["cases.jsonl", "--api", api, "--level", "none", "--mode", "search"]);
    expect(model.requests).toHaveLength(2);
    lines.push(`export const ${api}: ${TYPES[api]}[] = ${JSON.stringify(model.requests.map(({ body }) => body))};`);
  }
  folder.write("requests.mts", lines.join("\n"));
  folder.write("tsconfig.json", {
    compilerOptions: { strict: true, noEmit: true, skipLibCheck: true, module: "nodenext", types: [] },
    files: ["requests.mts"],
  });
  symlinkSync(join(peers, "node_modules"), folder.path("node_modules"));
  const tsc = spawnSync(join(repository, "node_modules/.bin/tsc"), ["--project", folder.dir], { encoding: "utf8" });
  expect([tsc.status, tsc.stdout.slice(0, 2000)]).toEqual([0, ""]);
});
