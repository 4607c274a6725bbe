import { compareText, type Manifest, withoutUndefined } from "../../../core/model/index.js";
import type { CaseReport, LevelScore } from "../../accuracy.js";
import type { Accuracy, AccuracyRow, WrongCall } from "./types.js";

/** What the report reads of the JSON that `eval --model` prints. */
export interface EvalResults {
  model: string;
  cases: number;
  manifest_version?: string;
  manifest_digest?: string;
  levels: LevelScore[];
}

/** Copies only the fields that it names, so that no path, URL or error of the API gets into the page. */
export function summariseAccuracy(results: EvalResults, manifest: Manifest): Accuracy {
  const { model, cases, manifest_version, manifest_digest } = results;
  const levels = results.levels.map(rowOf);
  const known = new Set(manifest.tools.map(({ tool_id }) => tool_id));
  const named = new Set(levels.flatMap(({ misses, lost }) => [...misses, ...lost]).flatMap(({ tools }) => tools));
  const unknown = [...named].filter((id) => !known.has(id)).sort(compareText);
  const differs = unknown.length > 0 || (manifest_digest !== undefined && manifest_digest !== manifest.digest);
  const measured_on = differs ? "other-tools" : manifest_digest === undefined ? "unknown" : "these-tools";
  return withoutUndefined<Accuracy>({ model, cases, measured_on, manifest_version, unknown, levels });
}

function rowOf(score: LevelScore): AccuracyRow {
  const { level, mode, answered, failed, right_tool, valid_arguments, right_call, right_call_interval } = score;
  return withoutUndefined({
    ...{ level, mode, answered, failed, right_tool, valid_arguments, right_call, right_call_interval },
    tokens: score.tokens,
    difference: score.difference,
    lost: score.lost.map((one) => ({ ...wrongCall(one), dropped: one.dropped })),
    misses: score.misses.map(wrongCall),
  });
}

function wrongCall({ goal, tools, reason }: CaseReport): WrongCall {
  return { goal, tools, reason };
}
