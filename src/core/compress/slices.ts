import { jsonDigest, type Manifest, memoize, Slice, type Tool, withSchemaDigests } from "../model/index.js";
import { commonStems, standingOf } from "./facts/index.js";

/** All that a tool's outputs take from the catalog as a whole. So adding a tool makes every slice anew. */
const surroundingsOf = memoize(({ tools, version, digest, unread, ...header }: Manifest) =>
  jsonDigest([header, tools.map(({ tool_id }) => tool_id), commonStems(tools)]),
);

interface Sliced {
  tools: readonly Tool[];
  slices: Slice<readonly Tool[]>[];
}

/** Every level, target and prompt asks for the same ones, though not always with the same array. */
const knownOf = memoize((_: Manifest): { byArray: WeakMap<object, Sliced>; latest?: Sliced } => ({
  byArray: new WeakMap(),
}));

/**
 * `tools`, which are some of the manifest's, in slices. A slice's key covers its tools, what the other tools mean for them,
 * and which others are offered. What is made of a slice may read nothing else of the manifest, not even its version.
 */
export function toolSlices(manifest: Manifest, tools: readonly Tool[]): Slice<readonly Tool[]>[] {
  const known = knownOf(manifest);
  const isSame = (one?: Sliced) =>
    one?.tools.length === tools.length && one.tools.every((tool, at) => tool === tools[at]);
  const sliced = [known.byArray.get(tools), known.latest].find(isSame) ?? slice(manifest, [...tools]);
  known.byArray.set(tools, sliced);
  // A help page asks about one tool between two requests for the same many.
  if (tools.length > 1) known.latest = sliced;
  return sliced.slices;
}

function slice(manifest: Manifest, tools: readonly Tool[]): Sliced {
  const offered = tools.map(({ tool_id }) => tool_id);
  const slices = Slice.of(tools, (some) => [
    surroundingsOf(manifest),
    offered,
    some.map((tool) => [withSchemaDigests(tool), standingOf(manifest, tool)]),
  ]);
  return { tools, slices };
}
