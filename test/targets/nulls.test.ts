import fc from "fast-check";
import { expect, test } from "vitest";
import { accepts } from "../../src/core/schema/index.js";
import { resolveCall } from "../../src/core/targets/index.js";
import { bundleOf, object, wireTools } from "./wire.js";

const target = "openai-chat-strict";
const text = { type: "string" };
const optional = { type: ["string", "null"], default: null };

function toolWith(input_schema) {
  const { manifest, bundle } = bundleOf(target, [{ tool_id: "t", input_schema }]);
  const resolve = (args, as = target) =>
    resolveCall(manifest, manifest.tools, { target: as, name: "t", arguments: args, unknownArguments: "allow" });
  return { ...wireTools(bundle)[0], resolve };
}

test.each([
  [
    "a null inside one alternative, beside the filler of another",
    { type: "object", anyOf: [object({ opt: object({ name: text }) }), object({ opt: text, z: text })] },
    { opt: { name: null }, z: null },
    { opt: {} },
  ],
  [
    "a null that another parameter needs",
    object({ start: text, end: optional, other: optional }, { dependentRequired: { start: ["end"] } }),
    { start: "x", end: null, other: null },
    { start: "x", end: null },
  ],
  [
    "a null that a condition needs, in one item only",
    object({
      rows: {
        type: "array",
        items: object({ k: text, v: optional }, { if: { required: ["k"] }, then: { required: ["v"] } }),
      },
    }),
    {
      rows: [
        { k: "a", v: null },
        { k: null, v: null },
      ],
    },
    { rows: [{ k: "a", v: null }, {}] },
  ],
  [
    "a null that only the wrong alternative needs",
    object({ a: optional, b: optional }, { anyOf: [{ required: ["a"] }, { required: ["b"] }] }),
    { a: null, b: "x" },
    { b: "x" },
  ],
])("%s", (_, schema, sent, meant) => {
  expect(toolWith(schema).resolve(sent).arguments).toStrictEqual(meant);
});

test("unions within unions take no time", () => {
  const branch = (key) => object({ next: { $ref: "#/$defs/Node" }, [key]: text });
  const { resolve } = toolWith(
    object({ next: { $ref: "#/$defs/Node" } }, { $defs: { Node: { anyOf: [branch("a"), branch("b")] } } }),
  );
  const chain = (end, more) => Array.from({ length: 60 }).reduce((next) => ({ next, ...more }), end);
  expect(resolve({ next: chain({ next: null, b: null }, { b: null }) }).arguments).toStrictEqual({
    next: chain({}, {}),
  });
});

const KEYS = ["a", "b", "c"];
const key = fc.constantFrom(...KEYS);
const requiring = fc.subarray(KEYS, { minLength: 1, maxLength: 2 }).map((required) => ({ required }));
const constraint = fc.oneof(
  fc.constant({}),
  fc.tuple(key, key).map(([given, needed]) => ({ dependentRequired: { [given]: [needed] } })),
  fc.tuple(key, requiring).map(([given, schema]) => ({ dependentSchemas: { [given]: schema } })),
  fc.record({ if: requiring, then: requiring, else: requiring }, { requiredKeys: ["if", "then"] }),
  fc.record({ not: requiring }),
  fc.record({ oneOf: fc.tuple(requiring, requiring) }),
  fc.record({ minProperties: fc.constantFrom(1, 2) }),
);
const objectOf = (member) =>
  fc
    .tuple(
      fc.dictionary(key, member, { minKeys: 1, noNullPrototype: true }),
      fc.subarray(KEYS, { maxLength: 1 }),
      constraint,
    )
    .map(([properties, required, more]) =>
      object(properties, { required: required.filter((one) => one in properties), ...more }),
    );
const unionOf = (branch) =>
  fc.tuple(fc.constantFrom("anyOf", "oneOf"), branch, branch).map(([keyword, ...parts]) => ({ [keyword]: parts }));
const leaf = fc.constantFrom(text, text, optional, optional, optional, { const: "x" }, { type: ["string", "null"] });
const outer = objectOf(fc.oneof({ weight: 3, arbitrary: leaf }, objectOf(leaf), unionOf(objectOf(leaf))));
const schemas = fc.oneof(
  outer,
  unionOf(outer).map((union) => ({ type: "object", ...union })),
);

/** A value of the schema's shape, with every key if `isFull`. */
function shaped(node, isFull) {
  const branches = node.properties ? undefined : (node.anyOf ?? node.oneOf);
  if (branches) return fc.oneof(...branches.map((branch) => shaped(branch, isFull)));
  if (!node.properties) return fc.constantFrom(...["x", "y", null].filter((value) => accepts(node, value)));
  const members = Object.fromEntries(Object.entries(node.properties).map(([name, one]) => [name, shaped(one, isFull)]));
  const record = fc.record(members, { noNullPrototype: true, ...(!isFull && { requiredKeys: [] }) });
  return [node.type].flat().includes("null") ? fc.option(record) : record;
}

/** Every call that is left when some of the nulls are taken out. */
function meanings(value) {
  if (typeof value !== "object" || value === null) return [value];
  return Object.entries(value).reduce(
    (calls, [name, member]) =>
      calls.flatMap((call) => [
        ...(member === null ? [call] : []),
        ...meanings(member).map((one) => ({ ...call, [name]: one })),
      ]),
    [{}],
  );
}

test("whatever the schema accepts comes back unchanged from a tool that is not strict", () => {
  let checked = 0;
  for (const [seed, schema] of fc.sample(schemas, { seed: 1, numRuns: 300 }).entries()) {
    const { strict, resolve } = toolWith(schema);
    for (const call of fc.sample(shaped(schema, false), { seed, numRuns: 10 }).filter((one) => accepts(schema, one))) {
      expect(resolve(call, strict ? "openai-chat" : target).arguments, JSON.stringify(schema)).toStrictEqual(call);
      checked += Number(!strict);
    }
  }
  expect(checked).toBeGreaterThan(300);
});

test("whatever fits a strict bundle and means a valid call is restored to one", () => {
  let checked = 0;
  for (const [seed, schema] of fc.sample(schemas, { seed: 2, numRuns: 800 }).entries()) {
    const { strict, schema: wire, resolve } = toolWith(schema);
    if (!strict) continue;
    for (const sent of fc.sample(shaped(wire, true), { seed, numRuns: 10 }).filter((one) => accepts(wire, one))) {
      const valid = meanings(sent).filter((call) => accepts(schema, call));
      const found = resolve(sent);
      const context = `${JSON.stringify(sent)} under ${JSON.stringify(schema)}`;
      expect(found.ok, context).toBe(valid.length > 0);
      if (found.ok) expect(valid, context).toContainEqual(found.arguments);
      checked += Number(found.ok);
    }
  }
  expect(checked).toBeGreaterThan(500);
});
