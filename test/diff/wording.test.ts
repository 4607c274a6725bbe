import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { diffManifests } from "../../src/core/diff/index.js";
import { summariseDiff } from "../../src/core/diff/summary.js";
import { diffWords } from "../../src/core/diff/words.js";
import { manifestOf } from "../support/manifest.js";
import { object } from "./schema-pairs.js";

const text = { type: "string" };
const between = (old, next) => diffManifests(manifestOf(old), manifestOf(next));
const changesOf = (old, next) =>
  between(...[old, next].map((input_schema) => [{ tool_id: "t", input_schema }])).changes;

describe("a break in words", () => {
  test("a newly required field inside array items", () => {
    const rows = (required) => object({ rows: { type: "array", items: object({ id: text }, { required }) } });
    expect(changesOf(rows([]), rows(["id"]))).toMatchObject([
      { path: "/rows/0/id", message: "Parameter `rows[].id` is now required.", witness: { rows: [{}] } },
    ]);
  });

  test("a parameter that leaves an open object is shown by a call that uses it", () => {
    expect(changesOf(JSON.parse('{"type":"object","properties":{"__proto__":{}}}'), object({}))).toMatchObject([
      {
        severity: "breaking",
        witness_kind: "ignored",
        message: expect.stringMatching(/`__proto__`.*no other is left/),
      },
    ]);
  });

  test("an edit that may have a part in a break is told with it, and not listed as harmless", () => {
    const either = { oneOf: ["id", "name"].map((key) => object({ [key]: text }, { required: [key, "value"] })) };
    const changes = changesOf(object({ field: { type: "object" } }), object({ field: { type: "object", ...either } }));
    const mentions = changes.filter(({ message }) => message.includes("`field.value` is new and required"));
    expect(mentions).toMatchObject([{ severity: "breaking" }]);
  });

  test("a removed tool is shown by a call that it accepted", () => {
    const input_schema = object({ code: { ...text, pattern: "^x\\d{3}$" } }, { required: ["code"] });
    expect(between([{ tool_id: "t", input_schema }], []).changes[0].witness.code).toMatch(/^x\d{3}$/);
  });

  test("a rule that moved into `not` is not said to be gone", () => {
    expect(changesOf(object({ a: text }), object({ a: { not: text } }))).toMatchObject([{ severity: "breaking" }]);
  });

  test("giving a shape to a free-form value is one break", () => {
    const shaped = object({ size: object({ width: text }, { required: ["width"] }) });
    const changes = changesOf(
      object({ page: { anyOf: [shaped, text, { type: "object" }] } }),
      object({ page: shaped }),
    );
    expect(changes).toMatchObject([
      { path: "/page", severity: "breaking", message: expect.stringContaining("more way") },
    ]);
  });

  test("a recursive definition is told once", () => {
    const tree = (name) => object({ name, children: { type: "array", items: { $ref: "#" } } });
    expect(changesOf(tree(text), tree({ ...text, maxLength: 5 }))).toMatchObject([{ path: "/name" }]);
  });

  test("a description inside a tuple is not taken for an equivalent rewrite", () => {
    const pair = (description) => object({ at: { type: "array", prefixItems: [{ type: "number", description }] } });
    expect(changesOf(pair("In miles"), pair("In metres"))).toMatchObject([
      { kind: "parameter-description-changed", words: expect.arrayContaining([{ op: "added", text: " metres" }]) },
    ]);
  });
});

describe("renames", () => {
  const tool = (tool_id, description, ...names) => ({
    tool_id,
    description,
    input_schema: object(Object.fromEntries(names.map((name) => [name, text]))),
  });
  const inRepository = (noun) => tool(`list_${noun}`, `List the ${noun} in a hosted repository`, "owner", "repo");
  const kept = ["issues", "commits", "tags", "forks", "stars", "teams"].map(inRepository);
  const kinds = (old, next) => between([...kept, ...old], [...kept, ...next]).changes.map(({ kind }) => kind);

  test("words that every tool has do not make one", () => {
    expect(kinds([inRepository("branches")], [inRepository("releases")])).toEqual(["tool-removed", "tool-added"]);
  });

  test("a schema that only the two have does, though the wording moved on", () => {
    const old = tool("search_docs", "Search the documentation", "phrase", "section");
    const next = tool("find_docs", "Find pages of the documentation", "phrase", "section");
    expect(kinds([old], [next])).toEqual(["tool-renamed", "description-changed"]);
  });

  test("two equally likely successors are no rename", () => {
    const sending = (id) => tool(id, "Send a message to a person", "recipient");
    expect(kinds([sending("send")], [sending("send_sms"), sending("send_mail")])[0]).toBe("tool-removed");
  });
});

