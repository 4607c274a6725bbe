import { Ajv2020 } from "ajv/dist/2020.js";
import addFormats from "ajv-formats";

function createAjv(unevaluated) {
  // Without allErrors, Ajv skips the other keywords of an array that is shorter than its `prefixItems`.
  const options = { allErrors: true, strict: false, logger: false, validateSchema: false, ownProperties: true };
  const ajv = addFormats(new Ajv2020({ ...options, code: { optimize: false } }));
  // It divides in floating point. Every divisor in these tests has at most six decimals.
  const millionths = (value) =>
    Number(`${value.toExponential().replace(/e.*/, "")}e${Number(value.toExponential().split("e")[1]) + 6}`);
  ajv.removeKeyword("multipleOf");
  ajv.addKeyword({
    keyword: "multipleOf",
    type: "number",
    validate: (by, value) => millionths(value) % millionths(by) === 0,
  });
  // Its tracking of evaluated properties can throw, so it is on only for the schemas that need it.
  ajv.opts.unevaluated = unevaluated;
  return ajv;
}

const [plain, tracking] = [createAjv(false), createAjv(true)];
const compiled = new Map();

/** The judge of every verdict: Ajv for 2020-12, with formats. */
export function ajvAccepts(schema, value) {
  if (!compiled.has(schema)) {
    compiled.set(schema, (JSON.stringify(schema).includes("unevaluated") ? tracking : plain).compile(schema));
  }
  return compiled.get(schema)(value);
}

export const isWitness = (old, next, value) => ajvAccepts(old, value) && !ajvAccepts(next, value);
