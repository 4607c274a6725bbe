import { resolve } from "node:path";
import type { Manifest } from "../core/model/index.js";
import { BuildCache, type BuildMemory, defaultCacheFolder, PrefetchingCache } from "../host/cache/index.js";
import type { BuildOptions } from "./options.js";

/** With fewer new tools than this, starting a thread costs more than it saves. */
const FEWEST_FOR_A_THREAD = 60;

/** `--check` is asked whether the files are right, so it takes nothing on trust. */
export function openCache(
  { cache = true, check }: BuildOptions,
  cwd: string,
  root: string,
  memory?: BuildMemory,
): PrefetchingCache {
  const folder = check || cache === false ? undefined : resolve(cwd, cache === true ? defaultCacheFolder() : cache);
  return new PrefetchingCache(new BuildCache(folder, root, memory));
}

/** Has a second thread compress the tools that no earlier build has seen. */
export function prefetchNewTools(cache: PrefetchingCache, manifest: Manifest): void {
  const fresh = [...manifest.tools.entries()].filter(([, { digest }]) => cache.get(digest) === undefined);
  for (const [, { digest }] of fresh) cache.set(digest, true);
  if (fresh.length >= FEWEST_FOR_A_THREAD)
    cache.prefetch(
      manifest,
      fresh.map(([index]) => index),
    );
}
