import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { FORMAT_BOUNDS } from "../../src/core/schema/compare/solve/format-bounds.js";
import { formatExample, matchesFormat } from "../../src/core/schema/formats.js";

// Proofs about formats rest on these bounds, so they are held against ajv-formats itself.

const edit = fc.tuple(fc.nat(), fc.nat(2), fc.constantFrom("", ..."019afzTZPW:.-+/%@#?[ \n\té"));

describe.each([...FORMAT_BOUNDS])("%s", (format, { inner, outer, within }) => {
  const texts = fc.sample(fc.stringMatching(new RegExp(inner, "u")), { seed: 1, numRuns: 150 });

  test("every text inside the inner bound has the format", () => {
    expect([formatExample(format), ...texts].filter((text) => !matchesFormat(format, text))).toEqual([]);
  });

  test("every text with the format is inside the outer bound, and has the wider formats", () => {
    const edits = fc.sample(edit, { seed: 2, numRuns: 40 });
    const near = [formatExample(format), ...texts].flatMap((text) =>
      edits.map(([at, removed, char]) => [...text].toSpliced(at % (text.length + 1), removed, char).join("")),
    );
    const bound = new RegExp(outer, "u");
    const valid = [...texts, ...near].filter((text) => matchesFormat(format, text));
    expect(valid.filter((text) => !bound.test(text) || within.some((wider) => !matchesFormat(wider, text)))).toEqual(
      [],
    );
  });
});
