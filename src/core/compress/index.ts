import { type Level, type Manifest, memoize, type SchemaObject, type Tool } from "../model/index.js";
import { withoutMarks } from "./marks.js";
import { finalDrafts } from "./pipeline.js";
import type { Shared } from "./sharing/index.js";

export { droppedSentences } from "./dropped.js";
export { type CompressionExplanation, explainCompression } from "./explain.js";
export { draftOf, levelFor, losslessDraft } from "./levels.js";
export { passagesOf } from "./prose/index.js";
export { summaryOf } from "./summary.js";

export interface CompressedTool {
  tool: Tool;
  description: string;
  /** Shared between calls: copy it before changing it. */
  input_schema: SchemaObject;
}

export interface Compression {
  tools: CompressedTool[];
  /** The descriptions that were moved out of the tools; empty when none were. */
  instructions: string;
}

const toCompression = memoize(({ drafts, instructions }: Shared): Compression => {
  const tools = drafts.map(({ tool, description, input_schema }) => ({
    tool,
    description,
    input_schema: withoutMarks(input_schema),
  }));
  return { tools, instructions };
});

/** `tools` is any subset of the manifest's. The instructions speak only of them. */
export function compressTools(manifest: Manifest, tools: readonly Tool[], level: Level, share = true): Compression {
  if (share) return toCompression(finalDrafts(manifest, tools, level));
  // A tool by itself has nothing to share.
  return { tools: tools.flatMap((tool) => compressTools(manifest, [tool], level).tools), instructions: "" };
}
