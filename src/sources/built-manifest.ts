import type { Manifest } from "../core/model/index.js";
import { manifestProblem } from "../core/model/index.js";
import type { SourceFile } from "./workspace/index.js";

/** The manifest in `file`, if toolreg built it and nobody has changed it. Anything else is read as a catalog. */
export function builtManifestIn({ text }: Pick<SourceFile, "text">): Manifest | undefined {
  if (!/^\s*\{/.test(text) || !text.includes('"format_version"') || !text.includes('"sha256:')) return undefined;
  try {
    const value: unknown = JSON.parse(text);
    return manifestProblem(value) === undefined ? (value as Manifest) : undefined;
  } catch {
    return undefined;
  }
}
