import { expect, test } from "vitest";
import { Registry } from "../../src/core/index.js";
import { compile } from "../../src/index.js";
import { project } from "../support/cli.js";
import { tool } from "../support/diagnose.js";

const text = { type: "string" };
const catalog = {
  tools: {
    read_file: tool("Read a file.", { path: text }, { category: "files" }),
    list_invoices: tool("List the invoices of an account.", {}, { category: "billing" }),
    delete_invoice: tool("Delete an invoice of an account."),
    get_pull_request: tool("Get a pull request."),
    list_logins: tool("List each login."),
    find_person: tool("Find a person."),
    book_room: tool("Book a meeting room."),
  },
};
const registryOf = async (value, options) => Registry.from((await compile(value)).manifest, options);
const registry = await registryOf(catalog);
const idsFor = async (goal, from = registry) => (await from.select(goal)).tools.map(({ tool_id }) => tool_id);

test.each([
  ["what's in invoice-room.txt", "read_file"],
  ["show my PRs", "get_pull_request"],
  ["who logged in today", "list_logins"],
  ["look up these people", "find_person"],
])("%s", async (goal, id) => {
  expect((await idsFor(goal))[0]).toBe(id);
});

test("a destructive tool does not ride along on a question, but can be asked for", async () => {
  expect(await idsFor("which invoices does this account have?")).not.toContain("delete_invoice");
  expect((await idsFor("can you delete the invoice?"))[0]).toBe("delete_invoice");
});

test("one tool of many servers leaves room for others", async () => {
  const twins = Object.fromEntries([..."abcdef"].map((name) => [`${name}_search_notes`, tool("Search notes.")]));
  const many = await registryOf({
    tools: { ...twins, query_wiki: tool("Query the wiki, with its many pages and notes.") },
  });
  expect((await idsFor("search notes", many)).indexOf("query_wiki")).toBe(3);
});

test("confidence compares across goals, and a success with the goal raises it", async () => {
  const confidence = async (goal, from = registry) => (await from.select(goal)).confidence;
  expect(await confidence("book a meeting room")).toBeGreaterThan(0.8);
  expect(await confidence("book a flight to Paris")).toBeLessThan(await confidence("book a room"));
  expect(await confidence("tell me a joke")).toBe(0);
  const taught = await registryOf(catalog, { history: [{ goal: "tell me a joke", tools: ["read_file"] }] });
  expect(await confidence("tell me a joke", taught)).toBeGreaterThan(0.8);
});

test("where the catalog has words enough, one shared word among unknown ones is declined", async () => {
  const things = ["invoice", "customer", "order", "product", "coupon", "payment"];
  const tools = Object.fromEntries(
    things.flatMap((thing) =>
      ["create", "list", "update"].map((verb) => [`${verb}_${thing}`, tool(`${verb} the shop's ${thing}.`)]),
    ),
  );
  const shop = await registryOf({ tools });
  expect(await shop.select("which shop sells pepperoni pizza with olives")).toMatchObject({
    matched: false,
    tools: [],
  });
  expect((await shop.select("new order")).matched).toBe(true);
});

test("find_tools gives the categories when it is unsure, and only then", async () => {
  const find = (goal) => registry.handle({ name: "find_tools", arguments: { goal } });
  expect(await find("tell me a joke")).toMatchObject({ matched: false, categories: ["billing", "files"] });
  expect(await find("book a meeting room")).not.toHaveProperty("categories");
});

test("eval takes any_of, and counts the unserved goals that were declined", () => {
  const lines = [
    { goal: "book a meeting room", any_of: ["find_person", "book_room"] },
    { goal: "sing to me", any_of: ["read_file"] },
    { goal: "tell me a joke", any_of: [] },
    { goal: "list the invoices", any_of: [] },
  ];
  const { run } = project({
    "tool_catalog.yaml": catalog,
    "goals.jsonl": lines.map((line) => JSON.stringify(line)).join("\n"),
  });
  const { json } = run("eval", "goals.jsonl", "--format", "json");
  expect(json.diagnostics).toEqual([]);
  expect(json.strategies.at(-1)).toMatchObject({ recall_at_5: 0.5, missed: 1, unserved: { declined: 0.5 } });
  expect(run("eval", "goals.jsonl").stdout).toContain("unserved declined");
});
