import { Ajv2020 } from "ajv/dist/2020.js";
import { describe, expect, test } from "vitest";
import { CODES } from "../../src/core/model/codes/index.js";
import { normaliseSchema } from "../../src/core/schema/normalise/index.js";
import { accepts } from "../../src/core/schema/validate.js";
import { walkSchema } from "../../src/core/schema/walk.js";
import { corpusFiles, corpusJson } from "../support/corpus.js";

const DRAFT_7 = "http://json-schema.org/draft-07/schema#";
const metaSchema = new Ajv2020();

const declare = ($schema) => (schema) => (typeof schema === "boolean" ? schema : { ...schema, $schema });
const undeclare = (schema) => {
  if (!schema.$schema?.includes("json-schema.org")) return schema;
  const { $schema: _, ...rest } = schema;
  return rest;
};

/** Without a `$schema`, keywords beside a `$ref` apply, as in 2020-12. */
function hasRefSiblings(schema) {
  let found = false;
  walkSchema(schema, (node) => {
    found ||= "$ref" in node && ["maxItems", "$id"].some((keyword) => keyword in node);
  });
  return found;
}

describe.each([
  ["draft7", "declared", declare(DRAFT_7), () => false],
  ["draft7", "undeclared", undeclare, hasRefSiblings],
  ["draft2020-12", "declared", (schema) => schema, () => false],
  ["draft2020-12", "undeclared", undeclare, () => false],
])("%s, %s", (draft, _, prepare, isAmbiguous) => {
  // toolreg asserts `format`, which these files treat as an annotation.
  const files = corpusFiles(`json-schema-test-suite/${draft}`).filter((file) => file !== "format.json");

  test.each(files)("every instance of %s keeps its verdict", (file) => {
    for (const group of corpusJson("json-schema-test-suite", draft, file)) {
      if (isAmbiguous(group.schema)) continue;
      const { schema, problems } = normaliseSchema(prepare(group.schema));
      const errors = problems.filter(({ code }) => CODES[code].severity === "error");
      if (errors.length > 0) {
        // The only grounds for refusal: another document is needed, or a reference is truly dynamic.
        const text = JSON.stringify(group.schema);
        expect(text, group.description).toMatch(/localhost:1234|"\$ref":"https?:\/\/json-schema\.org|\$dynamicRef/);
        for (const { code } of errors) expect(["remote-ref", "unsupported-schema"], group.description).toContain(code);
        continue;
      }
      expect(metaSchema.validateSchema(schema), group.description).toBe(true);
      walkSchema(schema, (node, path) => {
        expect(node.$ref ?? "#").toMatch(/^#(\/\$defs\/[^/]*)?$/);
        const banned = ["$id", "$schema", "$anchor", "$dynamicRef", "definitions", ...(path.length ? ["$defs"] : [])];
        expect(Object.keys(node).filter((keyword) => banned.includes(keyword))).toEqual([]);
      });
      for (const { description, data, valid } of group.tests) {
        expect(accepts(schema, data), `${group.description}: ${description}`).toBe(valid);
      }
    }
  });
});
