import { getEncoding } from "js-tiktoken";
import { describe, expect, test } from "vitest";
import { project, toolreg } from "../support/cli.js";

const encoders = { o200k_base: getEncoding("o200k_base"), cl100k_base: getEncoding("cl100k_base") };
const count = (text, encoding = "o200k_base") => encoders[encoding].encode(text, [], []).length;

const REGION = "The region that holds the cluster, such as eu-west-1. It cannot be changed once the cluster exists.";
const tool = (name, description, more = {}) => ({
  name,
  description,
  input_schema: {
    $schema: "http://json-schema.org/draft-07/schema#",
    type: "object",
    properties: { region: { type: "string", title: "Region", description: REGION }, ...more },
  },
});
const TOOLS = [
  tool("create_cluster", "Create a cluster. Prints <|endoftext|> when done.", { size: { type: "integer" } }),
  tool("list_clusters", "List the clusters."),
  tool("stop_cluster", "Stop a cluster."),
];
const tokens = (input, ...flags) => toolreg(["tokens", "-", ...flags], { input: JSON.stringify(input) });

test("prints the heaviest tools as bars, each level's saving, a labelled estimate and the best fix", () => {
  const { status, stdout, stderr } = tokens(TOOLS, "--top", "2");
  expect([status, stderr]).toEqual([0, ""]);
  expect(stdout).toContain(`3 tools, ${count(JSON.stringify(TOOLS))} tokens as authored (o200k_base)`);
  expect(stdout).toMatch(/Heaviest tools\n {2}create_cluster +█{24} +\d+ .*\n {2}\w+ +█+.*\n {2}1 more /);
  expect(stdout).toMatch(/Billed \(estimate\).*\n.*\nlossless +\d+ +\d+% +~\d+ +\$0\.\d+ +\$0\.\d+\n/);
  expect(stdout).toMatch(/gpt-4o: \$2\.50 per million input tokens, as of 20.*https:/);
  expect(stdout).toMatch(/Best next fix\n +-\d+ +Send the compact bundle/);
});

test("a build's report counts what the build wrote, exactly and in both encodings", () => {
  const folder = project({
    "tool_catalog.yaml": {
      conventions: ["Sizes are in nodes."],
      groups: { ops: {} },
      profiles: { reader: { tools: ["list_*"] } },
      tools: [...TOOLS.slice(0, 2), { ...TOOLS[2], group: "ops" }, { ...tool("audit", "Audit."), internal: true }],
    },
  });
  expect(folder.run("build").status).toBe(0);
  const report = folder.readJson("dist-manifests/reports/tokens.json");
  const files = [
    ...report.bundles.map((row) => ({ ...row, path: `bundles/${row.target}.${row.level}.json` })),
    ...report.artifacts,
  ];
  expect(files.map(({ path }) => path)).toEqual(
    expect.arrayContaining(["bundles/mcp.lean.json", "prompts/full.md", "profiles/reader/bundles/anthropic.lean.json"]),
  );
  for (const { path, ...counts } of files) {
    const text = folder.read(`dist-manifests/${path}`);
    const sent = path.endsWith(".json")
      ? [JSON.stringify(JSON.parse(text).tools), JSON.parse(text).instructions]
      : [text, ""];
    for (const encoding of Object.keys(encoders)) {
      expect(counts[encoding], path).toBe(count(sent[0], encoding) + count(sent[1], encoding));
    }
  }

  expect(report.tools.map(({ tool_id }) => tool_id)).toEqual(["create_cluster", "list_clusters", "stop_cluster"]);
  expect(report.tools[0].authored).toBe(count(JSON.stringify(TOOLS[0])));
  expect(report.groups).toMatchObject([
    { group: null, tools: 2 },
    { group: "ops", tools: 1, lean: report.tools[2].lean },
  ]);
  for (const { level, before, after, passes } of report.levels) {
    expect(after).toBe(report.bundles.find((row) => row.target === "anthropic" && row.level === level).o200k_base);
    // Each tool's seam with the next may count a token differently.
    expect(Math.abs(passes.reduce((sum, { saved }) => sum + saved, 0) - (before - after))).toBeLessThanOrEqual(6);
  }
  const [lossless, , , minimal] = report.levels;
  expect(lossless.dropped).toEqual([]);
  expect(minimal.dropped).toContainEqual({ tool: "stop_cluster", path: "/properties/region", text: REGION });
  expect(folder.read("dist-manifests/reports/tokens.md")).toContain(
    `| \`stop_cluster\` | \`/properties/region\` | ${REGION} |`,
  );
});

