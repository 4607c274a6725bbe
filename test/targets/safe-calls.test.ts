import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Registry } from "../../src/core/index.js";
import { accepts } from "../../src/core/schema/index.js";
import { manifestOf } from "../support/manifest.js";
import { object } from "./wire.js";

const [text, integer, flag] = [{ type: "string" }, { type: "integer" }, { type: "boolean" }];
const list = (items) => ({ type: "array", items });

function resolver(input_schema, fields = {}, defaults = {}) {
  const registry = Registry.from(manifestOf([{ tool_id: "act", input_schema, ...fields }]), defaults);
  return (args, options = {}) =>
    registry.resolveCall({ target: "openai-chat", name: "act", arguments: args, ...options });
}
const messages = ({ errors = [] }) => errors.map(({ message }) => message);

describe("undeclared arguments", () => {
  const edit = object({ oldText: text });
  const resolve = resolver(
    object({
      dryRun: flag,
      tags: list(text),
      edits: list({ anyOf: [edit, { type: "null" }] }),
      env: object({ path: text }, { additionalProperties: true }),
      data: { type: "object" },
    }),
  );

  test.each([
    [{ dry_run: true }, "/dry_run", "dryRun"],
    [{ dryRnu: true }, "/dryRnu", "dryRun"],
    [{ tag: [] }, "/tag", "tags"],
    [{ edits: [null, { old_text: "a" }] }, "/edits/1/old_text", "oldText"],
  ])("%j is refused as a slip", (args, path, meant) => {
    expect(resolve(args).errors).toMatchObject([
      { path, message: expect.stringContaining(`Did you mean "${meant}"?`) },
    ]);
    expect(resolve(args, { repair: true }).ok).toBe(false);
    expect(resolve(args, { unknownArguments: "allow" }).arguments).toEqual(args);
  });

  test.each([
    [{ reason: "a" }, false],
    [{ dryRun: true, dry_run: true }, false],
    [{ env: { Path: "a" } }, true],
    [{ data: { any: 1 } }, true],
  ])("%j is no slip", (args, isTaken) => {
    expect(resolve(args).arguments).toEqual(args);
    expect(resolve(args, { unknownArguments: "refuse" }).ok).toBe(isTaken);
  });

  test("a key counts as declared only in the branch that the call fits", () => {
    const tagged = (kind, key) => object({ kind: { const: kind }, [key]: text }, { required: ["kind"] });
    const union = resolver({ type: "object", oneOf: [tagged("one", "user"), tagged("many", "users")] });
    expect([union({ kind: "one", users: "a" }).ok, union({ kind: "many", users: "a" }).ok]).toEqual([false, true]);
  });

  test("the suggestion is the name that the model was given", () => {
    const found = resolver(object({ "page[size]": integer }))({ pagesize: 1 }, { target: "anthropic" });
    expect(messages(found)).toEqual(['"pagesize" is not a known property. Did you mean "page_size_"?']);
  });

  test("a registry's setting holds unless the call has its own, and a wrong one throws", () => {
    const strict = resolver(object({}), {}, { unknownArguments: "refuse" });
    expect([strict({ a: 1 }).ok, strict({ a: 1 }, { unknownArguments: "allow" }).ok]).toEqual([false, true]);
    expect(() => strict({}, { unknownArguments: "deny" })).toThrow(/unknownArguments/);
    expect(() => resolver(object({}), {}, { bigIntegers: true })).toThrow(/bigIntegers/);
  });
});

describe("numbers", () => {
  const ids = { ...list(integer), uniqueItems: true };
  const resolve = resolver(object({ id: integer, ids, even: { multipleOf: 2 }, x: { type: "number" }, note: text }));
  const ID = "1873465019283746501";

  test.each([
    `{"id":${ID}}`,
    `{"x":-${ID}}`,
    `{"other":[${ID}]}`,
    '{"x":1e999}',
    '{"x":1e-999}',
    '{"id":9007199254740993.0}',
  ])("%s is refused", (args) => expect(resolve(args).errors).toMatchObject([{ code: "invalid-argument" }]));

  test("an integer that an SDK has already rounded is refused", () => {
    expect(resolve(JSON.parse(`{"id":${ID}}`), { bigIntegers: "bigint" }).ok).toBe(false);
  });

  test.each([
    '{"id":9007199254740991,"x":6.0221407599999999e23}',
    '{"id":1000000000000000000,"x":0.12345678901234567890}',
    `{"note":"\\"${ID} 1e999"}`,
  ])("%s passes", (args) => expect(resolve(args).arguments).toEqual(JSON.parse(args)));

  test("a host can receive them whole, and they are checked whole", () => {
    const args = `{"ids":[${ID},1873465019283746502,7]}`;
    expect(resolve(args, { bigIntegers: "bigint" }).arguments.ids).toEqual([BigInt(ID), BigInt(ID) + 1n, 7]);
    expect(resolve(args, { bigIntegers: "string" }).arguments.ids).toEqual([ID, "1873465019283746502", 7]);
    expect(resolve(`{"even":${ID}}`, { bigIntegers: "bigint" }).ok).toBe(false);
    expect(resolve(`{"note":${ID}}`, { bigIntegers: "string" }).ok).toBe(false);
    expect(resolve({ id: ID }, { bigIntegers: "bigint", repair: true }).arguments.id).toBe(BigInt(ID));
  });

  test("a function gets every literal that a double would change", () => {
    const found = resolve(`{"id":${ID},"x":0.10000000000000000001,"other":0.1}`, { bigIntegers: (digits) => [digits] });
    expect(found.arguments).toEqual({ id: [ID], x: ["0.10000000000000000001"], other: 0.1 });
  });
});

