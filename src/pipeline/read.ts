import { resolve } from "node:path";
import { type Catalog, type Manifest, memoize } from "../core/model/index.js";
import { builtManifestIn, type OpenedInput } from "../sources/index.js";
import { supplyLiveSnapshots } from "./live.js";
import type { Context } from "./options.js";
import { DEFAULT_OUT } from "./settings.js";

/** What an input holds: declarations, or a manifest that toolreg built and that is taken as it is. */
export type Contents = { catalog: Catalog } | { built: Manifest };

/** A second reading would report each finding to the input's workspace again. */
const cacheOf = memoize((_input: OpenedInput): { contents?: Contents } => ({}));

/** Parses an input and follows its `sources`. Findings go to the input's workspace. */
export async function read(input: OpenedInput, context: Context): Promise<Contents> {
  const { cwd, extensions, onProgress } = context;
  const built = input.file && builtManifestIn(input.file);
  if (built) return { built };
  const { readCatalog, readHeader } = await import("../sources/read.js");
  const cache = cacheOf(input);
  if (context.live && !cache.contents)
    await supplyLiveSnapshots(input, await readHeader(input, extensions.sources), context);
  cache.contents ??= { catalog: await readCatalog(input, extensions.sources, resolve(cwd, DEFAULT_OUT), onProgress) };
  return cache.contents;
}
