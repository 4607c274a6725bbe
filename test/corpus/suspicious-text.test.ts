import { expect, test } from "vitest";
import { suspiciousInTool } from "../../src/core/diff/index.js";
import { corpusFiles, corpusJson } from "../support/corpus.js";

test("under 1% of real tools are taken for hostile", () => {
  const lists = [
    ...corpusFiles("mcp").map((file) => corpusJson("mcp", file)),
    ...["atlassian", "chrome-devtools", "sentry", "workspace"].map((name) => corpusJson("repos", name, "live.json")),
  ];
  const tools = lists.flatMap((list) => list.tools);
  const flagged = tools.filter((tool) => suspiciousInTool(tool).length > 0).map(({ name }) => name);
  expect(tools.length).toBeGreaterThan(500);
  expect(flagged.length, flagged.join()).toBeLessThan(tools.length / 100);
});
