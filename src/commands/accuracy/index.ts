import {
  type Diagnostic,
  filterTools,
  hasErrors,
  LEVELS,
  type Level,
  profileOf,
  type Tool,
  ToolregError,
} from "../../core/model/index.js";
import type { ToolsetMode } from "../../core/runtime/index.js";
import { builtInPrice } from "../../core/targets/index.js";
import { ModelClient, type ModelOptions } from "../../host/model/index.js";
import { type Compilation, Project, type SourceLines } from "../../pipeline/index.js";
import type { LevelScore, RequestPlan, Tuning } from "../../report/index.js";
import { loadTools, type ToolsOptions } from "../tools.js";
import { attemptAll } from "./attempt.js";
import type { Case, Setup } from "./case.js";
import { readCases, sampleCases } from "./cases.js";
import { planOf } from "./plan.js";
import { scoreRuns } from "./scores.js";
import { tune } from "./tune.js";
import { TunedCatalog } from "./write-tuning.js";

export interface AccuracyOptions extends ToolsOptions, ModelOptions {
  /** Default: the catalog's. `none` always runs too, as the baseline. */
  levels?: Level[];
  /** Default: `all`, which sends every tool with the request. */
  modes?: ToolsetMode[];
  /** From 0 to 1: the share of right calls that each of `levels` must reach. */
  minAccuracy?: number;
  /** Write `x-keep` or `level` into the catalog for the tools that lose calls. */
  tune?: boolean;
  /** Requests at a time. Default: 4. */
  concurrency?: number;
  /** Dollars per million input tokens, for the estimate. */
  price?: number;
  /** Stop after the estimate. */
  dryRun?: boolean;
  /** Told what will be sent, before it is. */
  onPlan?: (plan: RequestPlan) => void;
}

export interface AccuracyResult extends SourceLines {
  /** False when an input has errors, a request failed, or the gate is not passed. */
  ok: boolean;
  model: string;
  /** Of the tools that were measured. Absent when the catalog has errors. */
  manifest_version?: string;
  manifest_digest?: string;
  cases: number;
  plan?: RequestPlan;
  /** `none` comes first. There are none when an input has errors. Tuning does not change them. */
  levels: LevelScore[];
  gate?: { min_accuracy: number; passed: boolean; below: Setup[] };
  tuned?: Tuning[];
  diagnostics: Diagnostic[];
}

const DEFAULT_CONCURRENCY = 4;
/** Shares such as 7 in 10 are inexact, and must not fail a gate that they meet. */
const ROUNDING = 1e-9;

/** Asks a model to serve each case at each level. Without `input`, the cases are the catalog's goals and sample calls. */
export async function evaluateModel(input: string | undefined, options: AccuracyOptions): Promise<AccuracyResult> {
  const { model, profile, filter = {}, minAccuracy, concurrency = DEFAULT_CONCURRENCY, onProgress } = options;
  const client = new ModelClient(options);
  const project = new Project(options);
  // Tuning is about the catalog as it is now, whatever was last built.
  const from = options.from ?? (options.tune ? "." : undefined);
  const { manifest, diagnostics: compiled, sourceLine, locate, ...loaded } = await loadTools({ ...options, from });
  const errors = compiled.filter(({ severity }) => severity === "error");
  const result: AccuracyResult = { ok: false, model, cases: 0, levels: [], diagnostics: errors, sourceLine };
  if (!manifest) return result;
  Object.assign(result, { manifest_version: manifest.version, manifest_digest: manifest.digest });

  const { tools } = filterTools(manifest, profileOf(manifest, profile), filter);
  const offer =
    profile === undefined && Object.keys(filter).length === 0 ? undefined : tools.map(({ tool_id }) => tool_id);
  const { cases, diagnostics } =
    input === undefined
      ? {
          cases: sampleCases(
            manifest,
            await withAuthoredGoals(tools, project, loaded),
            (id, index) => (loaded.isManifest ? {} : locate(id, ["goals", index])),
            offer,
          ),
          diagnostics: [],
        }
      : await readCases(input, project.cwd, manifest, tools, offer);
  Object.assign(result, { cases: cases.length, diagnostics });
  if (hasErrors(diagnostics)) return result;
  if (cases.length === 0) {
    throw new ToolregError(
      "No tool has both `goals` and a `sample_call`, so there are no cases.",
      "Add them, or name a file of cases.",
    );
  }

  const isOnDisk = from !== "-" && !from?.startsWith("git:");
  const catalog = options.tune
    ? await TunedCatalog.open(isOnDisk ? (await project.open(from)).path : undefined)
    : undefined;
  const settings = loaded.isManifest && from === undefined ? await project.settings() : loaded.settings;
  const { levels = settings.levels, modes = ["all"] } = options;
  const asked = modes.flatMap((mode) =>
    LEVELS.filter((level) => levels.includes(level)).map((level): Setup => ({ mode, level })),
  );
  const baseline: Setup = { mode: modes.includes("all") ? "all" : (modes[0] ?? "all"), level: "none" };
  const setups = [baseline, ...asked.filter(({ mode, level }) => mode !== baseline.mode || level !== "none")];
  const dollars = options.price ?? (model === settings.model ? settings.price : undefined);
  result.plan = planOf(
    cases,
    setups,
    client,
    dollars === undefined ? builtInPrice(model) : { input_per_million: dollars },
  );
  options.onPlan?.(result.plan);
  if (options.dryRun) return { ...result, ok: true };

  const run = (some: readonly Case[], under: readonly Setup[]) =>
    attemptAll(some, under, client, { concurrency, onProgress });
  const runs = await run(cases, setups);
  result.levels = scoreRuns(cases, runs);
  if (minAccuracy !== undefined) result.gate = gateOn(result.levels, asked, minAccuracy);
  if (catalog) {
    result.tuned = await tune(cases, runs, { run, canMark: (tool, parameter) => catalog.canMark(tool, parameter) });
    await catalog.write(result.tuned);
  }
  return { ...result, ok: result.gate?.passed !== false && result.levels.every(({ failed }) => failed === 0) };
}

/** A model's goals make up values of their own, which a sample call would mark as wrong. */
async function withAuthoredGoals(
  tools: Tool[],
  project: Project,
  loaded: Pick<Compilation, "isManifest" | "modelGoals">,
) {
  const { modelGoals } =
    loaded.isManifest && project.hasCatalog ? await project.compile(undefined, { lint: false }) : loaded;
  return tools.map((tool) => ({
    ...tool,
    goals: tool.goals?.filter((goal) => !modelGoals.get(tool.tool_id)?.includes(goal)),
  }));
}

/** A level with a failed request has not been seen to pass. */
function gateOn(scores: readonly LevelScore[], asked: readonly Setup[], least: number): AccuracyResult["gate"] {
  const gated = scores.filter((score) => asked.some(({ mode, level }) => mode === score.mode && level === score.level));
  const below = gated.filter(({ right_call }) => right_call !== null && right_call + ROUNDING < least);
  const passed = below.length === 0 && gated.every(({ failed }) => failed === 0);
  return { min_accuracy: least, passed, below: below.map(({ mode, level }) => ({ mode, level })) };
}

export type { Setup } from "./case.js";
