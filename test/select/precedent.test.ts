import { expect, test } from "vitest";
import { Registry } from "../../src/core/index.js";
import { manifestOf } from "../support/manifest.js";

test("a goal of nothing but grammar is recalled, and stands for no other", async () => {
  const manifest = manifestOf([
    { tool_id: "get_account", description: "Get the signed-in account." },
    { tool_id: "list_files", description: "List files." },
  ]);
  const registry = Registry.from(Buffer.from(JSON.stringify(manifest)));
  const chosen = async (goal) => (await registry.select(goal)).tools.map(({ tool_id }) => tool_id);
  registry.record({ goal: "who am I", tools: ["get_account"], success: true });
  expect([await chosen("Who am I?"), await chosen("what is this")]).toEqual([["get_account"], []]);
});
