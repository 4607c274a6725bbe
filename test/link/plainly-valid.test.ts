import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { isPlainlyValid } from "../../src/core/link/plainly-valid.js";
import { repository } from "../support/cli.js";
import { filesIn } from "../support/folder.js";

const metaSchemas = join(repository, "node_modules/ajv/dist/refs/json-schema-2020-12");
const keywords = filesIn(metaSchemas)
  .filter((file) => file.endsWith(".json"))
  .flatMap((file) => Object.keys(JSON.parse(readFileSync(join(metaSchemas, file), "utf8")).properties));

const atoms = [null, true, 0, 1, -1, 1.5, "", "string", "a b", {}, { type: "string" }, { type: "text" }];
const values = [[], ...atoms.flatMap((atom) => [atom, [atom], [atom, atom], { name: atom }, { name: [atom] }])];

test("the quick check passes nothing that the meta-schema refuses, for any of its keywords", () => {
  const ajv = new Ajv2020({ validateFormats: false });
  const schemas = keywords.flatMap((keyword) => values.map((value) => ({ not: { [keyword]: value } })));
  const passed = schemas.filter(isPlainlyValid);
  expect(passed.filter((schema) => !ajv.validateSchema(schema))).toEqual([]);
  expect(passed.length).toBeGreaterThan(keywords.length * 3);
});
