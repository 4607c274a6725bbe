import { describe, expect, test } from "vitest";
import { compareSchemas } from "../../src/core/schema/compare/index.js";
import { isWitness } from "./support/ajv.js";
import { closed, integer, list, nullable, number, object, ref, tagged, text, tree } from "./support/builders.js";

const compare = (old, next) => compareSchemas(old, next, { exact: true });
const either = (...anyOf) => ({ anyOf });
const needs = (...required) => ({ required });

const EQUIVALENT = {
  "a type list and a union with null": [
    text({ type: ["string", "null"], minLength: 1 }),
    nullable(text({ minLength: 1 })),
  ],
  "const and a one-value enum": [{ const: "a" }, { enum: ["a"] }],
  "an enum and titled constants": [{ enum: ["a", "b"] }, { oneOf: [text({ const: "b", title: "B" }), { const: "a" }] }],
  "boolean and its two values": [{ type: "boolean" }, { enum: [false, true] }],
  "a range and its integers": [integer({ exclusiveMinimum: 0.5, maximum: 3 }), { enum: [1, 2, 3] }],
  "a range and its halves": [
    number({ minimum: 0 }),
    either(number({ minimum: 0, maximum: 5 }), number({ exclusiveMinimum: 5 })),
  ],
  "integer and multiples of one": [integer(), number({ multipleOf: 1 })],
  "two divisors and their product": [
    integer({ allOf: [{ multipleOf: 3 }, { multipleOf: 5 }] }),
    integer({ multipleOf: 15 }),
  ],
  "int32 and its bounds": [number({ format: "int32" }), integer({ minimum: -(2 ** 31), maximum: 2 ** 31 - 1 })],
  "two spellings of a pattern": [text({ pattern: "^\\d{2,3}$" }), text({ pattern: "^[0-9][0-9]\\d?$" })],
  "a pattern and an enum": [text({ pattern: "^(ab|c)$" }), { enum: ["c", "ab"] }],
  "a pattern and lengths": [text({ pattern: "^[^]{2,5}$" }), text({ minLength: 2, maxLength: 5 })],
  "a lookahead and not": [text({ pattern: "^(?!x)\\w+$" }), text({ pattern: "^\\w+$", not: { pattern: "^x" } })],
  "a format that is only a note": [text({ format: "color" }), text()],
  "a closed tuple and a length": [list(false, { prefixItems: [text()] }), list(text(), { maxItems: 1 })],
  "contains and not items": [
    { type: "array", contains: text() },
    { type: "array", not: { items: { not: text() } } },
  ],
  "few values and few items": [
    list({ enum: [1, 2] }, { uniqueItems: true }),
    list({ enum: [1, 2] }, { uniqueItems: true, maxItems: 2 }),
  ],
  "an object constant and its parts": [
    { const: { a: [1] } },
    closed({ a: list({ const: 1 }, { minItems: 1, maxItems: 1 }) }, needs("a")),
  ],
  "allOf and the merged object": [
    { allOf: [object({ a: text() }), object({ b: text() })] },
    object({ b: text(), a: text() }),
  ],
  "a union inside and outside": [
    object({ a: nullable(text()) }),
    either(object({ a: text() }), object({ a: { type: "null" } })),
  ],
  "oneOf and anyOf with tags": [{ oneOf: [tagged("a"), tagged("b")] }, either(tagged("b"), tagged("a"))],
  "a dependency and a condition": [
    object({}, { dependentRequired: { a: ["b"] } }),
    object({}, { if: needs("a"), then: needs("b") }),
  ],
  "names by pattern, both ways": [
    closed({}, { patternProperties: { "^x": true } }),
    object({}, { propertyNames: { pattern: "^x" } }),
  ],
  "unevaluated and additional properties": [
    { allOf: [object({ a: text() })], unevaluatedProperties: false },
    closed({ a: text() }),
  ],
  "unevaluated and later items": [
    { allOf: [{ prefixItems: [text()] }], unevaluatedItems: false },
    { prefixItems: [text()], items: false },
  ],
  "a reference and its target": [object({ a: ref("id") }, { $defs: { id: text() } }), object({ a: text() })],
  "recursion and the same unrolled": [
    object({ next: { $ref: "#" } }),
    object({ next: object({ next: { $ref: "#" } }, { minProperties: 0 }) }),
  ],
  "endless recursion and nothing": [object({ next: { $ref: "#" } }, needs("next")), false],
  "double negation": [{ not: { not: text() } }, text()],
};

