import { existsSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { jsonContent } from "../../src/host/store/index.js";
import { project } from "../support/cli.js";

const many = (count, make) => Object.fromEntries(Array.from({ length: count }, (_, at) => [`n${at}`, make(at)]));
const taking = (parameter) => ({ type: "object", properties: { a: parameter } });
const refTo = (at) => ({ $ref: `#/$defs/n${at}` });

function build(catalog, ...flags) {
  const { run, path } = project({ "tool_catalog.yaml": catalog });
  const { diagnostics } = run("build", "--format", "json", ...flags).json;
  return {
    errors: diagnostics.filter(({ severity }) => severity === "error"),
    wrote: existsSync(path("dist-manifests")),
  };
}

const refusal = (words) => ({
  errors: [expect.objectContaining({ code: "limit-exceeded", message: expect.stringContaining(words), line: 2 })],
  wrote: false,
});

test("shared definitions that all reach one another are refused, and those that do not are built", () => {
  const wide = (next) => ({ type: "object", properties: { ...many(30, () => ({})), next } });
  const tools = many(100, (at) => ({ description: `Do number ${at}.`, schema: taking(refTo(at)) }));
  const ring = many(100, (at) => wide(refTo((at + 1) % 100)));
  expect(build({ $defs: ring, tools })).toEqual(refusal("over the limit of 205,000 schemas"));
  expect(build({ $defs: many(100, () => wide({})), tools }, "--level", "lean")).toEqual({ errors: [], wrote: true });
});

test("so is one long definition that many tools copy", () => {
  const $defs = { n0: { type: "string", description: "word ".repeat(190_000) } };
  const tools = many(100, () => ({ description: "Do it.", schema: taking(refTo(0)) }));
  expect(build({ $defs, tools })).toEqual(refusal("67,108,864 characters"));
});

test("profiles times groups is refused, and the way out that it names works", () => {
  const catalog = {
    profiles: many(200, (at) => ({ groups: [`n${at}`] })),
    groups: many(200, () => ({})),
    tools: many(200, (at) => ({
      description: `Do number ${at}.`,
      group: `n${at}`,
      schema: taking({ type: "string" }),
    })),
  };
  expect(build(catalog)).toEqual(refusal("200 profiles and 200 groups, the build would write 85,827 files"));
  expect(build(catalog, "--profile", "n7")).toEqual({ errors: [], wrote: true });
});

test("many profiles that each hold every tool are refused", () => {
  const tools = many(10, (at) => ({
    description: `Do number ${at}. `.repeat(2000),
    schema: taking({ type: "string" }),
  }));
  expect(build({ profiles: many(300, () => ({})), tools })).toEqual(refusal("16 bundles of each of 300 profiles"));
});

test("JSON that is written in pieces is what JSON.stringify gives", () => {
  const list = fc.array(fc.jsonValue({ maxDepth: 2 }), { minLength: 30, maxLength: 70 });
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 5 },
      fc.constant(undefined),
      list,
      fc.array(tie("value"), { maxLength: 2 }),
      fc.dictionary(fc.string(), tie("value"), { maxKeys: 3 }),
    ),
  }));
  const property = fc.property(value, (tools) => {
    expect(Buffer.concat([...jsonContent({ tools })]).toString()).toBe(`${JSON.stringify({ tools }, null, 2)}\n`);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
