import { expect, test } from "vitest";
import { compareSchemas, findBreaks } from "../../src/core/schema/compare/index.js";
import { chain, object, tagged, text, times } from "./support/builders.js";

const verdict = (old, next) => compareSchemas(old, next, { exact: true }).verdict;
const [anyText, someText] = [text(), text({ minLength: 1 })];

test.each([
  ["an enum", (extra) => ({ enum: times(20_000 + extra, String) })],
  ["titled constants", (extra) => ({ oneOf: times(1000 + extra, (index) => text({ const: `v${index}` })) })],
  ["a tagged union", (extra) => ({ oneOf: times(500 + extra, (index) => tagged(index)) })],
  ["an object", (extra) => object(Object.fromEntries(times(2000, (i) => [`p${i}`, text({ maxLength: i + extra })])))],
  ["a reference bomb", (extra) => chain(50, extra ? anyText : someText, (next) => object({ a: next, b: next }))],
  ["a union bomb", (extra) => chain(50, extra ? anyText : someText, (next) => ({ anyOf: [next, { allOf: [next] }] }))],
  ["a pattern that backtracks", (extra) => text({ pattern: extra ? "^(a|aa)+b?$" : "^(a+)+$", minLength: 60 })],
])("decides %s that is very large", (_, make) => {
  expect([verdict(make(0), make(1)), verdict(make(1), make(0))]).toEqual(["safe", "breaking"]);
});

test("finds the one break among thousands of parameters", () => {
  const tool = (last) =>
    object(Object.fromEntries(times(3000, (index) => [`p${index}`, index < 2999 ? anyText : last])));
  expect(findBreaks(tool(anyText), tool(someText))).toMatchObject([{ witness: { p2999: "" } }]);
});

test("a long chain of references that did not change is safe", () => {
  const make = () => chain(10_000, anyText, (next) => object({ next }));
  expect(verdict(make(), make())).toBe("safe");
});

const deep = (wrap) => [anyText, someText].map((leaf) => chain(400, leaf, wrap));

test.each([
  ["deep objects", ...deep((next) => object({ next }, { required: ["next"] })), "nested too deeply"],
  ["deep maps", ...deep((next) => ({ additionalProperties: next })), "nested too deeply"],
  ["a loop of references", anyText, { allOf: [{ $ref: "#" }], minLength: 1 }, "nested too deeply"],
  [
    "a huge automaton",
    text({ pattern: "^[ab]*a[ab]{30}$" }),
    text({ pattern: "^[ab]*a[ab]{30}c?$" }),
    "too many cases",
  ],
  ["a huge witness", chain(40, true, (a) => object({ a, b: a }, { required: ["a", "b"] })), false, "too large to show"],
])("gives up on %s, and says so", (_, old, next, reason) => {
  const expected = { verdict: "unproven", reason: expect.stringContaining(reason) };
  expect(compareSchemas(old, next, { exact: true })).toMatchObject(expected);
});
