import { describe, expect, test } from "vitest";
import { compile } from "../../src/pipeline/compile.js";
import { project, toolreg } from "../support/cli.js";
import { corpusLines, corpusPath } from "../support/corpus.js";
import { expectWitness } from "../support/witness.js";

const release = (name) => corpusPath("versions", `${name}.json`);
const diffOf = (old, next, ...flags) => toolreg(["diff", old, next, "--format", "json", ...flags]).json;

async function toolsIn(path) {
  const { manifest } = await compile(path, { lint: false });
  return new Map(manifest.tools.map((tool) => [tool.tool_id, tool]));
}

const RELEASES = [
  ["filesystem.2025.3.28", "filesystem.2026.8.31"],
  ["github.v0.10.0", "github.v0.30.0"],
  ["github.v0.30.0", "github.v1.0.0"],
  ["github.v1.0.0", "github.v1.10.1"],
  ["notion.1.9.0", "notion.2.5.2"],
];

describe.each([...RELEASES, ...RELEASES.map((pair) => pair.toReversed())])("from %s to %s", (from, to) => {
  test("every verdict is proved, and Ajv confirms every witness", async () => {
    const { changes } = diffOf(release(from), release(to));
    const [old, next] = [await toolsIn(release(from)), await toolsIn(release(to))];
    expect(changes.filter(({ severity }) => severity === "unproven")).toEqual([]);
    expect(new Set(changes.map(({ fingerprint }) => fingerprint)).size).toBe(changes.length);

    const successors = new Map(
      changes.filter(({ kind }) => kind === "tool-renamed").map(({ tool, message }) => [tool, message.split("`")[1]]),
    );
    const breaks = changes.filter(({ severity }) => severity === "breaking");
    for (const change of breaks) {
      expectWitness(change, old.get(change.tool), next.get(successors.get(change.tool) ?? change.tool));
    }
    const gone = breaks.filter(({ kind }) => kind === "tool-removed" || kind === "tool-renamed");
    expect(gone.map(({ tool }) => tool)).toEqual([...old.keys()].filter((id) => !next.has(id)));
  });

  test("the whole report fits in a pull request comment", () => {
    const { stdout } = toolreg(["diff", release(from), release(to), "--format", "markdown"]);
    expect(stdout).toMatch(/^## /);
    expect(stdout.length).toBeLessThan(65_536);
    expect(stdout).not.toContain("did not fit");
  });
});

test("the release whose schemas came out empty is flagged for every parameter that it lost", async () => {
  const [good, broken] = [release("filesystem.2025.3.28"), release("filesystem.2025.3.28.broken-zod4")];
  const { status, json } = toolreg(["diff", good, broken, "--fail-on", "breaking", "--format", "json"]);
  const parameters = [...(await toolsIn(good)).values()].flatMap(({ tool_id, input_schema }) =>
    Object.keys(input_schema.properties).map((name) => `${tool_id}/${name}`),
  );
  const lost = json.changes.filter(({ kind, severity }) => kind === "parameter-removed" && severity === "breaking");
  expect(status).toBe(1);
  expect(lost.map(({ tool, path }) => tool + path).sort()).toEqual(parameters.sort());
});

test("the drift between a real catalog and its committed manifest", () => {
  const [manifest, catalog] = ["manifest.json", "yaml"].map((ending) =>
    corpusPath(`catalogs/policygpt.paired.${ending}`),
  );
  const { bump, changes } = diffOf(manifest, catalog);
  const breaks = changes.filter(({ severity }) => severity === "breaking" || severity === "unproven");
  expect(bump).toBe("major");
  expect(breaks.map(({ tool, kind, path }) => `${tool} ${kind} ${path}`)).toEqual([
    "fetch_artifact_chunk parameter-now-required /artifact_id",
    "inputChecker parameter-removed /inputs",
    ...["gate_id", "artifact_id", "section_id", "intent", "session_id", "user_id"].map(
      (name) => `loadCorpus parameter-removed /metadata/${name}`,
    ),
    "memory_retrieve parameter-removed /section_id",
    "queryPromptGenerator tool-removed /",
  ]);
});

test("the labelled schema pairs keep their labels through the command", async () => {
  const pairs = corpusLines("schema-pairs.jsonl");
  const listing = (side) => pairs.map((pair, index) => ({ name: `pair_${index}`, input_schema: pair[side] }));
  const { path } = project({ "old.json": listing("old"), "new.json": listing("new") });
  const { changes } = diffOf(path("old.json"), path("new.json"), "--exact");
  const [old, next] = [await toolsIn(path("old.json")), await toolsIn(path("new.json"))];
  const toolsWith = (severity) => new Set(changes.filter((c) => c.severity === severity).map(({ tool }) => tool));
  const [breaking, unproven] = [toolsWith("breaking"), toolsWith("unproven")];

  for (const change of changes.filter(({ severity }) => severity === "breaking")) {
    expect(change.witness_kind).toBe("rejected");
    expectWitness(change, old.get(change.tool), next.get(change.tool));
  }
  const isCalledSafe = (index) => !breaking.has(`pair_${index}`) && !unproven.has(`pair_${index}`);
  // From `multipleOf: 3` to `0.3` is a break only where a validator divides in floating point.
  const missed = pairs.filter(({ compatible }, index) => !compatible && isCalledSafe(index));
  expect(missed.map(({ id }) => id)).toEqual(["TestCompositeNumericSubtype.test_all_all_3:650"]);
  // Its label is wrong, as Ajv has confirmed above: {"v":{"email":"aaaaaaaaaa"}} fits only the old schema.
  const disputed = pairs.filter(({ compatible }, index) => compatible && breaking.has(`pair_${index}`));
  // In these, a string's enum holds numbers. The labels take that for no value at all, and a build repairs it.
  const repaired = ["TestMixedTypes.test_enum6:125", "TestMixedTypes.test_uninhabited1:150"];
  expect(disputed.map(({ id }) => id)).toEqual([...repaired, "TestObjectSubtype.test_tricky4:380"]);
  expect(unproven.size).toBeLessThanOrEqual(0.04 * pairs.length);
});
