import type { Declaration } from "../../core/model/index.js";
import type { SourceFile } from "../workspace/index.js";
import type { SourceResult } from "./kind.js";

/** A file's tools, with the instructions of the servers in it as its preamble. */
export function withInstructions(
  { declarations, instructions }: { declarations: Declaration[]; instructions: Iterable<string> },
  file: SourceFile,
): SourceResult {
  const preamble = [...new Set(instructions)].join("\n\n");
  if (preamble === "") return declarations;
  return {
    header: { preamble },
    declarations,
    listsTools: declarations.length > 0,
    locate: () => ({ file: file.name }),
  };
}
