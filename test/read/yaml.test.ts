import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { withCache } from "../../src/core/model/index.js";
import { parseYaml } from "../../src/sources/data/yaml.js";
import { carefulTrees } from "../../src/sources/data/yaml-careful.js";
import { treesByEntry } from "../../src/sources/data/yaml-entries.js";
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

/** All that is known of a text, or why it is refused. */
function fullReading(file, roots) {
  const findings = [];
  const about = (one) => (path) => {
    const { typed, members = [] } = one.spanAt(path);
    return [one.locate(path), one.locate(path, "value"), typed, [...members.keys()]];
  };
  try {
    const documents = roots.flatMap((root) => (root ? toDataDocument(file, root, findings) : []));
    return [documents.map((one) => [JSON.stringify(one.value), paths(one.value).map(about(one))]), findings];
  } catch (error) {
    return error.reason;
  }
}

test("entries that are parsed one by one, or come from the cache, read as the whole file does", () => {
  const usual = [
    ...["    a: 1.10", "    b: text\n      more", "    c:\n      d: [1, True]", "    e: |+\n      f:\n        g: h\n"],
    ...["    i:\n    - j: 007", "", "# note", "      # note", "  one:\n    k: v", '  "two": # note\n    k: v'],
  ];
  const odd = [
    ...[
      "  three: |",
      "  four: &x",
      "  five: *x",
      "    l: &x { m: 1 }",
      "    <<: *x",
      "  <<:",
      "  - item",
      "    - item",
    ],
    ...['    n: "open', '  shut"', "  six: {", "  }", "   o: 1", " p:", "\t", "\tq: 1", "---", "tools:", "other: |"],
    ...["    r: !!str 1", "    s: cut #short", "  ? seven:", "  : eight:", "  &y nine:", "    text", "    t: -0"],
  ];
  const line = fc.oneof({ arbitrary: fc.constantFrom(...usual), weight: 4 }, fc.constantFrom(...odd));
  const start = fc.constantFrom("tools:", "name: x\ntools: # all\n", "tools:\n  &all", "--- |\ntools:");
  const cache = new Map();
  let compared = 0;
  const property = fc.property(start, fc.array(line, { maxLength: 8 }), fc.boolean(), (head, lines, isEnded) => {
    const file = fileOf([head, "  first:", ...lines].join("\n") + (isEnded ? "\n" : ""));
    const byEntry = withCache(cache, () => treesByEntry(file));
    if (!byEntry) return;
    compared++;
    expect(fullReading(file, byEntry)).toEqual(fullReading(file, quickTrees(file.text)));
  });
  fc.assert(property, { seed: 3, numRuns: Number(process.env.FUZZ_RUNS ?? 3000) });
  expect(compared).toBeGreaterThan(500);
});