const NARROWER_AND_WIDER = {
  type: [integer(), number()],
  enum: [{ enum: ["a", { b: 1 }] }, { enum: ["a", { b: 1 }, { b: 2 }] }],
  "an open bound": [number({ exclusiveMaximum: 1 }), number({ maximum: 1 })],
  "close bounds": [number({ minimum: 1.0000001 }), number({ exclusiveMinimum: 1 })],
  "the safe integers": [integer({ maximum: Number.MAX_SAFE_INTEGER }), integer()],
  multipleOf: [number({ multipleOf: 6 }), number({ multipleOf: 1.5 })],
  "a finer decimal divisor": [number({ multipleOf: 0.05 }), number({ multipleOf: 0.01 })],
  "a decimal divisor": [number({ multipleOf: 0.01 }), number()],
  "length in code points": [{ const: "😀" }, text({ maxLength: 1 })],
  "a long text": [text({ pattern: "^[a-z]+$", maxLength: 5000 }), text({ pattern: "^[a-z]+$" })],
  "an anchor": [text({ pattern: "^a" }), text({ pattern: "a" })],
  "a word boundary": [text({ pattern: "\\bid\\b" }), text({ pattern: "id" })],
  "line breaks, which a dot omits": [text({ pattern: "^.*$" }), text()],
  "letters beyond ASCII": [text({ pattern: "^[a-zA-Z]+$" }), text({ pattern: "^\\p{L}+$" })],
  "one character in a range": [text({ pattern: "^[\\u4e00-\\u9fa4]$" }), text({ pattern: "^[\\u4e00-\\u9fa5]$" })],
  "a password rule": [text({ pattern: "^(?=.*\\d)(?=.*[A-Z]).{8,}$" }), text({ pattern: "^(?=.*\\d).{6,}$" })],
  "a format": [text({ format: "date" }), text({ pattern: "^\\d{4}-\\d\\d-\\d\\d$" })],
  "a format within another": [text({ format: "uri" }), text({ format: "uri-reference" })],
  "a length that a format implies": [text({ format: "uuid" }), text({ minLength: 36 })],
  "a length on a format": [text({ format: "email", maxLength: 254 }), text({ format: "email" })],
  "a tuple": [list(true, { prefixItems: [text(), integer()] }), list(true, { prefixItems: [text(), number()] })],
  uniqueItems: [list(text(), { uniqueItems: true }), list(text())],
  "many distinct items": [
    list(text({ format: "uuid" }), { uniqueItems: true, maxItems: 500 }),
    list(text({ format: "uuid" }), { uniqueItems: true }),
  ],
  maxContains: [list(true, { contains: text(), maxContains: 2 }), list(true, { contains: text(), maxContains: 3 })],
  "a union of lists": [either(list(text()), list(integer())), list(either(text(), integer()))],
  "required inside items": [list(object({ a: text() }, needs("a"))), list(object({ a: text() }))],
  "a new property in an open object": [object({ a: text() }), object({})],
  additionalProperties: [closed({ a: text() }), object({ a: text() }, { additionalProperties: integer() })],
  patternProperties: [{ patternProperties: { "^x": text() } }, { patternProperties: { "^x-": text() } }],
  maxProperties: [object({}, { maxProperties: 3 }), object({}, { maxProperties: 4 })],
  "branches that overlap": [{ oneOf: [integer(), number({ minimum: 0 })] }, either(integer(), number({ minimum: 0 }))],
  "a branch": [{ oneOf: [tagged("a")] }, { oneOf: [tagged("a"), tagged("b")] }],
  not: [text({ not: { enum: ["a", "b"] } }), text({ not: { const: "a" } })],
  else: [
    { if: text(), else: integer() },
    { if: text(), else: number() },
  ],
  recursion: [tree(text({ minLength: 1 })), tree(text())],
  "mutual recursion": [integer(), number()].map((leaf) => ({
    ...ref("a"),
    $defs: { a: object({ b: ref("b") }), b: object({ a: ref("a"), leaf }) },
  })),
  "everything and nothing": [false, true],
};

describe("equivalent schemas are safe both ways", () => {
  test.each(Object.entries(EQUIVALENT))("%s", (_, [a, b]) => {
    expect([compare(a, b), compare(b, a)]).toEqual([{ verdict: "safe" }, { verdict: "safe" }]);
  });
});

describe("widening is safe, and narrowing has a witness", () => {
  test.each(Object.entries(NARROWER_AND_WIDER))("%s", (_, [narrow, wide]) => {
    expect(compare(narrow, wide)).toEqual({ verdict: "safe" });
    const result = compare(wide, narrow);
    expect(result).toMatchObject({ verdict: "breaking", witness_kind: "rejected" });
    expect(isWitness(wide, narrow, result.witness)).toBe(true);
  });
});

test("a witness holds only what it needs", () => {
  const search = (limit) => object({ query: text(), sort: text(), limit }, needs("query"));
  expect(compare(search(integer()), search(integer({ maximum: 100 })))).toEqual({
    verdict: "breaking",
    path: ["limit"],
    keyword: "maximum",
    witness: { query: "example", limit: 101 },
    witness_kind: "rejected",
  });
});

test.each(["__proto__", "constructor", "title", "$ref"])("a parameter may be named %s", (name) => {
  const { witness, path } = compare(object({ [name]: number() }), object({ [name]: integer() }));
  expect([JSON.stringify(witness), path]).toEqual([`{"${name}":0.5}`, [name]]);
});

test.each([
  [text({ pattern: "^(a+)-\\1$" }), text({ pattern: "^(\\w+)-\\1$" }), "which texts fit the pattern"],
  [text(), text({ maxLength: 1e9 }), "would need 1000000001 characters"],
  [list(true), { contains: true, minContains: 0, unevaluatedItems: false }, "validators disagree"],
  [true, ref("missing"), "leads nowhere"],
])("what cannot be proved says why (%#)", (old, next, reason) => {
  expect(compare(old, next)).toMatchObject({ verdict: "unproven", reason: expect.stringContaining(reason) });
});

test("an undecidable part that did not change is no obstacle", () => {
  const tags = list(undefined, { contains: text(), unevaluatedItems: integer() });
  const tool = (limit) => object({ tags, code: text({ pattern: "^(a+)-\\1$" }), price: { multipleOf: 0.01 }, limit });
  expect(compare(tool(integer()), tool(number()))).toEqual({ verdict: "safe" });
});
