import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { metaSchemaProblems } from "../../src/core/link/meta-schema.js";
import { normaliseSchema } from "../../src/core/schema/index.js";
import { repository } from "../support/cli.js";
import { filesIn } from "../support/folder.js";

const metaSchemas = join(repository, "node_modules/ajv/dist/refs/json-schema-2020-12");
const keywords = filesIn(metaSchemas)
  .filter((file) => file.endsWith(".json"))
  .flatMap((file) => Object.keys(JSON.parse(readFileSync(join(metaSchemas, file), "utf8")).properties));

const atoms = [null, true, 0, 1, -1, 1.5, "", "string", "a b", {}, { type: "string" }, { type: "text" }];
const values = [[], ...atoms.flatMap((atom) => [atom, [atom], [atom, atom], { name: atom }, { name: [atom] }])];

test("a schema in normal form is refused exactly when Ajv's meta-schema refuses it, for each keyword", () => {
  const ajv = new Ajv2020({ validateFormats: false });
  const schemas = keywords
    .flatMap((keyword) => values.map((value) => normaliseSchema({ not: { [keyword]: value } })))
    .flatMap(({ schema, problems }) => (problems.length === 0 ? [schema] : []));
  const isValid = (schema) => metaSchemaProblems(schema).length === 0;
  expect(schemas.filter((schema) => isValid(schema) !== ajv.validateSchema(schema))).toEqual([]);
  expect(schemas.filter(isValid).length).toBeGreaterThan(keywords.length * 3);
  expect(schemas.filter((schema) => !isValid(schema)).length).toBeGreaterThan(keywords.length * 3);
});
