import { jsonDigest, type Manifest, memoize, Slice, type Tool, withSchemaDigests } from "../model/index.js";
import { commonStems, standingOf } from "./facts/index.js";

/** All that a tool's outputs take from the catalog as a whole. So adding a tool makes every slice anew. */
const surroundingsOf = memoize(({ tools, version, digest, unread, ...header }: Manifest) =>
  jsonDigest([header, tools.map(({ tool_id }) => tool_id), commonStems(tools)]),
);

/** Every level, target and prompt of a profile asks for the same ones. */
const latestOf = memoize((_: Manifest): { tools?: readonly Tool[]; slices: Slice<readonly Tool[]>[] } => ({
  slices: [],
}));

/**
 * `tools`, which are some of the manifest's, in slices. A slice's key covers its tools, what the other tools mean for them,
 * and which others are offered. What is made of a slice may read nothing else of the manifest, not even its version.
 */
export function toolSlices(manifest: Manifest, tools: readonly Tool[]): Slice<readonly Tool[]>[] {
  const latest = latestOf(manifest);
  if (latest.tools?.length === tools.length && latest.tools.every((tool, at) => tool === tools[at]))
    return latest.slices;
  const offered = tools.map(({ tool_id }) => tool_id);
  latest.tools = [...tools];
  latest.slices = Slice.of(tools, (some) => [
    surroundingsOf(manifest),
    offered,
    some.map((tool) => [withSchemaDigests(tool), standingOf(manifest, tool)]),
  ]);
  return latest.slices;
}
