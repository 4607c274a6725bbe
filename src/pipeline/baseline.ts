import type { Diagnostic, Manifest } from "../core/model/index.js";
import { compile } from "./compile.js";
import type { History } from "./history.js";
import { manifestInput } from "./load.js";

/** What `--baseline` names: an archived version or any INPUT. Its errors, if it has any, go to `found`. */
export async function loadBaseline(
  baseline: string,
  history: History,
  cwd: string,
  found: Diagnostic[],
): Promise<Manifest | undefined> {
  if (history.versions.includes(baseline)) return history.archived(baseline);
  const { manifest, isManifest, diagnostics } = await compile(await manifestInput(baseline, cwd), { cwd, lint: false });
  for (const one of diagnostics) if (one.severity === "error") found.push(one);
  if (!manifest || isManifest) return manifest;
  // A catalog does not know which version it became, but the archive does.
  const version = history.versions.findLast((candidate) => history.archived(candidate)?.digest === manifest.digest);
  return history.archived(version) ?? manifest;
}
