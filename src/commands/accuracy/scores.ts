import { droppedSentences } from "../../core/compress/index.js";
import type { Schema, SchemaObject } from "../../core/model/index.js";
import { getOwn, withoutUndefined } from "../../core/model/index.js";
import type { CaseReport, LevelScore } from "../../report/index.js";
import { followed } from "./arguments.js";
import type { Case, Outcome, Run } from "./case.js";
import { pairedInterval, shareInterval } from "./statistics.js";

const isAnswered = (outcome?: Outcome): outcome is Outcome => outcome !== undefined && outcome.verdict !== "failed";
const isRight = (outcome?: Outcome) => outcome?.verdict === "right";

/** The cases, by index, that `baseline` got right and `run` got wrong. */
export function lostIn(run: Run, baseline: Run): number[] {
  return run.outcomes.flatMap((outcome, index) =>
    isAnswered(outcome) && !isRight(outcome) && isRight(baseline.outcomes[index]) ? index : [],
  );
}

/** The first run is the baseline. A case whose request failed counts in no share. */
export function scoreRuns(cases: readonly Case[], runs: readonly Run[]): LevelScore[] {
  const baseline = runs[0] as Run;
  return runs.map((run) => {
    const { mode, level, outcomes } = run;
    const answered = outcomes.filter(isAnswered);
    const share = (...wrong: Outcome["verdict"][]) =>
      answered.length === 0
        ? null
        : answered.filter(({ verdict }) => !wrong.includes(verdict)).length / answered.length;
    const counts = answered.flatMap(({ inputTokens }) => inputTokens ?? []);
    const report = (index: number) => reportOn(cases[index] as Case, outcomes[index] as Outcome);
    const lost = lostIn(run, baseline);
    const won = lostIn(baseline, run).length;
    const pairs = outcomes.filter(
      (outcome, index) => isAnswered(outcome) && isAnswered(baseline.outcomes[index]),
    ).length;
    const difference = {
      from: baseline.level,
      right_call: (won - lost.length) / pairs,
      interval: pairedInterval(won, lost.length, pairs),
      won,
      lost: lost.length,
    };
    return {
      level,
      mode,
      answered: answered.length,
      failed: outcomes.length - answered.length,
      right_tool: share("wrong-tool"),
      valid_arguments: share("wrong-tool", "invalid-arguments"),
      right_call: share("wrong-tool", "invalid-arguments", "wrong-arguments"),
      right_call_interval:
        answered.length === 0 ? null : shareInterval(answered.filter(isRight).length, answered.length),
      tokens: counts.length === 0 ? null : Math.round(counts.reduce((sum, count) => sum + count) / counts.length),
      ...(run !== baseline && pairs > 0 && { difference }),
      lost: lost.map((index) => ({
        ...report(index),
        dropped: droppedFor(cases[index] as Case, outcomes[index] as Outcome, run),
      })),
      misses: outcomes.flatMap((outcome, index) => (isAnswered(outcome) && !isRight(outcome) ? report(index) : [])),
      failures: outcomes.flatMap((outcome, index) => (isAnswered(outcome) ? [] : report(index))),
    };
  });
}

function reportOn({ goal, file, line, tools }: Case, { verdict, reason = "" }: Outcome): CaseReport {
  return withoutUndefined({ goal, file, line, tools, verdict, reason });
}

/** What the level took from the argument at fault or, if it took nothing there, from the tool's description. */
function droppedFor({ manifest, tools }: Case, { verdict, called, path = [] }: Outcome, { level }: Run): string[] {
  const isWrongTool = verdict === "wrong-tool";
  return manifest.tools
    .filter(({ tool_id }) => tool_id === called || (isWrongTool && tools.includes(tool_id)))
    .flatMap((tool) => {
      const root = tool.input_schema;
      const places: SchemaObject[] = [];
      for (const step of path) {
        const parent = places[0] ?? followed(root, root);
        const child: Schema | undefined = getOwn(parent.properties, String(step)) ?? parent.items;
        places.unshift(followed(child, root));
      }
      const texts = [...places.map(({ description = "" }) => description), tool.description];
      return texts.map((text) => droppedSentences(manifest, tool, level, text)).find((found) => found.length > 0) ?? [];
    });
}
