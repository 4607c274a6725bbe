import { describe, expect, test } from "vitest";
import { compareSchemas } from "../../src/core/schema/compare/index.js";
import { normaliseSchema } from "../../src/core/schema/normalise/index.js";
import { accepts } from "../../src/core/schema/validate.js";
import { ajvAccepts, isWitness } from "../schema/support/ajv.js";
import { corpusFiles, corpusJson } from "../support/corpus.js";

const DIALECTS = {
  "draft2020-12": "https://json-schema.org/draft/2020-12/schema",
  draft7: "http://json-schema.org/draft-07/schema#",
};

/** The suite expects `format` to be a note, and a custom meta-schema to be fetched. */
const NOT_OURS = ["format.json", "vocabulary.json"];

function groupsOf(dialect, file) {
  return corpusJson("json-schema-test-suite", dialect, file).flatMap(({ description, schema: written, tests }) => {
    const authored = typeof written === "boolean" ? written : { $schema: DIALECTS[dialect], ...written };
    const { schema, problems } = normaliseSchema(authored);
    return problems.length > 0 ? [] : [{ name: `${file}: ${description}`, file, schema, tests }];
  });
}

/** Ajv fails a few groups of the suite, and cannot judge a witness for those. */
function passesWithAjv({ schema, tests }) {
  try {
    return tests.every(({ data, valid }) => ajvAccepts(schema, data) === valid);
  } catch {
    return false;
  }
}

describe.each(Object.keys(DIALECTS))("%s", (dialect) => {
  const files = corpusFiles(`json-schema-test-suite/${dialect}`).filter((file) => !NOT_OURS.includes(file));
  const groups = files.flatMap((file) => groupsOf(dialect, file));

  test("the validator gives the suite's answers", () => {
    const wrong = groups.flatMap(({ name, schema, tests }) =>
      tests.filter(({ data, valid }) => accepts(schema, data) !== valid).map((each) => `${name}: ${each.description}`),
    );
    expect(groups.length).toBeGreaterThan(150);
    expect(wrong).toEqual([]);
  });

  test("the comparison gives them too, with each instance as a constant", () => {
    const wrong = groups.flatMap(({ name, schema, tests }) =>
      tests
        .filter(
          ({ data, valid }) =>
            compareSchemas({ const: data }, schema, { exact: true }).verdict === (valid ? "breaking" : "safe"),
        )
        .map((each) => `${name}: ${each.description}`),
    );
    expect(wrong).toEqual([]);
  });

  test("the verdict on each pair of schemas for one keyword holds for all their instances", () => {
    const judged = groups.filter(passesWithAjv);
    const pairs = judged.flatMap((old) => judged.filter(({ file }) => file === old.file).map((next) => [old, next]));
    const wrong = [];
    let unproven = 0;
    for (const [old, next] of pairs) {
      const { verdict, witness } = compareSchemas(old.schema, next.schema, { exact: true });
      const isLost = ({ data }) => accepts(old.schema, data) && !accepts(next.schema, data);
      if (verdict === "unproven") unproven++;
      else if (
        verdict === "safe" ? [...old.tests, ...next.tests].some(isLost) : !isWitness(old.schema, next.schema, witness)
      ) {
        wrong.push(`${old.name} to ${next.name}: ${verdict} ${JSON.stringify(witness)}`);
      }
    }
    expect(wrong).toEqual([]);
    expect(unproven / pairs.length).toBeLessThanOrEqual(0.04);
  });
});