describe("what frameworks accept", () => {
  const passes = (module, keywords, value) =>
    resolver(object({ v: { ...text, ...keywords } }), { binding: { module } })({ v: value }).ok;

  test.each([
    [{ format: "date-time" }, "2026-03-01T19:00", [true, true, true]],
    [{ format: "date-time" }, "2026-03-01", [true, false, false]],
    [{ format: "date-time" }, "2026-02-30T19:00", [false, false, false]],
    [{ format: "uri" }, "https://example.com/Köln?a[x]=1", [true, true, true]],
    [{ format: "uri" }, "example.com", [false, false, false]],
    [{ pattern: "^\\w+$" }, "José", [true, true, false]],
    [{ pattern: "^\\w+$" }, "José!", [false, false, false]],
    [{ not: { pattern: "^\\w+$" } }, "José", [true, true, true]],
  ])("%j with %j, for Python, an unknown language and TypeScript", (keywords, value, expected) => {
    expect(["app.py", "app", "app.ts"].map((module) => passes(module, keywords, value))).toEqual(expected);
  });
});

describe("repair", () => {
  const schema = object({
    count: { ...integer, maximum: 10 },
    on: flag,
    note: text,
    either: { type: ["string", "integer"] },
    rows: list(object({ n: integer, unit: { enum: ["m", "ft"] } }, { required: ["n"] })),
    pair: { anyOf: [object({ a: integer, b: text }), object({ a: text, b: integer })] },
  });
  const resolve = resolver(schema, {}, { repair: true });

  test.each([
    [{ count: "5", on: "False" }, { count: 5, on: false }, ["decoded /count", "decoded /on"]],
    [{ count: "", on: null, note: "" }, { note: "" }, ["omitted /count", "omitted /on"]],
    [
      { rows: '[{"n":"1","unit":""}]' },
      { rows: [{ n: 1 }] },
      ["decoded /rows", "decoded /rows/0/n", "omitted /rows/0/unit"],
    ],
    [{ on: "true", either: "5", note: "[1]" }, { on: true, either: "5", note: "[1]" }, ["decoded /on"]],
    [JSON.stringify('{"count":1}'), { count: 1 }, ["decoded "]],
  ])("mends %j", (args, mended, made) => {
    const found = resolve(args);
    expect(found.arguments).toStrictEqual(mended);
    expect(found.repairs.map(({ kind, path }) => `${kind} ${path}`)).toEqual(made);
    expect(messages(resolve(args, { repair: false })).join()).toMatch(/without the quotes|Leave it out/);
  });

  test.each([
    '{"count":5',
    { rows: '[{"n":1}' },
    { rows: [{ n: "" }] },
    { count: "007" },
    { count: "1.5" },
    { on: "1" },
    { note: 5 },
    { pair: { a: "1", b: "2" } },
  ])("does not guess at %j", (args) => expect(resolve(args).ok).toBe(false));

  test("reports what is still wrong", () => {
    expect(messages(resolve({ count: "50", on: "true" }))).toEqual(['"count" must be at most 10.']);
  });

  test.each([
    "functions.act",
    "default_api.act",
    "mcp__my__server__act",
    "act<|channel|>commentary",
    "functions.mcp__a__act",
  ])("reads the name %s", (name) => {
    expect(resolve({}, { name })).toMatchObject({ tool_id: "act", repairs: [{ kind: "renamed" }] });
    expect(messages(resolve({}, { name, repair: false }))[0]).toContain('Did you mean "act"?');
  });

  test("a name is not mended if it has two readings, or belongs to a hidden tool", () => {
    const tool = (tool_id, internal) => ({ tool_id, input_schema: object({}), internal });
    const registry = Registry.from(manifestOf([tool("b"), tool("a__b"), tool("tools.b", true)]), { repair: true });
    for (const name of ["mcp__x__a__b", "tools.b"])
      expect(registry.resolveCall({ target: "mcp", name }).ok).toBe(false);
  });

  test("a valid call is never touched, and a mended one is valid", () => {
    const atom = fc.constantFrom(1, "1", "", null, true, "true", "m", [], "[]", [{ n: "2" }], { a: "1", b: "x" });
    const calls = fc.dictionary(fc.constantFrom(...Object.keys(schema.properties)), atom, {
      maxKeys: 3,
      noNullPrototype: true,
    });
    const property = fc.property(calls, (call) => {
      const found = resolve(call);
      if (accepts(schema, call)) expect(found).toMatchObject({ arguments: call, repairs: [] });
      if (!found.ok) return;
      expect(accepts(schema, found.arguments)).toBe(true);
      for (const [key, value] of Object.entries(call)) {
        if (accepts(schema, { [key]: value })) expect(found.arguments[key]).toEqual(value);
      }
    });
    fc.assert(property, { seed: 3, numRuns: 500 });
  });
});
