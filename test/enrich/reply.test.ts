import { expect, test } from "vitest";
import { answerTo, listsIn } from "../../src/commands/enrich/reply.js";

test.each([
  '{\n\u00a0"a": [\u00a0"one",\u00a0"two"]}',
  'Sure!\n```json\n{\n "a": [\n "one",\n "two",\n ]\n}\n```',
  '{"tools": {"a": {"goals": ["one", "two"]}}}',
  '[{"tool": "a", "requests": ["one", "two"]}]',
  '<think>Perhaps {"a": ["draft"]}</think>{"a": ["one", "two"]}',
  '{"a": ["one", "two"], "b": ["three", "fo',
  '{"b": ["bad \\q"], "c": [1, null], "a": ["one", "two"]}',
  "{“a”: [“one”, “two”]}",
])("each complete list of a reply is read: %#", (reply) => {
  expect([...listsIn(reply)]).toEqual([["a", ["one", "two"]]]);
});

test("a list whose tool is named after it goes to no other tool", () => {
  const lists = listsIn('[{"goals": ["one"], "tool": "a"}, {"goals": ["two"], "tool": "b"}]');
  expect([lists.get("a"), lists.get("b")]).toEqual([undefined, undefined]);
});

test("repeats, placeholders, hidden characters and the tool's own words are dropped", () => {
  const tool = { tool_id: "list_issues", description: "List the issues." };
  const question = { tool, needsGoals: true, needsCases: false, known: ["open bugs"] };
  const dropped = [
    "...",
    "",
    "search_issues",
    "List issues",
    "list the issues",
    "Open bugs?",
    "a\u202eb",
    "a\u001bb",
    "x".repeat(301),
  ];
  const { goals } = answerTo(question, ["what's\n open", "What's open?", ...dropped, "未解決の課題は"]);
  expect(goals).toEqual(["what's open", "未解決の課題は"]);
});
