import { append, type Declaration } from "../../core/model/index.js";
import type { SourceFile, Workspace } from "../workspace/index.js";
import { Project, type Result } from "./project.js";

/**
 * Reads the tools that TypeScript and JavaScript files declare. Nothing in them is run.
 *
 * With `sources`, each tool belongs to one of those files, and what they import only supplies values. A file that is
 * not among them is taken for a program's entry: the tools of all that it imports are its own.
 */
export function createTypeScriptReader(
  workspace: Workspace,
  sources: readonly SourceFile[] = [],
): (file: SourceFile) => { declarations: Declaration[]; instructions: string[] } {
  const project = new Project(workspace);
  const byPath = new Map<string, Result[]>(sources.map(({ path }) => [path, []]));
  for (const result of project.search(sources, 1)) {
    const path = result.paths.find((candidate) => byPath.has(candidate));
    if (path !== undefined) append(byPath, path, result);
  }
  return (file) => {
    const results = byPath.get(file.path) ?? project.search([file], Number.POSITIVE_INFINITY);
    byPath.set(file.path, results);
    const diagnostics = results.flatMap((result) => ("diagnostic" in result ? [result.diagnostic] : []));
    for (const found of new Map(diagnostics.map((one) => [JSON.stringify(one), one])).values()) workspace.report(found);
    const unread = results.flatMap((result) => ("unread" in result ? [result.unread] : []));
    workspace.unread.push(...new Map(unread.map((one) => [JSON.stringify(one), one])).values());
    return {
      declarations: results.flatMap((result) => ("declaration" in result ? [result.declaration] : [])),
      instructions: results.flatMap((result) => ("instructions" in result ? [result.instructions] : [])),
    };
  };
}
