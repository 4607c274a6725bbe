import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { parseYaml } from "../../src/sources/data/yaml.js";
import { carefulTrees } from "../../src/sources/data/yaml-careful.js";
import { quickTrees } from "../../src/sources/data/yaml-quick.js";
import { toDataDocument } from "../../src/sources/data/yaml-values.js";
import { SourceFile } from "../../src/sources/workspace/source-file.js";

const fileOf = (text) => new SourceFile("/a.yaml", "a.yaml", text);

const paths = (value, path = []) =>
  typeof value === "object" && value
    ? Object.keys(value).flatMap((key) => [[...path, key], ...paths(value[key], [...path, key])])
    : [];

/** The values, the line of each, and the findings. */
function reading(file, roots) {
  const findings = [];
  const documents = roots.flatMap((root) => (root ? toDataDocument(file, root, findings) : []));
  const keysOf = (document) => paths(document.value).filter((path) => Number.isNaN(Number(path.at(-1))));
  return { findings, documents: documents.map((one) => [one.value, keysOf(one).map((path) => one.locate(path))]) };
}

test("the quick parser and the careful one read alike", () => {
  const word = fc.constantFrom(
    ..."a no ~ null True 1.10 0x1F 0o7 1e3 .5 007 -  : # ' \" \\ 天 2026-01-31 1_000 .inf".split(" "),
    "\n",
    " ",
  );
  const text = fc.array(word, { maxLength: 5 }).map((words) => words.join(""));
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      text,
      fc.constantFrom(null, true, 0, -1.5),
      fc.array(tie("value"), { maxLength: 3 }),
      tie("map"),
    ),
    map: fc.dictionary(text, tie("value"), { maxKeys: 3 }),
  }));
  const style = fc.record({
    collectionStyle: fc.constantFrom("block", "any"),
    defaultStringType: fc.constantFrom("PLAIN", "QUOTE_SINGLE", "QUOTE_DOUBLE", "BLOCK_LITERAL"),
    defaultKeyType: fc.constant("PLAIN"),
    schema: fc.constantFrom("core", "yaml-1.1"),
    indentSeq: fc.boolean(),
  });
  let compared = 0;
  const property = fc.property(value, word, style, (shared, bare, options) => {
    const file = fileOf(`${stringify({ first: shared, again: shared }, options)}bare: ${bare}\n`);
    const quick = quickTrees(file.text);
    if (!quick) return;
    compared++;
    expect(reading(file, quick)).toEqual(reading(file, carefulTrees(file, [])));
  });
  fc.assert(property, { seed: 2, numRuns: Number(process.env.FUZZ_RUNS ?? 500) });
  expect(compared).toBeGreaterThan(250);
});

test.each([
  ["a:\n  s: {\n    x: 1\n  }\n", { a: { s: { x: 1 } } }],
  ["a: !!str 1\n", { a: "1" }],
  ["%YAML 1.1\n---\na: no\n", { a: "no" }],
])("%j is left to the careful one", (text, value) => {
  expect(quickTrees(text)).toBeUndefined();
  expect(parseYaml(fileOf(text), [])[0].value).toEqual(value);
});
