import {
  type Diagnostic,
  didYouMean,
  filterTools,
  type Manifest,
  profileOf,
  ToolregError,
} from "../core/model/index.js";
import { DEFAULT_MODELS, familyOf, makeSlicedBundle, modelWarnings } from "../core/targets/index.js";
import { loadCounter, loadCounters } from "../host/tokenizer/index.js";
import { type BundleChoice, type CommonOptions, chosenBundles, Project, type SourceLines } from "../pipeline/index.js";
import { type TokenFix, type TokenReport, type ToolCost, tokenFixes, tokenReport, toolCost } from "../report/index.js";
import type { ToolChoice } from "./tools.js";

/** What is not given comes from the catalog's `build` section. */
export interface TokensOptions extends CommonOptions, BundleChoice, ToolChoice {
  model?: string;
  /** Dollars per million input tokens of `model`. */
  price?: number;
  /** In one conversation. Default: 20. */
  requests?: number;
  /** List every passage that a level drops, and not only the first thousand. */
  allDropped?: boolean;
  /** A tool's id. The result then has `explanation` in place of `report`. */
  explain?: string;
}

export interface TokensResult extends SourceLines {
  ok: boolean;
  /** There when `ok`. */
  report?: TokenReport & { fixes: TokenFix[] };
  explanation?: ToolCost;
  diagnostics: Diagnostic[];
}

export async function tokens(input: string | undefined, options: TokensOptions): Promise<TokensResult> {
  const { onProgress, requests } = options;
  const project = new Project({ ...options, skipFailedServers: true });
  const available = project.context.extensions.targets;
  const compilation = await project.compile(input, { lint: false, renameDuplicates: true });
  const { ok, manifest, settings, authoredSchemas, diagnostics, sourceLine } = compilation;
  if (manifest === undefined) return { ok, diagnostics, sourceLine };

  const { targets, levels } = chosenBundles(options, settings);
  const { model = settings.model } = options;
  if (options.explain !== undefined) {
    return { ok, explanation: await explainTool(manifest, options.explain, model), diagnostics, sourceLine };
  }
  // The catalog's price is that of the catalog's model.
  const price = options.price ?? (model === settings.model ? settings.price : undefined);
  if (price !== undefined && !(price >= 0 && Number.isFinite(price))) {
    throw new ToolregError(`${price} is not a price.`, "Give dollars per million input tokens, such as 2.5.");
  }
  const { tools } = filterTools(manifest, profileOf(manifest, options.profile), options.filter);
  onProgress?.("Compressing");
  const bundles = targets.flatMap((target) =>
    levels.map((level) => makeSlicedBundle(manifest, tools, { target, level, available }).bundle),
  );
  onProgress?.("Counting");
  const counters = await loadCounters();
  const report = tokenReport({
    manifest,
    tools,
    bundles,
    available,
    authoredSchemas,
    counters,
    model,
    price: price === undefined ? undefined : { input_per_million: price },
    requests,
    mostDropped: options.allDropped ? Number.POSITIVE_INFINITY : undefined,
  });
  const fixes = tokenFixes(manifest, tools, report, counters[report.encoding]);
  return {
    ok,
    report: { ...report, fixes },
    diagnostics: [...diagnostics, ...modelWarnings(model, targets, available)],
    sourceLine,
  };
}

async function explainTool(manifest: Manifest, id: string, model: string = DEFAULT_MODELS.openai): Promise<ToolCost> {
  const tool = manifest.tools.find(({ tool_id }) => tool_id === id);
  const ids = manifest.tools.map(({ tool_id }) => tool_id);
  if (!tool) throw new ToolregError(`There is no tool ${JSON.stringify(id)}.`, didYouMean(id, ids));
  const { encoding } = familyOf(model);
  return toolCost(manifest, tool, encoding, await loadCounter(encoding));
}
