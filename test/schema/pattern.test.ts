import { expect, test } from "vitest";
import { compareSchemas } from "../../src/core/schema/compare/index.js";
import { runAutomaton } from "../../src/core/schema/pattern/automaton.js";
import { automatonOf, matchesPattern, patternProblem, testPattern } from "../../src/core/schema/pattern/index.js";
import { text, times } from "./support/builders.js";
import { Random } from "./support/random.js";

function randomPattern(random, depth) {
  const group = (opening) => () => `${opening}${randomPattern(random, depth - 1)})`;
  const char = () => random.pick(["a", "b", ".", "[^a]", "\\w", "\\s", "[a-c😀]"]);
  const repeated = (atom) => () => atom() + random.pick(["", "", "*", "+", "?", "{2}", "{1,2}?"]);
  const boundary = () => random.pick(["^", "$", "\\b"]);
  const nested = [repeated(group("(")), repeated(group("(?:")), group(random.pick(["(?=", "(?!", "(?<=", "(?<!"]))];
  const elements = [repeated(char), repeated(char), boundary, ...(depth > 0 ? nested : [])];
  return random.some(() => random.some(() => random.pick(elements)(), 3).join(""), 2).join("|");
}

const randomTexts = (random) => ["", ...times(60, () => random.some(() => random.pick([..."aab \n😀"]), 5).join(""))];

test("the automaton agrees with the engine", () => {
  const random = new Random(1);
  const texts = randomTexts(random);
  for (const source of times(300, () => `^(?:${randomPattern(random, 2)})`)) {
    const native = new RegExp(source, "u");
    expect(
      texts.filter((each) => runAutomaton(automatonOf(source), [...each]) !== native.test(each)),
      source,
    ).toEqual([]);
  }
});

test("the comparison of two patterns agrees with the engine", () => {
  const random = new Random(2);
  const texts = randomTexts(random);
  const verdicts = times(200, () => {
    const sources = times(2, () => `^(?:${randomPattern(random, 1)})`);
    const [old, next] = sources.map((source) => new RegExp(source, "u"));
    const { verdict, witness } = compareSchemas(...sources.map((pattern) => text({ pattern })));
    const isLost = (each) => old.test(each) && !next.test(each);
    if (verdict === "safe") expect(texts.filter(isLost), sources.join(" to ")).toEqual([]);
    if (verdict === "breaking") expect(isLost(witness), sources.join(" to ")).toBe(true);
    return verdict;
  });
  expect(verdicts).toEqual(expect.arrayContaining(["safe", "breaking"]));
});

test.each(["^(a+)+$", "^(a|aa)*$", "^(?=(a*)*$)", "^(\\w+\\s?)*$"])("%s does not backtrack", (source) => {
  const run = "a".repeat(5000);
  expect([testPattern(source, run), testPattern(source, `${run}!`)]).toEqual([true, false]);
});

test.each([
  ["(?i)^abc$", "ABC", "abd"],
  ["\\A(?P<x>a|b)(?P=x)\\Z", "aa", "ab"],
  ["^a{,2}$", "aa", "aaa"],
  ["^\\_\\:\\p{Lu}$", "_:É", "_:é"],
  ["^(?i)a[b-d]$", "AC", "AE"],
  ["^(?i:a)b$", "Ab", "AB"],
  ["(?x) ^ a \\  b # comment\n $", "a b", "ab"],
  ["^(?s:.).$", "\na", "a\n"],
  ["^[[:alpha:]_]+\\pN\\p{Greek}\\x{41}$", "a_1αA", "a_1aA"],
  ["^[\\w-.]+$", "a-.", "a b"],
])("reads %s as its author meant it", (source, good, bad) => {
  expect([patternProblem(source), testPattern(source, good), testPattern(source, bad)]).toEqual([
    undefined,
    true,
    false,
  ]);
});

test("says why a pattern is invalid", () => {
  expect(patternProblem("(a")).toBe("Unterminated group");
  expect(patternProblem("(".repeat(5000) + ")".repeat(5000))).toMatch(/nested more than/);
});

test("a text that cannot be checked gets the benefit of the doubt", () => {
  const [source, long] = ["^(a+)+\\1$", "a".repeat(100)];
  expect([testPattern(source, long), matchesPattern(source, long)]).toEqual([undefined, true]);
});
