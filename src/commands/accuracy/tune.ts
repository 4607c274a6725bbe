import { levelFor } from "../../core/compress/index.js";
import { getOwn, groupBy, LEVELS, type Manifest, sealManifest, sealTool, type Tool } from "../../core/model/index.js";
import type { Tuning } from "../../report/index.js";
import type { Case, Run, Setup } from "./case.js";
import { lostIn } from "./scores.js";

export interface Trial {
  run(cases: readonly Case[], setups: readonly Setup[]): Promise<Run[]>;
  /** Whether the catalog itself holds the parameter's schema, so that a mark can be put on it. */
  canMark(tool: string, parameter: string): boolean;
}

type Remedy = Pick<Tuning, "keep" | "level">;

/** For each tool that loses calls, the cheapest change under which its cases are right again, tried on the model. */
export async function tune(cases: readonly Case[], runs: readonly Run[], trial: Trial): Promise<Tuning[]> {
  const [baseline, ...others] = runs as [Run, ...Run[]];
  // At `none` there is no prose to restore.
  const losses = others
    .filter(({ level }) => level !== "none")
    .flatMap((run) =>
      lostIn(run, baseline).map((index) => {
        const { tools } = cases[index] as Case;
        const { called = "", path } = run.outcomes[index] ?? {};
        return { run, index, parameter: path?.[0], tool: tools.includes(called) ? called : (tools[0] as string) };
      }),
    );
  let manifest = (cases[0] as Case).manifest;
  const tunings: Tuning[] = [];
  for (const [id, own] of groupBy(losses, ({ tool }) => tool)) {
    const tool = manifest.tools.find(({ tool_id }) => tool_id === id) as Tool;
    const setups = [...new Set(own.map(({ run }) => run))];
    const checks = cases.filter(
      ({ tools }, index) => tools.includes(id) && baseline.outcomes[index]?.verdict === "right",
    );
    const keep = [...new Set(own.map(({ parameter }) => String(parameter ?? "")))];
    const mildest = Math.min(...setups.map(({ level }) => LEVELS.indexOf(levelFor(tool, level))));
    const remedies: Remedy[] = [
      ...(keep.every((name) => trial.canMark(id, name)) ? [{ keep }] : []),
      ...LEVELS.slice(0, mildest)
        .reverse()
        .map((level) => ({ level })),
    ];

    let found: Remedy | undefined;
    for (const remedy of remedies) {
      const changed = withRemedy(manifest, tool, remedy);
      const retried = await trial.run(
        checks.map((one) => ({ ...one, manifest: changed })),
        setups,
      );
      if (!retried.every(({ outcomes }) => outcomes.every(({ verdict }) => verdict === "right"))) continue;
      [found, manifest] = [remedy, changed];
      break;
    }
    tunings.push({ tool: id, lost: new Set(own.map(({ index }) => index)).size, ...found });
  }
  return tunings;
}

function withRemedy(manifest: Manifest, tool: Tool, { keep, level = tool.level }: Remedy): Manifest {
  const { properties } = tool.input_schema;
  const marked = keep?.map((name) => [name, { ...(getOwn(properties, name) as object), "x-keep": true }]);
  const input_schema = marked
    ? { ...tool.input_schema, properties: { ...properties, ...Object.fromEntries(marked) } }
    : tool.input_schema;
  const changed = sealTool({ ...tool, input_schema, ...(level && { level }) });
  return sealManifest(
    manifest,
    manifest.tools.map((one) => (one === tool ? changed : one)),
    manifest.version,
  );
}
