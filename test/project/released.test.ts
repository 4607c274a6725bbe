import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Registry } from "../../src/core/index.js";
import { readHistory } from "../../src/index.js";
import { project, repository } from "../support/cli.js";

const released = join(repository, "test/project/released");
const MANIFEST = "built/gpt_tools_manifest.json";

describe.each(readdirSync(released))("what users stored in %s", (format) => {
  const copy = () => {
    const folder = project();
    cpSync(join(released, format), folder.dir, { recursive: true });
    return folder;
  };

  test("the catalog builds to the same digest and version, and the archive stays as it is", () => {
    const { run, readJson } = copy();
    const { digest, version } = readJson(MANIFEST);
    const { json } = run("build", "--format", "json");
    expect(json).toMatchObject({ ok: true, diagnostics: [], digest, version, reason: "unchanged" });
    expect(json.output.written.filter((path) => path.startsWith("versions/"))).toEqual([]);
  });

  test("the runtime opens the manifest", () => {
    const registry = Registry.from(copy().read(MANIFEST));
    const call = { target: "anthropic", name: "borrow_book", arguments: { isbn: "9780000000002" } };
    expect(registry.resolveCall(call)).toMatchObject({ ok: true, binding: { module: "desk.loans", class: "Borrow" } });
  });

  test("the selection history is read whole", () => {
    const { path, read } = copy();
    const lines = read("history.jsonl").split("\n").filter(Boolean);
    expect(readHistory(path("history.jsonl")).events).toEqual(lines.map((line) => JSON.parse(line)));
  });
});
