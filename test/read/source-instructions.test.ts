import { expect, test } from "vitest";
import { Registry } from "../../src/core/index.js";
import { project } from "../support/cli.js";
import { MANIFEST } from "../support/server.js";

test("a source's own instructions reach the model, after the catalog's", () => {
  const source = (name) => ({
    preamble: "Lock a file before you edit it.",
    tools: { [name]: { description: `${name}.` } },
  });
  const folder = project({
    "tool_catalog.json": { preamble: "You are an editor.", sources: ["a.json", "b.json"] },
    "a.json": source("lock"),
    "b.json": source("edit"),
  });
  expect(folder.run("build").status).toBe(0);
  const { instructions } = Registry.from(folder.read(MANIFEST)).toolset({ target: "mcp" });
  expect(instructions).toBe("You are an editor.\n\nLock a file before you edit it.");
});
