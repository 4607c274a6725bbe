import { describe, expect, test } from "vitest";
import { compareSchemas, findBreaks } from "../../src/core/schema/compare/index.js";
import { ajvAccepts } from "./support/ajv.js";
import { closed, integer, list, nullable, object, ref, tagged, text, tree } from "./support/builders.js";

/** Each break as "path keyword", or "path ignored", after checking its witness. */
function breaks(old, next) {
  return findBreaks(old, next).map((found) => {
    expect(found.verdict, found.reason).toBe("breaking");
    expect(ajvAccepts(old, found.witness)).toBe(true);
    expect(found.witness_kind === "ignored" || !ajvAccepts(next, found.witness)).toBe(true);
    return `${found.path.join("/")} ${found.witness_kind === "ignored" ? "ignored" : found.keyword}`;
  });
}

const map = (values) => ({ type: "object", additionalProperties: values });
const needs = (...required) => ({ required });

const PLACES = {
  "at the top": [(inner) => inner, ""],
  "in a parameter": [(inner) => object({ p: inner }), "p/"],
  "in a nullable parameter": [(inner) => object({ p: nullable(inner) }), "p/"],
  "in items": [(inner) => object({ p: list(inner) }), "p/0/"],
  "in nullable items": [(inner) => object({ p: nullable(list(inner)) }), "p/0/"],
  "in a tuple": [(inner) => object({ p: list(false, { prefixItems: [text(), inner] }) }), "p/1/"],
  "in a map": [(inner) => object({ p: map(inner) }), "p/example/"],
  "behind a reference": [(inner) => object({ p: ref("x") }, { $defs: { x: inner } }), "p/"],
  "in allOf": [(inner) => ({ allOf: [object({ other: text() }), inner] }), ""],
  "in one branch": [(inner) => ({ oneOf: [tagged("x", { b: integer() }), { allOf: [tagged("y"), inner] }] }), ""],
};

describe.each(Object.entries(PLACES))("%s", (_, [place, path]) => {
  const [one, two] = [place(object({ a: text() })), place(object({ a: text(), b: text() }))];

  test("a new optional parameter is safe, except in an exact comparison", () => {
    expect(breaks(one, two)).toEqual([]);
    expect(compareSchemas(one, two, { exact: true }).verdict).toBe("breaking");
  });

  test("a removed parameter breaks, except in an exact comparison", () => {
    expect(breaks(two, one)).toEqual([`${path}b ignored`]);
    expect(compareSchemas(two, one, { exact: true }).verdict).toBe("safe");
  });

  test("a new required parameter breaks", () => {
    expect(breaks(one, place(object({ a: text(), b: text() }, needs("b"))))).toEqual([`${path}b required`]);
  });
});

const inside = (schema) => object({ p: schema });

test.each([
  ["closing an object", object({ a: text() }), closed({ a: text() })],
  ["a first parameter", { type: "object" }, object({ a: text() })],
  [
    "a new parameter where others were welcome",
    object({ a: text() }, map(true)),
    object({ a: text(), b: text() }, map(true)),
  ],
  ["a typed map that becomes free-form", inside(map(text())), inside({ type: "object" })],
  ["a parameter that becomes free-form", inside(object({ a: text() })), inside({ type: "object" })],
  [
    "a parameter that a pattern now covers",
    object({ x1: text() }),
    object({}, { patternProperties: { "^x": text() } }),
  ],
  ["dropping a parameter that was forbidden", object({ a: text(), b: false }), object({ a: text() })],
  [
    "moving parameters into allOf",
    object({ a: text(), b: text() }),
    { allOf: [object({ a: text() }), object({ b: text() })] },
  ],
  ["a new field in a recursive schema", tree(text()), tree(text(), { allOf: [object({ id: text() })] })],
])("%s is safe", (_, old, next) => {
  expect(breaks(old, next)).toEqual([]);
});

