import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { bin, localEnv } from "../support/cli.js";

const REPLIES = {
  "/v1/chat/completions": (calls, said, tokens) => ({
    choices: [
      {
        finish_reason: calls.length > 0 ? "tool_calls" : "stop",
        message: {
          role: "assistant",
          content: said ?? null,
          tool_calls: calls.map(([name, input], id) => ({
            id: `c${id}`,
            type: "function",
            function: { name, arguments: JSON.stringify(input) },
          })),
        },
      },
    ],
    usage: { prompt_tokens: tokens },
  }),
  "/v1/responses": (calls, said, tokens) => ({
    error: null,
    output: [
      { type: "reasoning", id: "r0", summary: [], encrypted_content: "sealed" },
      ...(said
        ? [
            {
              type: "message",
              id: "m0",
              role: "assistant",
              status: "completed",
              content: [{ type: "output_text", text: said, annotations: [] }],
            },
          ]
        : []),
      ...calls.map(([name, input], id) => ({
        type: "function_call",
        call_id: `c${id}`,
        name,
        arguments: JSON.stringify(input),
      })),
    ],
    usage: { input_tokens: tokens },
  }),
  "/v1/messages": (calls, said, tokens) => ({
    content: [
      ...(said ? [{ type: "text", text: said }] : []),
      ...calls.map(([name, input], id) => ({ type: "tool_use", id: `c${id}`, name, input })),
    ],
    usage: { input_tokens: tokens - 30, cache_read_input_tokens: 20, cache_creation_input_tokens: 10 },
  }),
};

/**
 * A model on loopback that speaks all three APIs. `answer` gets the request's text and its number, and gives
 * `{ calls: [[name, arguments]], said }` or `{ status, headers, body }`. A request costs a token for each character.
 */
export async function mockModel(answer) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const count = requests.push({
      path: request.url,
      headers: request.headers,
      body: JSON.parse(body),
      at: Date.now(),
    });
    const { calls = [], said, status = 200, headers, body: raw } = await answer(body, count, request);
    response.writeHead(status, headers).end(raw ?? JSON.stringify(REPLIES[request.url](calls, said, body.length)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  onTestFinished(close);
  return { url: `http://127.0.0.1:${server.address().port}/v1`, requests, close };
}

/** Runs `toolreg eval` without blocking the mock, with a cache of the project's own and none of this machine's keys. */
export function runEval(folder, url, args, env = {}) {
  const own = { OPENAI_API_KEY: undefined, ANTHROPIC_API_KEY: undefined, TOOLREG_CACHE: folder.path("cache"), ...env };
  const argv = [bin, "eval", "--model", "mock", "--base-url", url, ...args];
  return new Promise((resolve) => {
    execFile(process.execPath, argv, { cwd: folder.dir, env: { ...localEnv, ...own } }, (error, stdout, stderr) =>
      resolve({
        status: error?.code ?? 0,
        stdout,
        stderr,
        get json() {
          return JSON.parse(stdout);
        },
      }),
    );
  });
}

export const jsonLines = (...values) => values.map((value) => JSON.stringify(value)).join("\n");
