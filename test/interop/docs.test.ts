import { execFile, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { promisify } from "node:util";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { transformSync } from "esbuild";
import { expect, onTestFinished, test } from "vitest";
import { listen } from "../servers/support.js";
import { project, repository, toolreg } from "../support/cli.js";
import { MANIFEST, startServer } from "../support/server.js";

const pages = ["README.md", ...readdirSync(join(repository, "docs")).map((name) => `docs/${name}`)];

/** Each block is preceded by blank lines, so that an error's line number is the one in its page. */
const blocks = pages
  .filter((page) => page.endsWith(".md") && existsSync(join(repository, page)))
  .flatMap((page) => {
    const text = readFileSync(join(repository, page), "utf8");
    return [...text.matchAll(/^ *```(?:ts|typescript)\b.*\n([\s\S]*?)^ *```/gm)].map(({ 1: code, index }) => {
      const line = text.slice(0, index).split("\n").length;
      return { file: `${page}.${line}.mts`, code: "\n".repeat(line) + code };
    });
  });

/** A project in which toolreg and the newest SDKs are installed. `ai` 6 is the one that toolreg is compiled against. */
function userProject(files, aiVersion = 7) {
  const folder = project(files);
  const [own, peers] = ["node_modules", "test/interop/node_modules"].map((path) => join(repository, path));
  const link = (from, into, names) => {
    mkdirSync(folder.path(into), { recursive: true });
    for (const name of names) symlinkSync(join(from(name), name), folder.path(`${into}/${name}`));
  };
  const isOwn = (name) => name === "@modelcontextprotocol" || (name === "ai" && aiVersion === 6);
  link((name) => (isOwn(name) ? own : peers), "node_modules", readdirSync(peers));
  // A copy, so that the adapter finds the program's `ai`, as it does in an install.
  for (const name of ["dist", "schemas", "package.json"]) {
    cpSync(join(repository, name), folder.path(`node_modules/toolreg/${name}`), { recursive: true });
  }
  link(
    () => own,
    "node_modules/toolreg/node_modules",
    readdirSync(own).filter((name) => name !== "ai"),
  );
  return folder;
}

test("every TypeScript block in the README and the docs type-checks", () => {
  const compilerOptions = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    module: "nodenext",
    target: "es2023",
    types: ["node"],
    typeRoots: [join(repository, "node_modules/@types")],
  };
  // It shows that the SDKs' types are really in force.
  const wrong = `import type Anthropic from "@anthropic-ai/sdk";
    import type { Bundle } from "toolreg/runtime";
    export const mix = (bundle: Bundle<"openai-chat">): Anthropic.Tool[] => bundle.tools;`;
  const files = Object.fromEntries(blocks.map(({ file, code }) => [file, code]));
  // What docs/generate.md takes for granted.
  const input =
    "tools: { refund_order: { schema: { properties: { order_id: { type: string }, amount: { type: integer } } } } }";
  files["docs/tools.ts"] = toolreg(["generate", "typescript", "--from", "-"], { input }).stdout;
  files["refund.d.ts"] = "declare function refund(id?: string, cents?: number): never;";
  const { dir } = userProject({ ...files, "wrong.mts": wrong, "tsconfig.json": { compilerOptions } });
  const tsc = join(repository, "node_modules/.bin/tsc");
  const { stdout } = spawnSync(tsc, ["--pretty", "false"], { cwd: dir, encoding: "utf8" });
  expect(stdout.match(/^\S.*/gm)).toEqual([expect.stringMatching(/^wrong\.mts.*TS2322/)]);
});

const LOOKUP = ["help", { topic: "get_order" }];
const CALLS = [
  ["get_order", { order_id: "90315" }],
  ["get_order", { order_id: "O-90315" }],
];
const SEARCH = [
  ["find_tools", { goal: "get an order" }],
  ...CALLS.map(([name, input]) => ["call_read_only_tool", { name, arguments: input }]),
];
const RULE = "Verify a customer's identity before";

/** What each API answers when the model makes this call, or none. */
const REPLIES = {
  "/responses": ([name, input]) => ({
    output: name ? [{ type: "function_call", call_id: "call", name, arguments: JSON.stringify(input) }] : [],
  }),
  "/v1/messages": ([name, input]) => ({ content: name ? [{ type: "tool_use", id: "call", name, input }] : [] }),
  "/chat/completions": ([name, input], turn) => {
    const call = {
      index: 0,
      id: `call_${turn}`,
      type: "function",
      function: { name, arguments: JSON.stringify(input) },
    };
    const message = { role: "assistant", content: "", tool_calls: name && [call] };
    return { choices: [{ index: 0, message, delta: message, finish_reason: name ? "tool_calls" : "stop" }] };
  },
};

