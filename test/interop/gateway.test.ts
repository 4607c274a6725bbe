import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { promisify } from "node:util";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, onTestFinished, test } from "vitest";
import { project, repository } from "../support/cli.js";
import { startServer, stdioCommand } from "../support/server.js";

const entryOf = (name) => join(repository, "test/interop/node_modules/@modelcontextprotocol", name, "dist/index.js");

async function connect(folder, ...args) {
  const client = new Client({ name: "test", version: "1.0.0" });
  onTestFinished(() => client.close());
  await client.connect(new StdioClientTransport(stdioCommand(folder.dir, "--gateway", ...args)));
  return client;
}

test("from a client's configuration of three real servers, the official client reads a file in both modes", async () => {
  const folder = project({ "files/note.txt": "Grüße from the disk" });
  const server = (name, args = [], env = {}) => ({ command: process.execPath, args: [entryOf(name), ...args], env });
  folder.write("claude_desktop_config.json", {
    mcpServers: {
      files: server("server-filesystem", [folder.path("files")]),
      memory: server("server-memory", [], { MEMORY_FILE_PATH: folder.path("memory.jsonl") }),
      everything: server("server-everything"),
    },
  });
  expect(folder.run("import", "claude_desktop_config.json").status).toBe(0);
  expect(folder.run("sync").status).toBe(0);
  const read = { name: "read_text_file", arguments: { path: folder.path("files/note.txt") } };

  const list = await connect(folder);
  // Listing makes the client check each result against its output schema.
  expect((await list.listTools()).tools.length).toBeGreaterThan(30);
  expect((await list.callTool(read)).content).toEqual([{ type: "text", text: "Grüße from the disk" }]);
  const entities = [{ name: "Ada", entityType: "person", observations: [] }];
  expect((await list.callTool({ name: "create_entities", arguments: { entities } })).structuredContent).toEqual({
    entities,
  });
  expect((await list.callTool({ name: "get-tiny-image" })).content.map(({ type }) => type)).toContain("image");
  const edit = { ...read.arguments, edits: [{ oldText: "disk", newText: "void" }], dry_run: true };
  await list.callTool({ name: "edit_file", arguments: edit });
  expect(folder.read("files/note.txt")).toBe("Grüße from the disk");

  const search = await connect(folder, "--expose", "search");
  const found = await search.callTool({ name: "find_tools", arguments: { goal: "read a text file" } });
  expect(JSON.parse(found.content[0].text).tools).toContainEqual(
    expect.objectContaining({ tool_id: read.name, read_only: true }),
  );
  expect((await search.callTool({ name: "call_read_only_tool", arguments: read })).content[0].text).toBe(
    "Grüße from the disk",
  );
});

// The suite needs Node 22.
test.skipIf(Number.parseInt(process.versions.node, 10) < 22)(
  "the conformance suite's tool scenarios pass directly and through the gateway",
  async () => {
    const upstream = spawn(process.execPath, [join(repository, "test/interop/conformance-server.mjs")]);
    onTestFinished(() => void upstream.kill());
    const url = String(await once(upstream.stdout, "data")).trim();
    const folder = project({ "tool_catalog.json": { servers: { suite: { url } } } });
    expect(folder.run("sync").status).toBe(0);
    const gateway = await startServer(folder.dir, ["--gateway"]);

    // It exits with 1, because neither server has prompts or resources.
    const toolScenarios = async (address) => {
      const running = promisify(execFile)(process.execPath, [entryOf("conformance"), "server", "--url", address], {
        cwd: folder.dir,
      });
      const { stdout } = await running.catch((failure) => failure);
      return stdout.match(/^[✓✗] tools-.*/gm);
    };
    const direct = await toolScenarios(url);
    expect(direct.map((line) => line[0])).toEqual(Array(11).fill("✓"));
    expect(await toolScenarios(`${gateway.url}/mcp`)).toEqual(direct);
  },
);
