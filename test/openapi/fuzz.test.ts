import fc from "fast-check";
import { expect, test } from "vitest";
import { compileValue } from "../../src/pipeline/compile.js";
import { project } from "../support/cli.js";
import { body, object, parameter, ref, text, whole } from "./support.js";

const schemas = {
  Pet: object(
    { kind: text, id: { ...whole, readOnly: true } },
    { oneOf: [ref("Cat")], discriminator: { propertyName: "kind" } },
  ),
  Cat: { allOf: [ref("Pet"), object({ friends: { type: "array", items: ref("Cat") } }, { required: ["id"] })] },
  Form: object(
    { id: { ...text, enum: ["a"], default: "a" }, scan: { ...text, format: "binary" } },
    { required: ["id"] },
  ),
};
const SEEDS = [
  {
    openapi: "3.0.3",
    servers: [{ url: "https://{zone}.example.com", variables: { zone: { default: "eu" } } }],
    security: [{ key: [] }],
    paths: {
      "/pets/{id}": {
        parameters: [{ $ref: "#/components/parameters/id" }],
        put: { operationId: "put", tags: ["a"], requestBody: body(ref("Pet")), responses: { 200: body(text) } },
        post: {
          parameters: [parameter("id", "query", ref("Cat"))],
          requestBody: body(ref("Form"), "multipart/form-data"),
        },
      },
    },
    components: {
      schemas,
      parameters: { id: parameter("id", "path", text, { examples: { one: { value: "1" } } }) },
      securitySchemes: { key: { type: "apiKey", in: "header", name: "Key" } },
    },
  },
  {
    swagger: "2.0",
    host: "example.com",
    consumes: ["application/json"],
    paths: {
      "/pets/{id}": {
        put: { parameters: [{ name: "id", in: "path", ...whole }, parameter("pet", "body", ref("Form"))] },
        post: { parameters: [{ name: "tags", in: "formData", type: "array", items: text, collectionFormat: "ssv" }] },
      },
    },
    components: { schemas },
  },
];

function placesIn(value) {
  if (typeof value !== "object" || value === null) return [];
  return Object.keys(value).flatMap((key) => [{ holder: value, key }, ...placesIn(value[key])]);
}

const KEYS = "$ref allOf oneOf items properties required type in name content schema __proto__ constructor".split(" ");
const REFS = [
  "#",
  "",
  "#/paths",
  "#/openapi",
  "#/%",
  "gone.yaml",
  ".",
  "#/components/schemas",
  "#/components/schemas/Cat/allOf",
];
const junk = fc.oneof(
  fc.jsonValue({ maxDepth: 1 }),
  fc.constantFrom(null, [], {}, [null], true, "body", "path", "__proto__", ...Object.keys(schemas).map(ref)),
  fc.constantFrom(...REFS).map(($ref) => ({ $ref })),
);
const edit = fc.record({
  at: fc.nat(),
  junk,
  graft: fc.option(fc.nat(), { freq: 2 }),
  key: fc.option(fc.constantFrom(...KEYS), { freq: 2 }),
});

function damaged(seed, edits) {
  const copy = (value) => JSON.parse(JSON.stringify(value));
  const document = copy(seed);
  for (const { at, junk, graft, key } of edits) {
    const places = placesIn(document).slice(1);
    const [target, donor] = [places[at % places.length], places[(graft ?? 0) % places.length]];
    const value = copy(graft === null ? junk : donor.holder[donor.key]);
    const name = Array.isArray(target.holder) ? target.key : (key ?? target.key);
    Object.defineProperty(target.holder, name, { value, enumerable: true, writable: true, configurable: true });
  }
  return document;
}

test("a damaged document gives placed diagnostics, or tools whose bindings are whole", async () => {
  const { dir } = project();
  const outcomes = new Set();
  const holds = fc.asyncProperty(
    fc.constantFrom(...SEEDS),
    fc.array(edit, { minLength: 1, maxLength: 6 }),
    async (seed, edits) => {
      const { ok, manifest, diagnostics } = await compileValue(damaged(seed, edits), "api.json", { cwd: dir });
      outcomes.add(ok);
      expect(diagnostics.filter(({ line, code }) => line === undefined && code !== "no-tools")).toEqual([]);
      for (const { input_schema, binding } of manifest?.tools ?? []) {
        const places = Object.values(binding.parameters ?? {});
        expect(Object.keys(binding.parameters ?? {})).toEqual(Object.keys(input_schema.properties));
        expect(new Set(places.map((place) => `${place.in} ${place.name}`)).size).toBe(places.length);
        for (const [, name] of binding.path.matchAll(/\{(.+?)\}/g))
          expect(places).toContainEqual(expect.objectContaining({ in: "path", name }));
        if (places.some((place) => place.in === "body")) expect(binding.content_type).toBeTypeOf("string");
      }
    },
  );
  await fc.assert(holds, { seed: 5, numRuns: 400 });
  expect(outcomes.size).toBe(2);
});
