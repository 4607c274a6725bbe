import { describe, expect, test } from "vitest";
import { CATALOG_KINDS, TOOL_KINDS } from "../../src/core/diff/kinds.js";
import { project } from "../support/cli.js";
import { expectWitness } from "../support/witness.js";
import { CATALOG_CHANGES, idFor, NEW_CATALOG, OLD_CATALOG, TOOL_PAIRS } from "./catalog-pairs.js";
import { object, REWRITES, SCHEMA_PAIRS } from "./schema-pairs.js";

/** Runs the command when a test first asks. Each pair is a tool of its own, so one run serves many tests. */
function lazyDiff(old, next, ...flags) {
  let changes = null;
  return (tool) => {
    const files = { "old.json": old, "new.json": next };
    changes ??= project(files).run("diff", "old.json", "new.json", "--format", "json", ...flags).json.changes;
    return changes.filter((change) => change.tool === tool);
  };
}

const sides = (toolsAt) => [0, 1].map((side) => ({ tools: toolsAt(side) }));

describe.each([
  ["parameter", "input", (schema) => ({ input_schema: schema })],
  ["output", "output", (schema) => ({ input_schema: object({}), output_schema: schema })],
])("a change to the %s schema", (prefix, column, toolWith) => {
  const changesTo = lazyDiff(
    ...sides((side) => SCHEMA_PAIRS.map(({ edit, pair }) => ({ name: edit, ...toolWith(pair[side]) }))),
  );

  test.each(SCHEMA_PAIRS)("$edit", ({ edit, pair, path = "/a", says, [column]: severity }) => {
    const changes = changesTo(edit);
    expect(changes).toMatchObject([
      { kind: `${prefix}-${edit}`, path, severity, message: expect.stringContaining(says) },
    ]);
    expect(changes[0].fingerprint).toMatch(/^[\da-f]{8}$/);
    if (severity === "breaking") expectWitness(changes[0], ...pair.map(toolWith));
    else expect(changes[0]).not.toHaveProperty("witness");
  });
});

describe.each([[[]], [["--exact"]]])("an equivalent rewrite raises no alarm %j", (flags) => {
  const toolsAt = (side) =>
    Object.entries(REWRITES).flatMap(([name, pair]) => [
      { name, input_schema: pair[side], output_schema: pair[side] },
      { name: `${name}_undone`, input_schema: pair[1 - side] },
    ]);
  const changesTo = lazyDiff(...sides(toolsAt), ...flags);

  test.each(Object.keys(REWRITES))("%s", (name) => {
    const changes = [...changesTo(name), ...changesTo(`${name}_undone`)];
    const alarms = changes.filter(({ kind, severity }) => severity !== "patch" || !/rewritten|order/.test(kind));
    expect(alarms).toEqual([]);
  });
});

describe("a change outside the schemas", () => {
  const changesTo = lazyDiff(OLD_CATALOG, NEW_CATALOG);

  test.each(TOOL_PAIRS)("%s is %s", (kind, severity) => {
    expect(changesTo(idFor(kind))).toMatchObject([{ kind, severity }]);
  });

  test("a renamed tool is not also new", () => {
    expect(changesTo("tool_renamed")[0].message).toContain("`export_rows`");
    expect(changesTo("export_rows")).toEqual([]);
  });

  test("the catalog's own changes", () => {
    const found = changesTo(undefined).map(({ kind, severity, path }) => [kind, severity, path]);
    expect(found.sort()).toEqual(CATALOG_CHANGES.toSorted());
  });
});

test("the reference gives each kind the severity that it has", () => {
  const documented = { ...TOOL_KINDS, ...CATALOG_KINDS };
  const found = [...TOOL_PAIRS, ...CATALOG_CHANGES];
  expect(found.filter(([kind, severity]) => !documented[kind][0].includes(severity))).toEqual([]);
});