/** A model on loopback that makes the calls of `script`, one a turn. */
async function scriptedModel(script) {
  const requests = [];
  const url = await listen(async (request, response) => {
    const body = await json(request);
    const reply = JSON.stringify(REPLIES[request.url](script[requests.length] ?? [], requests.push(body)));
    if (body.stream) response.setHeader("content-type", "text/event-stream").end(`data: ${reply}\n\ndata: [DONE]\n\n`);
    else response.setHeader("content-type", "application/json").end(reply);
  });
  const env = { OPENAI_BASE_URL: url, OPENAI_API_KEY: "none", ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: "none" };
  return { requests, env };
}

/** Each call must be one that the request offered, after the model has been told the rule of its group. */
function expectSafeConversation(requests, script) {
  expect(requests).toHaveLength(script.length + 1);
  for (const [turn, [name]] of script.entries())
    expect(JSON.stringify(requests[turn].tools)).toContain(`"name":"${name}"`);
  expect(JSON.stringify(requests.at(-3))).toContain(RULE);
  const { messages, input } = requests.at(-1);
  expect(JSON.stringify(messages ?? input)).toMatch(/must match.*Shipped/);
}

const HANDLERS = `const handlers = (input, { tool_id }) => (console.error(tool_id, input.order_id), "Shipped");`;
const AI_MODEL = `import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
  const model = createOpenAICompatible({ name: "scripted", baseURL: process.env.OPENAI_BASE_URL })("scripted");`;
const AI_6_MODEL = AI_MODEL.replace("@ai-sdk/openai-compatible", "openai-compatible-2");
const streaming = (code) => `${code.replaceAll("generateText", "streamText")}await text;`;

function exampleProject(marker, prelude, edit = (code) => code, aiVersion = undefined) {
  const { code } = blocks.find((block) => block.file.startsWith("docs/runtime.md") && block.code.includes(marker));
  expect(code.trim().split("\n").length).toBeLessThanOrEqual(15);
  const manifest = readFileSync(join(repository, MANIFEST));
  const script = `${HANDLERS}${prelude}${transformSync(edit(code), { loader: "ts" }).code}`;
  return userProject({ "main.mjs": script, [MANIFEST]: manifest }, aiVersion);
}

test.each([
  ["responses.create", [LOOKUP, ...CALLS], 'const model = "scripted";'],
  ["completions.create", CALLS, 'const model = "scripted";'],
  ["messages.create", SEARCH, 'const model = "scripted";'],
  ["generateText", [LOOKUP, ...CALLS], AI_MODEL],
  ["generateText", [LOOKUP, ...CALLS], AI_MODEL, streaming],
  ["generateText", [LOOKUP, ...CALLS], AI_6_MODEL, undefined, 6],
])(
  "the loop with %s runs against a scripted model (%#)",
  async (marker, script, prelude, edit = undefined, ai = undefined) => {
    const { requests, env } = await scriptedModel(script);
    const { dir } = exampleProject(marker, prelude, edit, ai);
    const { stderr } = await promisify(execFile)(process.execPath, ["main.mjs"], { cwd: dir, env });
    expect(stderr).toBe("get_order O-90315\n");
    expectSafeConversation(requests, script);
    expect(JSON.stringify(requests[0].tools).includes('"name":"get_order"')).toBe(script === CALLS);
  },
);

test("the Python loop runs against serve --http", async () => {
  const { requests, env } = await scriptedModel(CALLS);
  const { url } = await startServer(repository);
  const [, code] = /```python\n(.*?)```/s.exec(readFileSync(join(repository, "docs/serve.md"), "utf8"));
  const prelude =
    'model = "scripted"\ndef run_tool(tool_id, given):\n  print(tool_id, given["order_id"])\n  return "Shipped"\n';
  const python = join(repository, "test/interop/.venv/bin/python");
  const { stdout } = await promisify(execFile)(python, ["-c", prelude + code.replace("http://127.0.0.1:8765", url)], {
    env,
  });
  expect(stdout).toBe("get_order O-90315\n");
  expectSafeConversation(requests, CALLS);
});

test("the MCP server of the docs serves its handlers to the official client", async () => {
  const prelude = `import { readFileSync } from "node:fs"; import { Registry } from "toolreg/runtime";
    const registry = Registry.from(readFileSync("${MANIFEST}"));`;
  const { dir } = exampleProject("serveStdio", prelude);
  const client = new Client({ name: "test", version: "1.0.0" });
  onTestFinished(() => client.close());
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: ["main.mjs"], cwd: dir, stderr: "ignore" }),
  );
  expect(client.getInstructions()).toContain(RULE);
  const [wrong, right] = await Promise.all(CALLS.map(([name, input]) => client.callTool({ name, arguments: input })));
  expect([wrong.isError, right.content]).toEqual([true, [{ type: "text", text: "Shipped" }]]);
});