test.each([
  ["a free-form parameter", inside({ type: "object" }), inside(object({ a: text() })), ["p/a type"]],
  ["a parameter with no properties", inside(object({})), inside(closed({})), ["p/example additionalProperties"]],
  ["a typed map", map(text()), object({ a: integer() }, map(text())), ["a type"]],
  ["a free-form tool", map(true), object({ a: text() }), ["a type"]],
  [
    "a free-form branch",
    inside({ anyOf: [object({ a: text() }), { type: "object" }] }),
    inside(closed({ a: true })),
    ["p/example additionalProperties"],
  ],
  ["free-form items", inside(list(true)), inside(list({ properties: { a: text() } })), ["p/0/a type"]],
  [
    "properties that were welcome",
    object({ a: text() }, map(true)),
    closed({ a: text() }),
    ["example additionalProperties"],
  ],
  ["a name that is only required", object({}, needs("a")), object({ a: text() }), ["a type"]],
  ["keys that minProperties asks for", object({}, { minProperties: 1 }), closed({}), ["example additionalProperties"]],
  [
    "names by pattern",
    object({ a: text() }, { patternProperties: { "^x": text() } }),
    object({ a: text() }),
    ["x ignored"],
  ],
  ["a typed map that is gone", object({ a: text() }, map(text())), object({ a: text() }), ["example ignored"]],
  ["a typed map that became a record", inside(map(text())), inside(object({ a: text() })), ["p/example ignored"]],
  [
    "a name under then",
    object({ a: text() }, { if: needs("a"), then: object({ b: text() }) }),
    object({ a: text() }),
    ["b ignored"],
  ],
])("%s counts as declared", (_, old, next, expected) => {
  expect(breaks(old, next)).toEqual(expected);
});

describe("findBreaks", () => {
  test("lists each cause once", () => {
    const old = object({ a: text(), b: text(), sort: { enum: ["up", "down"] }, limit: integer(), same: text() });
    const next = object({ sort: { enum: ["up"] }, limit: integer({ minimum: 1, maximum: 9 }), same: text() });
    expect(breaks(old, next)).toEqual(["sort enum", "limit minimum", "limit maximum", "a ignored", "b ignored"]);
  });

  test("names both of two causes at one place", () => {
    expect(breaks(integer(), integer({ minimum: 5, multipleOf: 2 }))).toEqual([" minimum", " multipleOf"]);
    expect(breaks({ enum: [{}, { k: "x" }] }, { required: ["k"], enum: [{ k: 1 }] })).toEqual(["k required", " enum"]);
  });

  test("shows both halves of a rename", () => {
    const [old, next] = ["path", "file"].map((name) => object({ [name]: text() }, needs(name)));
    expect(breaks(old, next)).toEqual(["file required", "path ignored"]);
  });

  test("flags a schema that lost all its parameters", () => {
    expect(breaks(object({ a: text() }, needs("a")), { type: "object" })).toEqual(["a ignored"]);
  });

  test("does not call a rejected parameter ignored too", () => {
    expect(breaks(closed({ a: text(), b: text() }), closed({ a: text() }))).toEqual(["b additionalProperties"]);
    expect(breaks(inside(object({ a: text() })), inside(text()))).toEqual(["p type"]);
  });

  test("does not let one break hide another below it", () => {
    const next = inside(object({ a: text() }));
    expect(breaks(inside(nullable(object({ a: text(), b: text() }))), next)).toEqual(["p type", "p/b ignored"]);
  });

  test("tells apart breaks in two branches", () => {
    const union = (field) => ({ oneOf: [tagged("x", { a: field }), tagged("y", { b: field }), tagged("z")] });
    expect(breaks(union(text()), union(text({ minLength: 1 })))).toEqual(["a minLength", "b minLength"]);
  });

  test("tells a lost branch once", () => {
    const kept = [tagged("x"), tagged("y")];
    expect(breaks({ oneOf: [...kept, tagged("z", { a: text() })] }, { oneOf: kept })).toEqual(["kind oneOf"]);
  });

  test("tells a break in a recursive schema once", () => {
    expect(breaks(tree(text()), tree(text({ minLength: 1 })))).toEqual(["root/name minLength"]);
  });

  test("finds a break that only recursion reaches", () => {
    const old = object({ name: text(), next: { type: "object" } });
    expect(breaks(old, object({ name: text(), next: { $ref: "#" } }))).not.toEqual([]);
  });

  test("tells a break in a shared definition wherever it is used", () => {
    const tool = (id) => object({ from: ref("id"), to: ref("id") }, { $defs: { id } });
    expect(breaks(tool(text()), tool(text({ format: "uuid" })))).toEqual(["from format", "to format"]);
  });
});
