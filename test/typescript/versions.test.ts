import { expect, test } from "vitest";
import { read, ZOD } from "./support.js";

const wants = (zod) => ({ dependencies: { zod } });
const PNPM = `lockfileVersion: '9.0'
importers:
  app:
    dependencies:
      zod: { specifier: "*", version: 3.25.76 }
packages:
  zod@3.25.76: {}
  zod@4.1.0: {}
`;

test.each([
  ["a range", 3, { "app/package.json": wants("^3.22.0") }],
  ["a bounded range", 3, { "app/package.json": wants(">=3.22 <4") }],
  ["an alias", 3, { "app/package.json": wants("npm:zod@^3.25.0") }],
  ["a pnpm catalog", 3, { "app/package.json": wants("catalog:"), "pnpm-workspace.yaml": "catalog: { zod: ^3.25.0 }" }],
  [
    "a named catalog",
    4,
    {
      "app/package.json": wants("catalog:new"),
      "pnpm-workspace.yaml": "catalog: { zod: ^3 }\ncatalogs: { new: { zod: ^4 } }",
    },
  ],
  ["npm's lockfile", 3, { "package-lock.json": { packages: { "node_modules/zod": { version: "3.25.76" } } } }],
  [
    "a member's entry in it",
    3,
    {
      "app/package.json": {},
      "package-lock.json": {
        packages: { "node_modules/zod": { version: "4.1.0" }, "app/node_modules/zod": { version: "3.25.76" } },
      },
    },
  ],
  ["pnpm's lockfile", 3, { "app/package.json": wants("*"), "pnpm-lock.yaml": PNPM }],
  [
    "Yarn's lockfile",
    3,
    {
      "app/package.json": wants(">=3"),
      "yarn.lock": 'zod@^4.0.0:\n  version "4.1.0"\n\n"zod@>=3", zod@^3.2:\n  version "3.25.76"\n',
    },
  ],
  ["Yarn 4's", 3, { "yarn.lock": '"zod@npm:^3.25.0":\n  version: 3.25.76\n' }],
  [
    "node_modules",
    3,
    { "app/package.json": wants("^3.25 || ^4"), "node_modules/zod/package.json": { version: "3.25.76" } },
  ],
  ["a wide range, as a guess", 4, { "app/package.json": wants("^3.25 || ^4") }, ["warning guessed-version: z.string"]],
  ["nothing, as a guess", 4, {}, ["warning guessed-version: z.string"]],
])("Zod's version comes from %s", async (_, major, files, expected = []) => {
  const source = `${ZOD} server.tool("a", "Finds.", { q: z.string() }, run)`;
  const { tools, findings } = await read({ "package.json": {}, "app/tools.ts": source, ...files });
  expect(findings).toEqual(expected);
  expect(tools.a.input_schema.additionalProperties).toBe(major === 3 ? false : undefined);
});
