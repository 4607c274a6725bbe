import { describe, expect, test } from "vitest";
import { accepts } from "../../src/core/schema/index.js";
import { build, diff, diffManifests } from "../../src/index.js";
import { project } from "../support/cli.js";
import { contentsOf } from "../support/folder.js";
import { manifestOf } from "../support/manifest.js";
import { object } from "./schema-pairs.js";

const taking = (input_schema, fields = {}) => manifestOf([{ tool_id: "t", input_schema, ...fields }]);
const changes = (old, next, options = {}) => diffManifests(taking(old), taking(next), options).changes;
const ref = (name) => ({ $ref: `#/$defs/${name}` });
const listing = (inputSchema, rest = {}) => ({ tools: [{ name: "t", description: "Does it.", inputSchema, ...rest }] });

async function diffFiles(old, next, options = {}) {
  const { dir } = project({ "old.json": old, "new.json": next });
  return (await diff("old.json", "new.json", { cwd: dir, ...options })).report;
}

describe("an HTTP operation", () => {
  const operation = ({ method = "POST", path = "/pets/{id}", ...placements }) =>
    taking(object({ id: { type: "string" }, tag: { type: "string" } }, { required: ["id"] }), {
      binding: {
        method,
        path,
        parameters: { id: { in: "path", name: "id" }, tag: { in: "body", name: "tag" }, ...placements },
      },
    });

  test.each([
    [{ tag: { in: "query", name: "tag" } }, "parameter-moved", "breaking"],
    [{ tag: { in: "body", name: "label" } }, "parameter-moved", "breaking"],
    [{ method: "PUT" }, "route-changed", "breaking"],
    [{ path: "/v2/pets/{id}" }, "route-changed", "breaking"],
    [{ path: "/pets/{key}", id: { in: "path", name: "key" } }, "binding-changed", "patch"],
  ])("with %j", (edit, kind, severity) => {
    const found = diffManifests(operation({}), operation(edit)).changes;
    expect(found).toMatchObject([{ kind, severity }]);
    if (kind === "parameter-moved") expect(found[0].witness).toHaveProperty("tag");
  });
});

test.each([
  ["left out", { required: false }, {}],
  ["open", { required: true }, { additionalProperties: true }],
])("an OpenAPI body that may now be %s breaks nothing", async (_, body, keywords) => {
  const api = (flags, more) => {
    const schema = object({ name: {}, kind: {}, tag: {} }, { required: ["name", "kind"], ...more });
    const post = { operationId: "add", requestBody: { ...flags, content: { "application/json": { schema } } } };
    return { openapi: "3.1.0", paths: { "/pets": { post } } };
  };
  const [strict, relaxed] = [api({ required: true }, { additionalProperties: false }), api(body, keywords)];
  expect((await diffFiles(strict, relaxed)).bump).toBe("minor");
});

describe("one edited definition is one change", () => {
  const sharing = (definition, uses = 6) => ({
    ...object(
      Object.fromEntries(
        Array.from({ length: uses }, (_, i) => [`p${i}`, i % 2 ? ref("d") : { type: "array", items: ref("d") }]),
      ),
    ),
    $defs: { d: definition },
  });
  const [text, integer] = [{ type: "string" }, { type: "integer" }];

  test.each([
    ["parameter-type-changed", "breaking", text, integer],
    ["parameter-type-changed", "breaking", object({ x: text }), object({ x: integer })],
    ["parameter-removed", "breaking", object({ x: text, y: text }), object({ y: text })],
    ["parameter-added", "minor", object({ y: text }), object({ y: text, x: text })],
    ["parameter-description-changed", "patch", text, { ...text, description: "A name." }],
  ])("%s, %s", (kind, severity, old, next) => {
    for (const uses of [2, 60]) {
      expect(changes(sharing(old, uses), sharing(next, uses))).toMatchObject([{ kind, severity, definition: "d" }]);
    }
  });

  test("but edits at the places that use it stay apart", () => {
    const next = { ...sharing({ ...text, maxLength: 3 }, 4), required: ["p1", "p3"] };
    expect(
      changes(sharing(text, 4), next)
        .map(({ kind }) => kind)
        .sort(),
    ).toEqual(["parameter-constraint-tightened", "parameter-now-required", "parameter-now-required"]);
  });

  const chain = (length, link, last) => ({
    ...object({ a: ref("d0") }),
    $defs: Object.fromEntries(
      Array.from({ length }, (_, i) => [`d${i}`, i + 1 < length ? link(ref(`d${i + 1}`), i) : last]),
    ),
  });

  test("where every call is too large to show", () => {
    const doubling = (inner) => object({ left: inner, right: inner }, { required: ["left", "right"] });
    expect(changes(chain(22, doubling, text), chain(22, doubling, integer))).toMatchObject([
      {
        severity: "breaking",
        definition: "d21",
        message: expect.stringContaining('`"example"` no longer works as `d21`'),
      },
    ]);
  });

  test("at the end of a long chain of allOf", () => {
    const extending = (inner, i) => ({ allOf: [inner, object({ [`p${i}`]: text })] });
    const [old, next] = [text, integer].map((z) => chain(320, extending, object({ z })));
    expect(changes(old, next)).toMatchObject([{ severity: "breaking", path: "/a/z" }]);
    const longer = chain(3000, extending, object({ z: text }));
    expect([accepts(longer, { a: { z: "x" } }), accepts(longer, { a: { z: 1 } })]).toEqual([true, false]);
  });
});

