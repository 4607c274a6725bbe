import type { Code } from "../../model/codes/index.js";
import type { Path } from "../../model/json.js";

export interface SchemaProblem {
  code: Code;
  message: string;
  /** Into the schema as it was authored. */
  path: Path;
  fix?: string;
}

/** A problem whose place the caller knows. */
export type Refusal = Omit<SchemaProblem, "path">;
