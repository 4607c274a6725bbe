import type { SourceFile, Workspace } from "./workspace/index.js";

export interface OpenedInput {
  workspace: Workspace;
  /** Absolute. */
  path: string;
  /** Nothing when it cannot be read, which the workspace has been told. */
  file: SourceFile | undefined;
}