describe("the model and its price", () => {
  const catalog = { build: { model: "gpt-4-turbo", price: 10 }, tools: TOOLS };
  const report = (...flags) => tokens(catalog, "--format", "json", ...flags).json;

  test("come from the catalog, and another provider's bundle is billed as that provider's", () => {
    const { encoding, authored, prices, bundles } = report("--requests", "7", "--level", "lean");
    expect([encoding, authored.tokens]).toEqual(["cl100k_base", count(JSON.stringify(TOOLS), "cl100k_base")]);
    expect(authored.estimate.usd_per_request).toBeCloseTo(authored.estimate.billed_tokens * 10e-6, 9);
    expect(authored.estimate.usd_per_conversation).toBeCloseTo(7 * authored.estimate.usd_per_request, 9);
    expect(prices["gpt-4-turbo"]).toEqual({ input_per_million: 10 });
    expect(bundles.map(({ estimate }) => estimate?.model)).toEqual([
      "gpt-4-turbo",
      "gpt-4-turbo",
      "claude-sonnet-5-6",
      undefined,
    ]);
  });

  test("come from flags first, and the catalog's price does not pass to another model", () => {
    expect(report("--price", "0").authored.estimate.usd_per_request).toBe(0);
    expect(report("--model", "claude-haiku-4-5").prices["claude-haiku-4-5"].input_per_million).toBe(1);
  });

  test("are not guessed", () => {
    const { stdout } = tokens(TOOLS, "--model", "llama-3");
    expect(stdout).toMatch(/llama-3 is not a model that toolreg knows.*\nllama-3: no price is built in/);
    expect(stdout).not.toContain("$");
    expect(tokens(TOOLS, "--price", "-1")).toMatchObject({ status: 2, stderr: expect.stringContaining("dollars") });
  });
});

test("a deferred tool is counted in its bundle, but not billed", () => {
  const anthropic = (build) =>
    tokens({ build, tools: TOOLS }, "--target", "anthropic", "--level", "none", "--format", "json").json.bundles[0];
  const [loaded, deferred] = [anthropic({}), anthropic({ defer_loading: true })];
  expect(deferred.o200k_base).toBeGreaterThan(loaded.o200k_base);
  expect(deferred.estimate.billed_tokens).toBeLessThan(loaded.estimate.billed_tokens - 100);
});

test("each fix names its place, and doing it saves about what it says", () => {
  const zones = Array.from({ length: 80 }, (_, i) => `zone-${i}`);
  const steps = zones.map((zone) => `Drain ${zone} first.`).join(" ");
  const catalog = (description, zone) => [tool("move", description, { zone }), ...TOOLS];
  const report = (tools) => tokens(tools, "--level", "lean", "--format", "json").json;
  const { fixes, levels } = report(catalog(`Move a cluster. ${steps}`, { type: "string", enum: zones }));
  const fix = (kind) => fixes.find((one) => one.kind === kind);
  expect([fixes[0].kind, fix("enum").message]).toEqual([
    "descriptions",
    expect.stringContaining('80 values off "zone" in move'),
  ]);
  const fixed = report(catalog("Move a cluster.", { type: "string" }));
  expect(
    Math.abs(levels[0].after - fixed.levels[0].after - fix("descriptions").saved - fix("enum").saved),
  ).toBeLessThan(10);
  expect(fixed.fixes.map(({ kind }) => kind)).toEqual(["level"]);
});

test("a large catalog gets a short page, and --dropped lists all the prose", () => {
  const many = Array.from({ length: 1100 }, (_, i) => tool(`tool_${i}`, `Do job ${i}.`));
  const run = (...flags) => tokens(many, "--level", "minimal", "--target", "mcp", ...flags);
  expect(run("--format", "markdown").stdout.split("\n").length).toBeLessThan(160);
  const { levels, fixes } = run("--format", "json").json;
  expect([levels[0].dropped.length, levels[0].dropped_count >= 1100, fixes.at(-1).kind]).toEqual([
    1000,
    true,
    "selection",
  ]);
  expect(run("--dropped").stdout.split(REGION)).toHaveLength(1101);
});

test("users' text stays text", () => {
  const hostile = [tool("a", "Act.", { "x|y": { type: "string", description: "\x1b[2J <img src=x> | @all" } })];
  for (const format of ["text", "markdown"]) {
    expect(tokens(hostile, "--dropped", "--model", "\x1b[2J", "--format", format).stdout).not.toContain("\x1b");
  }
  expect(tokens(hostile, "--format", "markdown").stdout).toContain(
    "| `/properties/x\\|y` | \\\\u001b\\[2J &lt;img src=x&gt; \\| @<!---->all |",
  );
});

test("takes a filter, and explains a catalog that does not build", () => {
  expect(tokens(TOOLS, "--tools", "list_*").stdout).toMatch(/^1 tool, /);
  expect(tokens(TOOLS, "--exclude", "*").stdout).toBe("No tools to count.\n");
  const broken = tokens([tool("a", "Act.", { b: { $ref: "#/$defs/Gone" } })], "--format", "json");
  expect([broken.status, broken.json.ok, broken.stderr]).toEqual([1, false, expect.stringContaining("Gone")]);
});

test("says why a level with fewer tokens can have a higher bill", () => {
  const $defs = { CardinalDirection: { enum: ["N", "S"] } };
  const properties = Object.fromEntries(
    ["from", "to", "via"].map((name) => [name, { $ref: "#/$defs/CardinalDirection" }]),
  );
  const input = [{ name: "route", description: "Route.", input_schema: { type: "object", properties, $defs } }];
  expect(tokens(input).stdout).toContain("The bill rises at lossless");
  expect(tokens(input, "--format", "markdown").stdout).toContain("The bill rises at lossless");
  expect(tokens(TOOLS).stdout).not.toContain("The bill rises");
});
