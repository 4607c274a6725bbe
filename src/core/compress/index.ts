import {
  type Level,
  type Manifest,
  mapSlices,
  memoize,
  type SchemaObject,
  type Slice,
  type Tool,
} from "../model/index.js";
import type { Draft } from "./levels.js";
import { withoutMarks } from "./marks.js";
import { type FinalDrafts, finalDrafts } from "./pipeline.js";

export { droppedSentences } from "./dropped.js";
export { type CompressionExplanation, explainCompression } from "./explain.js";
export { draftOf, levelFor, losslessDraft } from "./levels.js";
export { passagesOf } from "./prose/index.js";
export { toolSlices } from "./slices.js";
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

/** The same in slices, of which none is made before it is asked for. */
export interface SlicedCompression {
  slices: Slice<CompressedTool[]>[];
  instructions: string;
}

const withoutAnyMarks = memoize(({ slices, instructions }: FinalDrafts): SlicedCompression => {
  const unmarked = ({ tool, description, input_schema }: Draft) => ({
    tool,
    description,
    input_schema: withoutMarks(input_schema),
  });
  return { slices: mapSlices(slices, "unmarked", (drafts) => drafts.map(unmarked)), instructions };
});

export function compressInSlices(manifest: Manifest, tools: readonly Tool[], level: Level): SlicedCompression {
  return withoutAnyMarks(finalDrafts(manifest, tools, level));
}

/** `tools` is any subset of the manifest's. The instructions speak only of them. */
export function compressTools(manifest: Manifest, tools: readonly Tool[], level: Level, share = true): Compression {
  // A tool by itself has nothing to share.
  if (!share) return { tools: tools.flatMap((tool) => compressTools(manifest, [tool], level).tools), instructions: "" };
  const { slices, instructions } = compressInSlices(manifest, tools, level);
  return { tools: slices.flatMap(({ value }) => value), instructions };
}