test("a nullable enum that stops listing null is unproven, and one that never did is no change", async () => {
  const nullable = (values, description = "") =>
    listing(object({ a: { type: "string", nullable: true, enum: values, description } }));
  expect((await diffFiles(nullable(["a", null]), nullable(["a"]))).changes).toMatchObject([
    { path: "/a", severity: "unproven", caution: true, message: expect.stringContaining('{"a":null}') },
  ]);
  expect((await diffFiles(nullable(["a"]), nullable(["a"], "New."))).bump).toBe("patch");
});

test("the order of keywords changes no byte of any bundle or prompt", async () => {
  const limit = { description: "How many.", maximum: 9, type: "integer", "x-b": 1, "x-a": 2 };
  const schema = {
    required: ["a"],
    $defs: { m: limit, k: object({ n: limit }) },
    properties: { b: ref("m"), a: ref("k") },
    type: "object",
  };
  const reversed = (value, key) => {
    if (typeof value !== "object" || Array.isArray(value)) return value;
    const entries = Object.entries(value).map(([name, member]) => [name, reversed(member, name)]);
    return Object.fromEntries(key === "properties" ? entries : entries.reverse());
  };
  const outputs = async (inputSchema) => {
    const { dir, path } = project({ "tools.json": listing(inputSchema) });
    expect((await build("tools.json", { cwd: dir, levels: ["none", "lossless", "minimal"] })).ok).toBe(true);
    return ["bundles", "prompts"].map((folder) => contentsOf(path(`dist-manifests/${folder}`)));
  };
  expect(await outputs(reversed(schema, ""))).toEqual(await outputs(schema));
});

test("--inputs-only passes over wording, outputs and generator noise, and nothing else", async () => {
  const live = listing(object({ n: { type: "integer", maximum: 9 }, tags: { type: "object" } }), {
    annotations: { readOnlyHint: true },
    outputSchema: object({ total: { type: "integer" } }),
  });
  const generated = (maximum) => ({
    name: "other",
    ...listing(
      object(
        {
          tags: { type: "object", propertyNames: { type: "string" }, additionalProperties: {} },
          n: { title: "N", type: "integer", minimum: Number.MIN_SAFE_INTEGER, maximum, default: 1 },
        },
        { additionalProperties: false },
      ),
      { description: "Other words." },
    ),
  });
  expect(await diffFiles(live, generated(9), { inputsOnly: true })).toMatchObject({ bump: "none", changes: [] });
  expect((await diffFiles(live, generated(5), { inputsOnly: true })).changes).toMatchObject([
    { path: "/n", severity: "breaking" },
  ]);
});

test("a rename is annotated where the new name is written", () => {
  const source = (name, parameter) => `/** Exports every row of a table as a CSV file. @tool */
export function ${name}(
  table: string,
  /** The most rows to write. */
  ${parameter}: number,
) {}`;
  const { run } = project({
    "old/tools.ts": source("exportRows", "rowLimit"),
    "new/tools.ts": `\n${source("exportTable", "row_limit")}`,
  });
  const { stdout } = run("diff", "old", "new", "--format", "github");
  expect(stdout).toMatch(/^::error file=new\/tools.ts,line=3,.*tool-renamed/m);
  expect(stdout).toMatch(/^::error file=new\/tools.ts,line=6,.*parameter-renamed/m);
});
