import type { SourceFile, Workspace } from "../workspace/index.js";
import { type FileReading, readProject } from "./project/index.js";

/** Reads the tools that Python files declare, without running them. `sources` are read together. */
export function createPythonReader(
  workspace: Workspace,
  sources: readonly SourceFile[] = [],
): (file: SourceFile) => Pick<FileReading, "declarations" | "instructions"> {
  const readings = readProject(workspace, sources);
  return (file) => {
    const reading = readings.get(file) ?? readProject(workspace, [file]).get(file);
    if (!reading) return { declarations: [], instructions: [] };
    for (const found of reading.diagnostics) workspace.report(found);
    for (const code of reading.unread) workspace.unread.push(code);
    return reading;
  };
}
