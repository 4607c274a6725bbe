import { describe, expect, test } from "vitest";
import { diff } from "../../src/index.js";
import { compile } from "../../src/pipeline/compile.js";
import { corpusJson, corpusPath } from "../support/corpus.js";

const SLOW = 240_000;

async function readCorpus(path) {
  const { manifest, diagnostics } = await compile(corpusPath(path));
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  return {
    tools: new Map(manifest.tools.map((tool) => [tool.tool_id, tool])),
    unread: manifest.unread ?? [],
    diagnostics,
  };
}

const outline = ({ properties = {}, required = [] }, annotations = {}) =>
  JSON.stringify([
    Object.keys(properties).sort(),
    required.toSorted(),
    Object.entries(annotations)
      .filter(([key]) => key.endsWith("Hint"))
      .sort(),
  ]);

describe("real repositories, with no catalog", () => {
  test.each([
    ["chrome-devtools", 53, ["evaluate_script"]],
    ["sentry", 9, []],
  ])(
    "%s agrees with its live list, and each difference has a finding",
    async (name, count, differing) => {
      const { tools, unread, diagnostics } = await readCorpus(`repos/${name}`);
      const live = corpusJson("repos", name, "live.json").tools;
      expect(live).toHaveLength(count);
      const differs = (one) => {
        const { input_schema, annotations } = tools.get(one.name);
        return outline(input_schema, annotations) !== outline(one.inputSchema, one.annotations);
      };
      expect(live.filter(differs).map((one) => one.name)).toEqual(differing);
      for (const id of differing)
        expect(diagnostics).toContainEqual(expect.objectContaining({ tool: id, code: "dynamic-value" }));
      const unlisted = [...tools.keys()].filter((id) => !live.some((one) => one.name === id));
      expect(unlisted.filter((id) => !unread.some(({ tool, field }) => tool === id && !field))).toEqual([]);
      expect(diagnostics.map(({ code }) => code)).toContain("conditional-tool");
    },
    SLOW,
  );

  test(
    "mongodb's tools get their names and hints from static fields",
    async () => {
      const { tools } = await readCorpus("repos/mongodb");
      expect(tools.size).toBeGreaterThanOrEqual(52);
      expect(tools.get("count")).toMatchObject({
        input_schema: { required: ["connectionId", "database", "collection"], additionalProperties: false },
        annotations: { readOnlyHint: true, destructiveHint: false },
      });
      expect(tools.get("drop-database").annotations).toMatchObject({ readOnlyHint: false, destructiveHint: true });
    },
    SLOW,
  );
});

describe("small inputs that went wrong", () => {
  test.each([
    ["other-tools-fields/server-schema.ts", "other-tools-fields/server-schema-v2.ts", "wipe", "parameter-now-required"],
    ["unread-part/old.ts", "unread-part/new.ts", "throttle", "unread-code-changed"],
    ["unregistered/old/server.ts", "unregistered/new/server.ts", "drop", "tool-removed"],
  ])("the gate fails from %s", async (old, current, tool, kind) => {
    const { failing } = await diff(old, current, { cwd: corpusPath("faults/gate"), failOn: "breaking" });
    expect(failing).toContainEqual(expect.objectContaining({ tool, kind }));
  });

  test.each([
    ["other-tools-fields/server.ts", "wipe", { description: "Wipe the disk.", annotations: { readOnlyHint: false } }],
    ["zod-version/pnpm/server.ts", "page", { input_schema: { additionalProperties: false } }],
    ["zod-version/lock/server.ts", "page", { input_schema: { additionalProperties: false } }],
    ["static-name/server.ts", "count", { input_schema: { required: ["collection"] } }],
    ["excluded-file", "whoami", { description: "Public tool." }],
  ])("%s", async (path, id, fields) => {
    expect((await readCorpus(`faults/gate/${path}`)).tools.get(id)).toMatchObject(fields);
  });
});
