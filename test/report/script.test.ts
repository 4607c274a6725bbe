import fc from "fast-check";
import { expect, test } from "vitest";
import { readAddress, writeAddress } from "../../src/report/html/browser/address.js";
import { fromPool, toPool } from "../../src/report/html/browser/pool.js";
import { createSearch } from "../../src/report/html/browser/search.js";

const CATALOG = { groups: ["A & B", "100% #1"], levels: ["lean", "minimal"], featured: "lean", events: 0 };
const USUAL = readAddress("", CATALOG);

test("every view comes back from its address", () => {
  const text = fc.string({ unit: "binary" });
  const view = fc.record({
    section: fc.constantFrom("catalog", "usage"),
    open: fc.uniqueArray(text),
    query: text,
    group: fc.constantFrom("", ...CATALOG.groups),
    order: fc.constantFrom("match", "tokens"),
    left: fc.constantFrom("authored", ...CATALOG.levels),
    right: fc.constantFrom(...CATALOG.levels),
    shown: fc.constantFrom(50, 150),
  });
  const property = fc.property(view, (one) => {
    const { hash } = new URL(writeAddress(one, CATALOG), "file:///report.html");
    expect(readAddress(hash, CATALOG)).toEqual(one);
  });
  fc.assert(property, { seed: 1 });
});

test("a choice that the report does not offer gives way to the default", () => {
  expect(readAddress("#level=constructor&base=x&order=uses&group=C&shown=-4&%=%", CATALOG)).toEqual(USUAL);
});

test.each([
  ['"pull requests"', ["getPullRequest", "list_pull_requests"]],
  ["‘pull request’", ["getPullRequest", "list_pull_requests"]],
  ["repositories", ["fork"]],
  ["entry", ["list_log"]],
  ["branches, forks", ["fork"]],
  ["ids", ["getPullRequest"]],
  ["user's", ["list_log"]],
  ["c++ (", []],
])("a search for %s ignores quotes and plurals", (query, found) => {
  const listings = Object.entries({
    fork: "Copy a repository with one branch.",
    getPullRequest: "Get one by its id.",
    list_log: "Provide the user’s entries.",
    list_pull_requests: "List them.",
  }).map(([tool_id, description]) => ({ tool_id, forms: { authored: { description, input_schema: {} } } }));
  expect(createSearch(listings)({ ...USUAL, query }).map(({ tool_id }) => tool_id)).toEqual(found);
});

test("pooled JSON comes back as it was, and writes what repeats once", () => {
  const property = fc.property(fc.jsonValue(), (value) => {
    expect(JSON.stringify(fromPool(JSON.parse(JSON.stringify(toPool(value)))))).toBe(JSON.stringify(value));
  });
  fc.assert(property, { seed: 1, examples: [[JSON.parse('{"__proto__": [-1, "-1", [], {}]}')]] });
  const owner = () => ({ description: "The owner." });
  expect(JSON.stringify(toPool([{ owner: owner() }, { owner: owner(), n: 1 }])).match(/The owner/g)).toHaveLength(1);
});
