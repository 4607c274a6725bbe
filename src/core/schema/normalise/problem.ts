import type { Code, Path } from "../../model/index.js";

export interface SchemaProblem {
  code: Code;
  message: string;
  /** Into the schema as it was authored. */
  path: Path;
  fix?: string;
}

/** A problem whose place the caller knows. */
export type UnplacedProblem = Omit<SchemaProblem, "path">;
