import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { importCatalog, validate } from "../../src/index.js";
import { bin, project } from "../support/cli.js";
import { codesOf } from "../support/diagnose.js";
import { mcpTool, serving } from "./support.js";

const ref = (name) => `\${${name}}`;

async function imported(file, content, files = {}) {
  const { dir: cwd } = project({ [file]: content, ...files });
  const result = await importCatalog(file, { cwd });
  return { ...result, cwd, servers: result.text && parse(result.text).servers };
}

test("tokens lists what it would start, and with --live counts each server that answers", () => {
  const mcpServers = { notes: { ...serving("notes.json", "--token", "s3cr3t-1") }, broken: serving("missing.json") };
  const { run, path } = project({
    ".mcp.json": JSON.stringify({ mcpServers }),
    "notes.json": { tools: [mcpTool("find_note")] },
  });
  const listed = run("tokens", ".mcp.json");
  expect(listed.stderr).toMatch(/--live to start it: .*server\.mjs notes\.json --token <redacted>/);
  expect(existsSync(path("started.log"))).toBe(false);

  const { status, stdout, stderr } = run("tokens", ".mcp.json", "--live");
  expect([status, stdout, stderr]).toEqual([
    1,
    expect.stringContaining("find_note"),
    expect.stringContaining("warning: broken:"),
  ]);
  expect([listed.stderr + stderr, existsSync(path("servers"))]).toEqual([expect.not.stringContaining("s3cr3t"), false]);
});

test("import puts a variable in place of each credential, and prints the gateway's entry", () => {
  const config = JSON.stringify({
    mcpServers: {
      hub: {
        command: "docker",
        args: ["run", "-e", "HUB_TOKEN", "hub@sha256:0a1b2c3d4e5f6a7b8c9d0e1f"],
        env: { HUB_TOKEN: "s3cr3t-1", HOST: "hub.example", USE_AUTH: "true" },
      },
      work: {
        command: "hub --api-key=s3cr3t-2",
        env: { HUB_TOKEN: "s3cr3t-3", HEADERS: '{"Authorization": "Bearer s3cr3t-4"}' },
      },
      db: {
        command: "db",
        args: ["postgres://postgres:postgres@localhost/postgres", "--header", "Authorization: Bearer s3cr3t-5"],
      },
      tides: {
        type: "http",
        url: "https://tides.example/s3cr3t6a7b8c9d0e1f2a3b4c/mcp?key=s3cr3t-7&unit=m",
        headers: { Authorization: "Bearer s3cr3t-8", "X-Unit": "m" },
      },
    },
  });
  const { run, read, path } = project({ "Claude/claude_desktop_config.json": config });
  const { status, stdout, stderr, json } = run("import", "Claude/claude_desktop_config.json");
  expect([status, read("Claude/claude_desktop_config.json")]).toEqual([0, config]);
  expect(read("tool_catalog.yaml") + stdout + stderr).not.toContain("s3cr3t");
  expect(parse(read("tool_catalog.yaml")).servers).toEqual({
    hub: {
      ...JSON.parse(config).mcpServers.hub,
      env: { HUB_TOKEN: ref("HUB_TOKEN"), HOST: "hub.example", USE_AUTH: "true" },
    },
    work: {
      command: "hub",
      args: [`--api-key=${ref("WORK_API_KEY")}`],
      env: { HUB_TOKEN: ref("WORK_HUB_TOKEN"), HEADERS: ref("HEADERS") },
    },
    db: {
      command: "db",
      args: [
        `postgres://postgres:${ref("DB_PASSWORD")}@localhost/postgres`,
        "--header",
        `Authorization: Bearer ${ref("DB_TOKEN")}`,
      ],
    },
    tides: {
      url: `https://tides.example/${ref("TIDES_TOKEN")}/mcp?key=${ref("TIDES_KEY")}&unit=m`,
      headers: { Authorization: `Bearer ${ref("TIDES_TOKEN_2")}`, "X-Unit": "m" },
    },
  });
  const { args, env } = json.mcpServers.toolreg;
  expect(args).toEqual([bin, "serve", "--gateway", "--from", path("tool_catalog.yaml")]);
  expect(Object.keys(env).sort()).toEqual(
    [...read("tool_catalog.yaml").matchAll(/\$\{(\w+)\}/g)].map(([, name]) => name).sort(),
  );
});

test("VS Code's file has comments, inputs and variables of its own", async () => {
  const { servers, gateway, cwd } = await imported(
    ".vscode/mcp.json",
    `// Ours.
    { "inputs": [{ "id": "notes-key", "type": "promptString", "password": true }],
      "servers": { "notes": { "type": "stdio", "command": "node", "args": ["\${workspaceFolder}/notes.js", 8080], /* why */
        "env": { "KEY": "\${input:notes-key}", "WHO": "\${env:USER}" }, "envFile": ".env", }, } }`,
  );
  expect(servers).toEqual({
    notes: {
      command: "node",
      args: [`${cwd}/notes.js`, "8080"],
      env: { KEY: ref("NOTES_KEY"), WHO: ref("USER") },
      env_file: ".env",
    },
  });
  expect(gateway.entry.servers.toolreg.env).toEqual({ NOTES_KEY: ref("input:notes-key"), USER: ref("env:USER") });
});

