import { type Declaration, diagnostic, didYouMean, matchesGlob, type Place, type Source } from "../core/model/index.js";
import type { Workspace } from "./workspace/index.js";

export const namesFiles = (glob: string) => glob.includes("/");

/** Applies the `exclude` of a source or a server, also to the findings from number `since` on. `at` places a glob. */
export function withoutExcluded(
  declarations: Declaration[],
  source: Source,
  at: (index: number) => Place,
  workspace: Workspace,
  since: number,
): Declaration[] {
  const matches = (glob: string, id: string) => matchesGlob(glob, id) || matchesGlob(glob, (source.prefix ?? "") + id);
  const globs = source.exclude ?? [];
  const isExcluded = (id: string | undefined) => id !== undefined && globs.some((glob) => matches(glob, id));
  // What is wrong with a tool that is left out is no concern of this build.
  const findings = workspace.diagnostics.splice(since);
  for (const finding of findings) if (!isExcluded(finding.tool)) workspace.report(finding);
  const ids = declarations.map(({ id }) => id);
  for (const [index, glob] of globs.entries()) {
    if (namesFiles(glob) || ids.length === 0 || ids.some((id) => matches(glob, id))) continue;
    const fix = didYouMean(glob, ids) ?? "Correct it or remove it.";
    workspace.report(
      diagnostic("unmatched-pattern", `"${glob}" excludes no tool of "${source.path}".`, { ...at(index), fix }),
    );
  }
  return declarations.filter(({ id }) => !isExcluded(id));
}
