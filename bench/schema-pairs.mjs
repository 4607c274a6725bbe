// The schema comparison beside jsoncompat, on labelled pairs: node bench/schema-pairs.mjs [PAIRS.jsonl]
import { readFileSync } from "node:fs";
import { Ajv2020 } from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { check_compat, initSync } from "jsoncompat/jsoncompat_wasm.js";
import { compareSchemas } from "../dist/core/schema/compare/index.js";
import { normaliseSchema } from "../dist/core/schema/normalise/index.js";
import { corpusPath, median, printTable } from "./support.mjs";

const ROUNDS = 7;

initSync({ module: readFileSync(new URL(import.meta.resolve("jsoncompat/jsoncompat_wasm_bg.wasm"))) });
const ajv = addFormats(new Ajv2020({ strict: false, logger: false }));

const lines = readFileSync(process.argv[2] ?? corpusPath("schema-pairs.jsonl"), "utf8").split("\n");
const pairs = lines.filter(Boolean).map((line) => JSON.parse(line));
const normalised = (pair) => [pair.old, pair.new].map((schema) => normaliseSchema(schema).schema);

const CHECKERS = {
  toolreg: (pair) => compareSchemas(...normalised(pair), { exact: true }),
  jsoncompat(pair) {
    try {
      const isSafe = check_compat(JSON.stringify(pair.old), JSON.stringify(pair.new), "deserializer");
      return { verdict: isSafe ? "safe" : "breaking" };
    } catch {
      return { verdict: "unproven" };
    }
  },
};

function isConfirmed(pair, witness) {
  const [old, next] = normalised(pair);
  return witness !== undefined && ajv.validate(old, witness) && !ajv.validate(next, witness);
}

function measure(check) {
  const results = pairs.map((pair) => {
    const { verdict, witness } = check(pair);
    return { id: pair.id, label: pair.compatible, verdict, witness, confirmed: isConfirmed(pair, witness) };
  });
  const times = Array.from({ length: ROUNDS }, () => {
    const start = performance.now();
    for (const pair of pairs) check(pair);
    return performance.now() - start;
  });
  return { results, time: median(times) };
}

const [ours, theirs] = Object.values(CHECKERS).map(measure);
const disproved = ours.results.filter(({ label, confirmed }) => label && confirmed);
// From `multipleOf: 3` to `0.3` is a break only where a validator divides in floating point.
const SAFE_IN_DECIMAL = "TestCompositeNumericSubtype.test_all_all_3:650";
const isCompatible = ({ id, label }) =>
  id === SAFE_IN_DECIMAL || (label && !disproved.some((result) => result.id === id));

const ROWS = {
  Right: (result) => result.verdict === (isCompatible(result) ? "safe" : "breaking"),
  "Breaks called safe": (result) => result.verdict === "safe" && !isCompatible(result),
  "Compatible, called breaking": (result) => result.verdict === "breaking" && isCompatible(result),
  "Unproven or refused": ({ verdict }) => verdict === "unproven",
  "Witnesses that Ajv confirms": ({ confirmed }) => confirmed,
  "Witnesses that Ajv refutes": ({ witness, confirmed }) => witness !== undefined && !confirmed,
};

printTable([
  [`${pairs.length} pairs`, ...Object.keys(CHECKERS)],
  ...Object.entries(ROWS).map(([name, test]) => [
    name,
    ...[ours, theirs].map(({ results }) => results.filter(test).length),
  ]),
  ["Time, relative", (ours.time / theirs.time).toFixed(2), "1.00"],
]);
for (const { id, witness } of disproved) {
  console.log(`${id} is labelled compatible and counted as a break, since Ajv confirms ${JSON.stringify(witness)}`);
}
