import fc from "fast-check";
import { getEncoding } from "js-tiktoken";
import { describe, expect, test } from "vitest";
import { approximateTokens, withCache } from "../../src/core/model/index.js";
import { loadCounter, loadCounters } from "../../src/host/tokenizer/count.js";
import { longPieceCounter } from "../../src/host/tokenizer/long-piece.js";
import { tokenEnds } from "../../src/host/tokenizer/merge.js";
import { NO_RANK } from "../../src/host/tokenizer/vocabulary.js";

/** What the pre-tokenizers and the counter's seams treat specially. */
const FRAGMENTS = [
  ...['."', ",\n", " word"],
  ...['":{"', '"', "{", "}", ".", ".\n", "\n", "\r\n", "\r", " ", "  ", "\t", "/", "//", "\\", "_", "-", "'"],
  ...["'s", "'LL", "'re", "a", "Z", "name", "camelCase", "HTTPServer", "7", "12345", "\u00a0", "\u0085", "\v", "\0"],
  ...["é", "e\u0301", "ß", "ǅ", "列车", "。", "😀", "👩‍💻", "٣", "\ud800", "\ufeff", "<|endoftext|>"],
];

const texts = fc.oneof(
  { weight: 4, arbitrary: fc.array(fc.constantFrom(...FRAGMENTS), { maxLength: 30 }).map((parts) => parts.join("")) },
  fc.string({ unit: "binary-ascii", maxLength: 80 }),
  fc.string({ unit: "binary", maxLength: 30 }),
  fc.json({ maxDepth: 3 }),
  fc.lorem({ mode: "sentences" }),
);

describe.each(["o200k_base", "cl100k_base"])("%s", async (encoding) => {
  const count = await loadCounter(encoding);
  const counters = await loadCounters();
  const oracle = getEncoding(encoding);
  const expected = (text) => oracle.encode(text, [], []).length;

  test("agrees with js-tiktoken on any text", () => {
    fc.assert(
      fc.property(texts, (text) => {
        const counts = [count(text), counters.both(text)[encoding], counters[encoding](text)];
        expect(counts).toEqual(counts.map(() => expected(text)));
      }),
      { seed: 4, numRuns: 3000 },
    );
  });

  test("counts JSON as its text, whatever it has seen before", () => {
    const schemas = fc.record({ properties: fc.jsonValue({ maxDepth: 2 }), description: texts });
    const prose = fc.array(texts, { minLength: 3, maxLength: 6 }).map((parts) => parts.join(""));
    fc.assert(
      fc.property(schemas, prose, (schema, text) => {
        for (const value of [schema, [text, schema, schema], { text, gone: undefined, in: { schema } }]) {
          expect(counters.json(value)[encoding]).toBe(expected(JSON.stringify(value)));
        }
      }),
      { seed: 5, numRuns: 200 },
    );
  });

  test("counts a long text by its passages, most of which outlast an edit", () => {
    const lines = fc.sample(texts, { seed: 6, numRuns: 6000 });
    const cache = new Map();
    const countCached = (text) => withCache(cache, () => counters.both(text)[encoding]);
    expect(countCached(lines.join("\n"))).toBe(count(lines.join("\n")));
    const passages = cache.size;
    const edited = lines.toSpliced(100, 0, "One more line.").join("\n");
    expect(countCached(edited)).toBe(count(edited));
    expect(passages).toBeGreaterThan(10);
    expect(cache.size - passages).toBeLessThan(4);
  });

  test("agrees after it has had to forget", () => {
    const lines = Array.from({ length: 150_000 }, (_, i) => `\n${i}`);
    const lengths = lines.map((line) => 1 + Math.ceil((line.length - 1) / 3));
    expect(expected(lines[1234])).toBe(lengths[1234]);
    expect(count(lines.join(""))).toBe(lengths.reduce((sum, length) => sum + length));
  });

  test("counts a special token as the text that it is", () => {
    expect(count("<|endoftext|>")).toBe(expected("<|endoftext|>"));
    expect(count("<|endoftext|>")).toBeGreaterThan(1);
  });

  test("agrees on a long word, and on passages too long to be remembered", () => {
    const word = fc.sample(fc.constantFrom(..."etaoinshr"), { seed: 1, numRuns: 600 }).join("");
    for (const text of [word, "so many words ".repeat(2000), `${"ab ".repeat(5333)}列`]) {
      expect(count(text)).toBe(expected(text));
    }
  });

  test("agrees on a word that is counted in several windows", () => {
    const word = fc.sample(fc.constantFrom(..."aeeht列"), { seed: 2, numRuns: 1700 }).join("");
    expect(count(word)).toBe(expected(word));
  });

  // Merging by rescans, as js-tiktoken does, would take hours here and so run into the time limit.
  test("counts a word of 5,000 or 500,000 letters", () => {
    const perBlock = expected("a".repeat(200)) / 200;
    expect(count("a".repeat(5000))).toBe(5000 * perBlock);
    expect(count("a".repeat(500_000))).toBe(500_000 * perBlock);
  });
});

test("windows give the count of the whole word, also where its end decides how its start is merged", () => {
  // Rising bytes pair up from the right, so one byte more at the end moves every pair before it.
  const rankOf = (bytes, start, end) =>
    end - start === 2 && bytes[start + 1] === bytes[start] + 1 ? 255 - bytes[start] : NO_RANK;
  const count = longPieceCounter(rankOf);
  const property = fc.property(
    fc.integer({ min: 2000, max: 5000 }),
    fc.integer({ min: 2, max: 256 }),
    (length, period) => {
      const bytes = Uint8Array.from({ length }, (_, at) => at % period);
      expect(count(bytes)).toBe(tokenEnds(bytes, rankOf).length);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test.each([
  "Search the issues of a repository by label, author or state.",
  '{"type":"object","properties":{"pageSize":{"type":"integer","maximum":100}},"required":["pageSize"]}',
  "查询两个车站之间的余票信息,并返回车次列表。",
])("the table-free guess is within a third of the count of %s", async (text) => {
  const exact = (await loadCounter())(text);
  expect(Math.abs(approximateTokens(text) - exact)).toBeLessThanOrEqual(exact / 3);
});