describe("word diffs", () => {
  const without = (runs, left) => runs.map(({ op, text }) => (op === left ? "" : text)).join("");

  test("they hold both texts", () => {
    const prose = fc.array(fc.constantFrom("the ", "file", " ", "\n", ".", "读", "😀", "it's ")).map((s) => s.join(""));
    const holdsBoth = (old, next) => {
      const runs = diffWords(old, next);
      expect(without(runs, "removed")).toBe(next.trim());
      expect(without(runs, "added").replace(/\s/g, "")).toBe(old.replace(/\s/g, ""));
    };
    fc.assert(fc.property(prose, prose, holdsBoth), { seed: 3, numRuns: 500 });
  });

  test("wrapping a line differently is no edit, and Chinese is compared by character", () => {
    expect(diffWords("Reads a\nfile", "Reads a file")).toEqual([{ op: "same", text: "Reads a file" }]);
    expect(diffWords("查询所有车票", "查询所有车站").map(({ text }) => text)).toEqual(["查询所有车", "票", "站"]);
  });
});

describe("cost", () => {
  const tools = (last) => [{ tool_id: "a" }, { tool_id: "b", ...last }];

  test.each([
    [{ description: "Reads." }, { invalidated: true, at: "tools", tool: "b" }],
    [{ usage: "Rarely." }, { invalidated: true, at: "system-prompt" }],
    [{ metadata: { owner: "x" } }, { invalidated: false }],
  ])("the cached prefix after %j", (fields, cache) => {
    expect(between(tools({}), tools(fields)).cache).toEqual(cache);
  });

  test("only the tools that a model is offered are counted, and a guess says that it is one", () => {
    const [old, next] = [manifestOf(tools({})), manifestOf(tools({ internal: true }))];
    const by_tool = [{ tool: "b", before: 10, after: 0 }];
    expect(diffManifests(old, next, { count: () => 10 }).tokens).toEqual({ before: 20, after: 10, by_tool });
    expect(diffManifests(old, next).tokens.estimated).toBe(true);
  });
});

test("the summary for a model has what it must do differently, and nothing of the host's", () => {
  const search = (required, secret) => ({
    tool_id: "search",
    input_schema: object({ query: text }, { required }),
    binding: { module: secret },
    metadata: { [secret]: 1 },
  });
  const report = between(
    [search([], "hidden_a"), { tool_id: "fax" }, { tool_id: "telex" }],
    [search(["query"], "hidden_b"), { tool_id: "mail", description: "Sends mail. It is quick." }],
  );
  expect(summariseDiff(report).split("\n")).toEqual([
    "The tools changed:",
    "- fax and telex: The tool was removed.",
    "- search: Parameter `query` is now required.",
    "- mail: New tool. Sends mail.",
  ]);
});

test("a profile's metadata filter is told by its keys, never its values", () => {
  const manifest = (metadata) => manifestOf([], { profiles: { p: metadata ? { metadata } : {} } });
  const messages = (old, next) => diffManifests(manifest(old), manifest(next)).changes.map(({ message }) => message);
  expect(messages({ tenant: "acme" }, { tenant: "zeta" })).toEqual(["In profile `p`, `metadata` differs in `tenant`."]);
  expect(messages(undefined, { tenant: "acme" })).toEqual(["In profile `p`, `metadata` gained `tenant`."]);
});

test("a bound on a date, which only some validators enforce, is not called safe", () => {
  const since = (more) => object({ since: { ...text, format: "date", ...more } });
  expect(changesOf(since(), since({ formatMinimum: "2020-01-01" }))).toMatchObject([
    { path: "/since", severity: "unproven", message: expect.stringContaining("`formatMinimum` is now") },
  ]);
});
