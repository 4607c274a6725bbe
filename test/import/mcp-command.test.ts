import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test, vi } from "vitest";
import { parse } from "yaml";
import { isRunning } from "../servers/support.js";
import { project } from "../support/cli.js";
import { TOOLS } from "./fixtures/server.mjs";
import { digestsOf, startImport } from "./support.js";

const command = (file, args) =>
  `"${process.execPath}" "${fileURLToPath(new URL(`fixtures/${file}`, import.meta.url))}" ${args}`;
const old = (args) => ["--mcp-command", command("old-server.mjs", args)];

test.each(["serve", "reject"])("every page is saved from a server that would %s older clients", async (legacy) => {
  const { dir, run, read } = project({ "list.json": TOOLS });
  const { stderr, status } = run("import", "--mcp-command", command("server.mjs", `stdio ${legacy}`));
  expect([stderr, status]).toEqual(["Wrote 3 tools to tool_catalog.yaml. Next: toolreg build\n", 0]);
  expect(await digestsOf(undefined, dir)).toEqual(await digestsOf("list.json", dir));
  expect(parse(read("tool_catalog.yaml"))).toMatchObject({ name: "notes", preamble: "Be brief." });
});

test("a server of the first revision that logs to standard output is read, and its family is ended", () => {
  const { run, readJson } = project();
  expect(Object.keys(parse(run("import", ...old("plain --family"), "--out", "-").stdout).tools)).toEqual(["ping"]);
  expect(readJson("pids.json").map(isRunning)).toEqual([false, false, false]);
});

test("the time limit ends a silent server and its family", () => {
  const { run, readJson } = project();
  const { status, stderr } = run("import", ...old("silent --family"), "--timeout", "3");
  expect([status, stderr]).toEqual([2, expect.stringContaining("did not list its tools within 3 seconds")]);
  expect(readJson("pids.json").map(isRunning)).toEqual([false, false, false]);
});

test("Ctrl-C ends the server and its family, and then toolreg", async () => {
  const { dir, path, readJson } = project();
  const { child, done } = startImport(dir, old("silent --family"));
  const pids = await vi.waitFor(() => readJson("pids.json"), 30_000);
  expect(pids.map(isRunning)).toEqual([true, true, true]);
  child.kill("SIGINT");
  expect(await done).toMatchObject({ signal: "SIGINT", stderr: "" });
  expect([...pids.map(isRunning), existsSync(path("tool_catalog.yaml"))]).toEqual([false, false, false, false]);
});

test.each([
  [old("loop"), "pages go round in a loop"],
  [[...old("endless"), "--timeout", "0.8"], "within 0.8 seconds"],
  [old("shapeless"), "has no list of tools"],
  [["--mcp-command", "./no-such-server"], "exited with code 127"],
])("a server that fails leaves no file: %j", (args, message) => {
  const { run, path } = project();
  const { status, stderr } = run("import", ...args);
  expect([status, stderr, existsSync(path("tool_catalog.yaml"))]).toEqual([2, expect.stringContaining(message), false]);
});

test("a tool with an error is shown, and --raw is the way out", () => {
  const { run, write } = project();
  expect(run("import", ...old("invalid"))).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/"strnig"[\s\S]*--raw/),
  });
  expect(run("import", ...old("invalid"), "--raw", "--out", "old.json").status).toBe(0);
  write("tool_catalog.yaml", "sources: [{ path: old.json, exclude: odd }]");
  expect(run("validate").stdout).toBe("1 tool checked: no problems.\n");
});

test.each([
  ["crash", 2, "Cannot log in with --token <redacted>"],
  ["indiscreet", 0, "redacted-credential"],
])("credentials that a server repeats are neither shown nor saved: %s", async (mode, code, shown) => {
  const args = old(
    `${mode} --token s3cr3t-1 --api-key=s3cr3t-2 --header "Authorization: Bearer s3cr3t-3" db://me:s3cr3t-4@db`,
  );
  const { status, stdout, stderr } = await startImport(project().dir, [...args, "-o", "-"], {
    NOTES_API_KEY: "s3cr3t-5",
  }).done;
  expect([status, stderr]).toEqual([code, expect.stringContaining(shown)]);
  expect(stdout + stderr).not.toContain("s3cr3t");
});

test("a password that is also a word is left in descriptions", async () => {
  const { stdout } = await startImport(project().dir, [...old("plain --password hello"), "-o", "-"]).done;
  expect(stdout).toContain("Say hello.");
});

test("no server is started when the file would be refused", () => {
  const { run, path } = project({ "tool_catalog.yaml": "mine" });
  expect([run("import", ...old("plain --family")).status, existsSync(path("pids.json"))]).toEqual([2, false]);
});
