import { compressInSlices, explainCompression, toolSlices } from "../../core/compress/index.js";
import type { Level, Manifest, Price, SchemaObject, Tool } from "../../core/model/index.js";
import { cachedForEach, compareText, groupOf, LEVELS, mapSlices } from "../../core/model/index.js";
import type { Definition, SlicedBundle, Target } from "../../core/targets/index.js";
import { DEFAULT_MODELS, definitionValue, familyOf, targetNamed } from "../../core/targets/index.js";
import { addTokens, type Counters, type ExactCounts, joinAbridged } from "../../host/tokenizer/index.js";
import { type Definitions, Estimator } from "./estimator.js";
import type { GroupTokens, LevelTokens, TokenReport, ToolTokens } from "./types.js";

export interface TokenReportInput {
  manifest: Manifest;
  /** The tools that a model is shown. */
  tools: readonly Tool[];
  /** The bundles of `tools`. The report covers each level that one of them has. */
  bundles: readonly SlicedBundle[];
  /** The targets that the bundles may name. Default: the built-in ones. */
  available?: readonly Target[];
  /** Whatever else a model may be sent, by its path in the output folder. */
  artifacts?: ReadonlyMap<string, string | SlicedBundle>;
  /** Each schema as it was written, by tool id. The manifest's stands in for one that is absent. */
  authoredSchemas?: ReadonlyMap<string, unknown>;
  counters: Counters;
  model?: string;
  price?: Price;
  /** In one conversation. */
  requests?: number;
  /** How many dropped passages each level lists. */
  mostDropped?: number;
}

export const DEFAULT_REQUESTS = 20;
const MOST_DROPPED = 1000;

export function tokenReport(input: TokenReportInput): TokenReport {
  const { manifest, tools, bundles, artifacts = [], authoredSchemas, counters, price } = input;
  const { model = DEFAULT_MODELS.openai, requests = DEFAULT_REQUESTS, mostDropped = MOST_DROPPED } = input;
  const { encoding } = familyOf(model);
  const count = (text: string) => counters.both(text)[encoding];
  const countJson = (value: unknown) => counters.json(value)[encoding];
  const estimator = new Estimator({ model, price, requests }, counters);
  const conventions = manifest.conventions.join("\n");

  // The total is counted as one list, so it may differ from the sum by a token for each tool.
  const weigh = (definitions: Definitions) => ({
    each: cachedForEach(definitions, encoding, (some) => some.map(definitionValue).map(countJson)).flat(),
    total: estimator.countAsJson(definitions)[encoding],
  });

  const slices = toolSlices(manifest, tools);
  const schemaOf = (tool: Tool) => (authoredSchemas?.get(tool.tool_id) as SchemaObject) ?? tool.input_schema;
  const asWritten = mapSlices(
    slices,
    "as written",
    (some) => some.map((tool) => definitionOf(tool, schemaOf(tool))),
    (some) => some.map(schemaOf),
  );
  const authored = weigh(asWritten);
  const before = authored.total + count(conventions);
  // What OpenAI shows is worked out from the normal form, which is the only one that is known to be a schema.
  const normal = mapSlices(slices, "normal", (some) => some.map((tool) => definitionOf(tool, tool.input_schema)));
  const normalising = { pass: "normal form", saved: authored.total - estimator.countAsJson(normal)[encoding] };
  const authoredEstimate = estimator.estimate({ definitions: normal, instructions: conventions, asJson: asWritten });
  const rows = tools.map((tool, i): ToolTokens => {
    const group = groupOf(manifest, tool);
    return { tool_id: tool.tool_id, ...(group !== undefined && { group }), authored: authored.each[i] ?? 0 };
  });

  const levelNames = LEVELS.filter((level) => bundles.some((bundle) => bundle.level === level));
  const levels = levelNames.map((level): LevelTokens => {
    const compression = compressInSlices(manifest, tools, level);
    const definitions = mapSlices(compression.slices, "definitions", (some) =>
      some.map(({ tool, description, input_schema }) => ({ name: tool.tool_id, description, schema: input_schema })),
    );
    const instructions = [conventions, compression.instructions].filter(Boolean).join("\n\n");
    const { each, total } = weigh(definitions);
    for (const [i, row] of rows.entries()) row[level] = each[i];
    const counting = { count, countJson, encoding, mostDropped };
    const { passes, dropped, droppedCount, fallbacks } = explainCompression(manifest, tools, level, counting);
    return {
      level,
      before,
      after: total + count(instructions),
      estimate: estimator.estimate({ definitions, instructions }),
      passes: [normalising, ...passes],
      dropped_count: droppedCount,
      dropped,
      fallbacks,
    };
  });

  const exactCounts = (artifact: string | SlicedBundle): ExactCounts => {
    if (typeof artifact === "string") return counters.both(artifact);
    const sent = joinAbridged(cachedForEach(artifact.tools, "sent", counters.endsOfItems), ",", "[", "]");
    return addTokens(counters.abridged(sent), counters.both(artifact.instructions));
  };
  const bundleRows = bundles.map((bundle) => {
    const estimate = estimator.estimateBundle(bundle, targetNamed(bundle.target, input.available));
    return { target: bundle.target, level: bundle.level, ...exactCounts(bundle), ...(estimate && { estimate }) };
  });
  return {
    manifest_version: manifest.version,
    manifest_digest: manifest.digest,
    model,
    encoding,
    prices: estimator.prices,
    requests_per_conversation: requests,
    authored: { tokens: before, estimate: authoredEstimate },
    levels,
    bundles: bundleRows,
    artifacts: [...artifacts].map(([path, artifact]) => ({ path, ...exactCounts(artifact) })),
    groups: byGroup(rows, levelNames),
    tools: rows.sort((a, b) => b.authored - a.authored || compareText(a.tool_id, b.tool_id)),
  };
}

function definitionOf({ tool_id, description }: Tool, schema: SchemaObject): Definition {
  return { name: tool_id, description, schema };
}

function byGroup(rows: readonly ToolTokens[], levels: readonly Level[]): GroupTokens[] {
  const groups = new Map<string | null, GroupTokens>();
  for (const row of rows) {
    const { group = null } = row;
    const sums = groups.get(group) ?? { group, tools: 0, authored: 0 };
    sums.tools++;
    for (const form of ["authored", ...levels] as const) sums[form] = (sums[form] ?? 0) + (row[form] ?? 0);
    groups.set(group, sums);
  }
  return [...groups.values()].sort((a, b) => b.authored - a.authored || compareText(a.group ?? "", b.group ?? ""));
}
