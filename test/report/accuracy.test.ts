import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { report } from "../../src/index.js";
import { jsonLines, mockModel, runEval } from "../accuracy/support.js";
import { EDITS, shop } from "../build/shop.js";
import { resultsOf, sectionOf, textOf } from "./catalogs.js";

const WRONG = { goal: "Two, please", tools: ["buy"], reason: "Made no call.", dropped: [] };

test("the results of eval --model are shown, without their paths and URL, and are marked once the tools change", async () => {
  const folder = shop();
  const described = ({ tools }) => Object.assign(tools.buy.schema.properties.count, { description: "In dozens." });
  folder.edit(described);
  folder.write("PRIVATE.jsonl", jsonLines({ goal: "I want 24", tools: ["buy"], arguments: { count: 2 } }));
  const model = await mockModel((request) => ({ calls: [["buy", { count: request.includes("dozens") ? 2 : 24 }]] }));
  const { stdout } = await runEval(folder, model.url, ["PRIVATE.jsonl", "--level", "lean,minimal", "--format", "json"]);
  folder.write("results.json", stdout);

  const fresh = await report(undefined, { cwd: folder.dir, eval: "results.json" });
  expect([fresh.diagnostics, fresh.report.accuracy.measured_on]).toEqual([[], "these-tools"]);
  expect(textOf(fresh.html)).toContain("Right calls at lean 100.0% against 100.0% uncompressed");
  expect(textOf(sectionOf(fresh.html, "accuracy"))).toMatch(
    /minimal 0\.0% .* -100\.0 points .* Lost at minimal 1 buy I want 24 Sent count: 24, not 2\. Dropped In dozens\./,
  );
  expect(JSON.stringify([fresh.report, fresh.html])).not.toMatch(/PRIVATE|127\.0\.0\.1/);

  folder.edit(described, EDITS.patch);
  const stale = folder.run("report", "--eval", "results.json", "--out", "-");
  expect([stale.status, stale.stderr]).toEqual([0, expect.stringContaining("stale-eval")]);
  expect(sectionOf(stale.stdout, "accuracy")).toContain("not about the tools of this report");
  expect(stale.stdout).not.toContain("Right calls at");
});

test("results without a digest are not taken for these tools', and those that name other tools are marked", async () => {
  const { dir: cwd, write } = shop();
  // As Windows PowerShell saves a command's output.
  write("plain.json", Buffer.from(`\ufeff${JSON.stringify(resultsOf(WRONG))}\r\n`, "utf16le"));
  write("other.json", resultsOf({ ...WRONG, tools: ["fly"] }));
  const [plain, other] = await Promise.all(["plain.json", "other.json"].map((file) => report({ cwd, eval: file })));
  expect(sectionOf(plain.html, "accuracy")).toContain("do not say which tools");
  expect(other.report.accuracy).toMatchObject({ measured_on: "other-tools", unknown: ["fly"] });
  expect(other.diagnostics).toMatchObject([{ code: "stale-eval", message: expect.stringContaining("no fly") }]);
});

test.each([
  ["", "is empty"],
  ["4 cases, mock\nlevel  right tool", "is not one JSON document"],
  [{ ok: true, strategies: [] }, "without --model"],
  [{ model: "mock", cases: 4, levels: [] }, "dry run"],
  [[], "holds no results"],
  [resultsOf({ ...WRONG, tools: "buy" }), ".0.tools must be an array"],
  [Buffer.from('{"model": "caf\xe9"}', "latin1"), "is not UTF-8"],
])("a file that holds no results is refused with the cause: %#", async (content, cause) => {
  const { dir: cwd, write } = shop();
  write("results.json", content);
  await expect(report({ cwd, eval: "results.json" })).rejects.toThrow(cause);
});

test("missing results write no page, and the page never replaces them", () => {
  const { run, write, path } = shop();
  expect(run("report", "--eval", "results.json")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("does not exist"),
  });
  expect(existsSync(path("toolreg-report.html"))).toBe(false);
  write("results.json", resultsOf(WRONG));
  expect(run("report", "--eval", "results.json", "--format", "json", "--out", "results.json").status).toBe(2);
});
