// A server with the tools that the official conformance suite calls. It prints its address.
import { randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { CreateMessageResultSchema, ElicitResultSchema } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";

const text = (value) => ({ type: "text", text: value });
const image = { type: "image", data: "AAAA", mimeType: "image/png" };
const resource = { type: "resource", resource: { uri: "test://a", mimeType: "text/plain", text: "A resource" } };

async function notifyThrice(extra, notification) {
  for (const step of [0, 50, 100]) {
    await extra.sendNotification(notification(step));
    await sleep(20);
  }
  return [text("Done")];
}

const TOOLS = {
  test_simple_text: () => [text("Hello")],
  test_image_content: () => [image],
  test_audio_content: () => [{ type: "audio", data: "AAAA", mimeType: "audio/wav" }],
  test_embedded_resource: () => [resource],
  test_multiple_content_types: () => [text("Three kinds"), image, resource],
  test_error_handling: () => Promise.reject(new Error("It failed on purpose")),
  test_tool_with_logging: (_, extra) =>
    notifyThrice(extra, (step) => ({ method: "notifications/message", params: { level: "info", data: `At ${step}` } })),
  test_tool_with_progress: (_, extra) =>
    notifyThrice(extra, (progress) => ({
      method: "notifications/progress",
      params: { progressToken: extra._meta.progressToken, progress, total: 100 },
    })),
  async test_sampling({ prompt }, extra) {
    const params = { messages: [{ role: "user", content: text(prompt) }], maxTokens: 100 };
    return [(await extra.sendRequest({ method: "sampling/createMessage", params }, CreateMessageResultSchema)).content];
  },
  async test_elicitation({ message }, extra) {
    const properties = { username: { type: "string" }, email: { type: "string" } };
    const params = { message, requestedSchema: { type: "object", properties } };
    return [
      text(JSON.stringify(await extra.sendRequest({ method: "elicitation/create", params }, ElicitResultSchema))),
    ];
  },
};

const PARAMETERS = { test_sampling: { prompt: z.string() }, test_elicitation: { message: z.string() } };

const sessions = new Map();

async function openSession() {
  const server = new McpServer({ name: "conformance", version: "1.0.0" }, { capabilities: { logging: {} } });
  for (const [name, run] of Object.entries(TOOLS)) {
    const definition = { description: `Serves the scenario for ${name}.`, inputSchema: PARAMETERS[name] };
    server.registerTool(name, definition, async (input, extra = input) => ({ content: await run(input, extra) }));
  }
  const transport = new StreamableHTTPServerTransport({
    sessionIdGenerator: randomUUID,
    onsessioninitialized: (id) => sessions.set(id, transport),
  });
  await server.connect(transport);
  return transport;
}

const http = createServer(async (request, response) => {
  const transport = sessions.get(request.headers["mcp-session-id"]) ?? (await openSession());
  await transport.handleRequest(request, response);
});
http.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${http.address().port}/mcp`));