test("what a client has switched off stays off, and what is left out is reported", async () => {
  const mcpServers = {
    a: { command: "a", disabled: true, autoApprove: [] },
    b: { serverUrl: "https://b.example", disabledTools: ["wipe"], includeTools: ["x"] },
    gateway: { command: "node", args: [bin, "serve", "--gateway"] },
    empty: {},
  };
  const result = await imported("app/.cursor/mcp.json", { mcpServers });
  expect(result.servers).toEqual({
    a: { command: "a", cwd: "app", disabled: true },
    b: { url: "https://b.example", exclude: ["wipe"] },
  });
  expect(codesOf(result)).toEqual(["skipped-server", "skipped-server", "skipped-server"]);
  expect(await imported("mcp.json", { mcpServers: {} })).toMatchObject({
    ok: false,
    diagnostics: [{ code: "no-tools" }],
  });
  await expect(
    importCatalog("app/.cursor/mcp.json", { cwd: result.cwd, out: "app/.cursor/mcp.json", force: true }),
  ).rejects.toThrow("never edits");
});

test("Claude Code's own file gives the user's servers and this project's", async () => {
  const { dir: cwd, write } = project();
  const one = (name) => ({ mcpServers: { [name]: { command: name } } });
  write("home/.claude.json", {
    numStartups: 3,
    ...one("mine"),
    projects: { [cwd]: one("here"), "/elsewhere": one("there") },
  });
  expect(parse((await importCatalog("home/.claude.json", { cwd })).text).servers).toEqual({
    mine: { command: "mine" },
    here: { command: "here" },
  });
});

const KEY = { name: "TIDES_KEY", isRequired: true, isSecret: true };
test.each([
  [
    {
      packages: [
        {
          registryType: "npm",
          identifier: "@x/tides",
          version: "1.2.0",
          environmentVariables: [KEY, { name: "UNIT", default: "m" }, { name: "DEBUG" }],
        },
      ],
    },
    { command: "npx", args: ["-y", "@x/tides@1.2.0"], env: { TIDES_KEY: ref("TIDES_KEY"), UNIT: "m" } },
  ],
  [
    {
      packages: [
        {
          registry_type: "pypi",
          identifier: "tides",
          package_arguments: [
            { type: "named", name: "--port", value: "{p}", variables: { p: { default: "1" } } },
            { type: "positional", value_hint: "dir", is_required: true },
          ],
        },
      ],
    },
    { command: "uvx", args: ["tides", "--port", "1", ref("DIR")] },
  ],
  [
    { packages: [{ registryType: "oci", identifier: "x.example/tides:1", version: "1", environmentVariables: [KEY] }] },
    {
      command: "docker",
      args: ["run", "-i", "--rm", "-e", "TIDES_KEY", "x.example/tides:1"],
      env: { TIDES_KEY: ref("TIDES_KEY") },
    },
  ],
  [
    {
      packages: [{ registryType: "mcpb", identifier: "x" }],
      remotes: [
        {
          type: "sse",
          url: "https://{tenant}.example/mcp",
          headers: [{ name: "Authorization", value: "Bearer {token}" }],
        },
      ],
    },
    { url: `https://${ref("TENANT")}.example/mcp`, headers: { Authorization: `Bearer ${ref("TOKEN")}` } },
  ],
])("a registry entry becomes a server: %#", async (entry, tides) => {
  expect(
    (await imported("server.json", { name: "io.example/tides", description: "Tides.", ...entry })).servers,
  ).toEqual({ tides });
});

test("import --live also saves the snapshots, with the credentials that the client has", async () => {
  const { dir: cwd } = project({
    "app/.mcp.json": { mcpServers: { notes: { ...serving("notes.json"), env: { TOKEN: "s3cr3t-1" } } } },
    "app/notes.json": { tools: [mcpTool("find_note", "Uses s3cr3t-1.")] },
  });
  expect(codesOf(await importCatalog("app/.mcp.json", { cwd, live: true }))).toEqual(["redacted-credential"]);
  expect(await validate({ cwd })).toMatchObject({ ok: true, tools: 1 });
});

test("paths, ids and keys that are no secrets stay as they are", async () => {
  const id = "3f9a8b7c-6d5e-4f3a-2b1c-0d9e8f7a6b5c";
  const server = {
    command: "s",
    args: [`/data/${id}`, `--tenant-id=${id}`],
    env: { PAGE_ID: id, PROJECT_KEY: "OPS-2026", KEY_FILE: "/k.pem" },
  };
  expect((await imported(".mcp.json", { mcpServers: { s: server } })).servers).toEqual({ s: server });
});

test.each([
  ["mcp.json", '{"mcpServers":{"a":{"env":{"TOKEN":"s3cr3t-1"} "args":["--key","s3cr3t-2"]}}}'],
  ["tool_catalog.yaml", 'servers:\n  a: { command: x, args: [--token, s3cr3t-1], env: { AUTH: "Bearer s3cr3t-2" } }'],
])("the line under an error shows no credential: %s", (file, text) => {
  const { stderr } = project({ [file]: text }).run("validate", file);
  expect(stderr).toMatch(/│.*\*{8}.*\*{8}/);
  expect(stderr).not.toContain("s3cr3t");
});

test.each([
  ["TOKEN=s3cr3t-1 run --verbose", `TOKEN=${ref("S_TOKEN")} run --verbose`],
  [
    "cd /x && run --no-auth now --api-key s3cr3t-1 --pass --dry",
    `cd /x && run --no-auth now --api-key ${ref("S_API_KEY")} --pass --dry`,
  ],
  ["export PASSWORD='s3cr3t 1;x'; run", `export PASSWORD='${ref("S_PASSWORD")}'; run`],
  ["--password=s3cr3t 1&x", `--password=${ref("S_PASSWORD")}`],
  ["Server=db;User Id=me;Pwd=s3cr3t-1;", `Server=db;User Id=me;Pwd=${ref("S_PWD")};`],
])("a credential is found inside an argument: %s", async (given, written) => {
  const { servers } = await imported(".mcp.json", { mcpServers: { s: { command: "sh", args: ["-c", given] } } });
  expect(servers.s.args).toEqual(["-c", written]);
});
