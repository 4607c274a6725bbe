import fc from "fast-check";
import { expect, test } from "vitest";
import { alignedJson, comparedWords } from "../../src/report/html/browser/compare.js";

const runsOf = (value, other, side = 0) => alignedJson(value, other).flatMap((row) => row[side]?.runs ?? []);
const textOf = (runs) => runs.map(({ text }) => text).join("");
const marked = (runs) => runs.filter(({ differs, text }) => differs && text).map(({ text }) => text.trim());

test("only the words and members that the other side lacks are marked", () => {
  const original = { description: "The id of the user.", title: "Id", enum: ["a", "b"], constructor: 1 };
  const compressed = { description: "id of user.", enum: ["a", "b"] };
  expect(marked(runsOf(original, compressed))).toEqual(["The", "the", '"title":', '"Id"', ",", '"constructor":', "1"]);
  expect(marked(runsOf(compressed, original))).toEqual([]);
});

test("a member stands beside its counterpart, whatever is missing or reordered before it", () => {
  const rows = alignedJson({ a: { note: "x" }, b: 1, c: 2 }, { c: 2, b: 1, d: "\u202e" });
  expect(rows.map((row) => row.map((line) => line && textOf(line.runs)))).toEqual([
    ["{", "{"],
    ['"a": {', undefined],
    ['"note": "x"', undefined],
    ["},", undefined],
    ['"b": 1,', '"b": 1,'],
    ['"c": 2', '"c": 2,'],
    [undefined, String.raw`"d": "\u202e"`],
    ["}", "}"],
  ]);
});

test("whatever it is compared with, a value is shown whole, and nothing differs from itself", () => {
  const json = fc.jsonValue({ stringUnit: "binary" }).map((value) => JSON.parse(JSON.stringify(value)));
  const property = fc.property(json, json, (value, other) => {
    expect(JSON.parse(textOf(runsOf(value, other)))).toEqual(value);
    expect(JSON.parse(textOf(runsOf(other, value, 1)))).toEqual(value);
    expect(marked(runsOf(value, value))).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a text too long to compare is marked as a whole", () => {
  const text = "word ".repeat(50_000);
  expect(comparedWords(text, `${text}more`)).toEqual([{ text, differs: true }]);
});
