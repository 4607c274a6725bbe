import { compressTools, explainCompression } from "../../core/compress/index.js";
import type { Level, Manifest, Price, SchemaObject, Tool } from "../../core/model/index.js";
import { compareText, groupOf, LEVELS } from "../../core/model/index.js";
import type { Bundle, Definition, Target } from "../../core/targets/index.js";
import { DEFAULT_MODELS, definitionValue, familyOf, targetNamed } from "../../core/targets/index.js";
import { type Counters, type ExactCounts, loadCounters } from "../../host/tokenizer/index.js";
import { Estimator } from "./estimator.js";
import type { GroupTokens, LevelTokens, TokenReport, ToolTokens } from "./types.js";

export interface TokenReportInput {
  manifest: Manifest;
  /** The tools that a model is shown. */
  tools: readonly Tool[];
  /** The bundles of `tools`. The report covers each level that one of them has. */
  bundles: readonly Bundle[];
  /** The targets that the bundles may name. Default: the built-in ones. */
  available?: readonly Target[];
  /** Whatever else a model may be sent, by its path in the output folder. */
  artifacts?: ReadonlyMap<string, string | Bundle>;
  /** Each schema as it was written, by tool id. The manifest's stands in for one that is absent. */
  authoredSchemas?: ReadonlyMap<string, unknown>;
  /** Ones that have seen some of this already are quicker. */
  counters?: Counters;
  model?: string;
  price?: Price;
  /** In one conversation. */
  requests?: number;
  /** How many dropped passages each level lists. */
  mostDropped?: number;
}

export const DEFAULT_REQUESTS = 20;
const MOST_DROPPED = 1000;

export async function tokenReport(input: TokenReportInput): Promise<TokenReport> {
  const { manifest, tools, bundles, artifacts = [], authoredSchemas, price } = input;
  const { model = DEFAULT_MODELS.openai, requests = DEFAULT_REQUESTS, mostDropped = MOST_DROPPED } = input;
  const counters = input.counters ?? (await loadCounters());
  const { encoding } = familyOf(model);
  const count = counters[encoding];
  const countJson = (value: unknown) => counters.json(value)[encoding];
  const estimator = new Estimator({ model, price, requests }, counters);
  const conventions = manifest.conventions.join("\n");

  // The total is counted as one list, so it may differ from the sum by a token for each tool.
  const weigh = (definitions: readonly Definition[]) => ({
    each: definitions.map((definition) => countJson(definitionValue(definition))),
    total: estimator.count("json", encoding, definitions),
  });

  const asWritten = (tool: Tool) => (authoredSchemas?.get(tool.tool_id) as SchemaObject) ?? tool.input_schema;
  const authored = weigh(tools.map((tool) => definitionOf(tool, asWritten(tool))));
  const before = authored.total + count(conventions);
  // What OpenAI shows is worked out from the normal form, which is the only one that is known to be a schema.
  const normal = tools.map((tool) => definitionOf(tool, tool.input_schema));
  const normalising = { pass: "normal form", saved: authored.total - estimator.count("json", encoding, normal) };
  const authoredEstimate = estimator.estimate({
    definitions: normal,
    instructions: conventions,
    jsonTokens: authored.total,
  });
  const rows = tools.map((tool, i): ToolTokens => {
    const group = groupOf(manifest, tool);
    return { tool_id: tool.tool_id, ...(group !== undefined && { group }), authored: authored.each[i] ?? 0 };
  });

  const levelNames = LEVELS.filter((level) => bundles.some((bundle) => bundle.level === level));
  const levels = levelNames.map((level): LevelTokens => {
    const compression = compressTools(manifest, tools, level);
    const definitions = compression.tools.map(({ tool, description, input_schema }) => {
      return { name: tool.tool_id, description, schema: input_schema };
    });
    const instructions = [conventions, compression.instructions].filter(Boolean).join("\n\n");
    const { each, total } = weigh(definitions);
    for (const [i, row] of rows.entries()) row[level] = each[i];
    const { passes, dropped, fallbacks } = explainCompression(manifest, tools, level, count, countJson);
    return {
      level,
      before,
      after: total + count(instructions),
      estimate: estimator.estimate({ definitions, instructions }),
      passes: [normalising, ...passes],
      dropped_count: dropped.length,
      dropped: dropped.slice(0, mostDropped),
      fallbacks,
    };
  });

  const exactCounts = (artifact: string | Bundle): ExactCounts => {
    if (typeof artifact === "string") return counters.both(artifact);
    const [sent, said] = [counters.json(artifact.tools), counters.both(artifact.instructions)];
    return { o200k_base: sent.o200k_base + said.o200k_base, cl100k_base: sent.cl100k_base + said.cl100k_base };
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
