import { join } from "node:path";
import { toolSlices } from "../core/compress/index.js";
import { type Manifest, withCache } from "../core/model/index.js";
import { MANIFEST_FILE, PatchedFile, stampOf } from "../host/store/index.js";
import type { Build, Numbered } from "./number.js";
import { type Rendered, type Reporters, render, renderingKey } from "./render.js";
import { diffFiles, manifestFiles } from "./version-files.js";

/**
 * Every file of the output folder. With `profile`, only that profile's bundles and prompts, and no token report. Once
 * they are written, `remember` lets the next build skip what it would only make again.
 */
export async function emit(numbered: Numbered, build: Build, reporters: Reporters) {
  const { manifest } = numbered;
  const { history, cache } = build;
  const tools = withCache(cache, () => toolSlices(manifest, manifest.tools));
  const stored = new PatchedFile(join(history.out, MANIFEST_FILE), { ...manifest, tools }, cache);
  const rendered = withCache(cache, () => renderUnlessCurrent(manifest, build, reporters));
  const diffs = await diffFiles(numbered, build, reporters.diff);
  return {
    ...rendered,
    files: new Map([...manifestFiles(numbered, history, stored), ...rendered.files, ...diffs]),
    remember() {
      for (const file of [stored, ...rendered.files.values()]) if (file instanceof PatchedFile) file.remember();
      rendered.remember?.();
    },
  };
}

/** What the cache has of a rendering: all but its files, and their stamps as they were written. */
interface Remembered extends Omit<Rendered, "files"> {
  stamps: [path: string, stamp: string | undefined][];
}

function renderUnlessCurrent(manifest: Manifest, build: Build, reporters: Reporters): Rendered & { remember?(): void } {
  const { history, cache } = build;
  const key = renderingKey(manifest, build);
  if (key === undefined) return render(manifest, build, reporters);
  const last = cache.get(key) as Remembered | undefined;
  if (last?.stamps.every(([path, stamp]) => stampOf(history.out, path) === stamp)) {
    const files = new Map(last.stamps.map(([path]) => [path, "current" as const]));
    return { files, tokens: last.tokens, diagnostics: last.diagnostics };
  }
  const { files, ...summary } = render(manifest, build, reporters);
  const stamps = () => [...files.keys()].map((path) => [path, stampOf(history.out, path)]);
  return { files, ...summary, remember: () => cache.set(key, { ...summary, stamps: stamps() }) };
}
