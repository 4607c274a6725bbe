import { resolve } from "node:path";
import { type Place, ToolregError } from "../core/model/index.js";
import { untilChanged } from "../host/files/index.js";
import { archivedVersions } from "../host/store/index.js";
import { type BuildOptions, type BuildResult, buildCompiled, compile } from "../pipeline/index.js";

export interface WatchOptions extends Omit<BuildOptions, "check"> {
  signal?: AbortSignal;
}

/** One build of a watch. `error` is why it could not run, such as a catalog that has been deleted. */
export type WatchRound = { result: BuildResult; sourceLine(place: Place): string | undefined } | { error: unknown };

/** Builds now, and again whenever an input changes, until `signal` aborts. All of it adds at most one version. */
export async function* watch(input?: string, options: WatchOptions = {}): AsyncGenerator<WatchRound> {
  const { cwd, onProgress, signal } = options;
  if (input === "-" || input?.startsWith("git:")) {
    throw new ToolregError(`${input} never changes, so it cannot be watched.`, "Name a file or a folder.");
  }
  let watched: string[] | undefined;
  let versionsAtStart: string[] | undefined;
  while (!signal?.aborted) {
    const startedAt = Date.now();
    let round: WatchRound;
    try {
      const compilation = await compile(input, { cwd, onProgress });
      const { files, folders } = compilation.inputs;
      // A file with an error may hide what it imports, so what was watched stays watched.
      watched = [...new Set([...(compilation.ok ? [] : (watched ?? [])), ...files, ...folders])];
      const versions = archivedVersions(options.out ? resolve(cwd ?? "", options.out) : compilation.settings.out);
      versionsAtStart ??= versions;
      const amend = options.amend || versions.some((version) => !versionsAtStart?.includes(version));
      round = { result: await buildCompiled(compilation, { ...options, amend }), sourceLine: compilation.sourceLine };
    } catch (error) {
      if (watched === undefined) throw error;
      round = { error };
    }
    const changed = untilChanged(watched, startedAt, signal);
    yield round;
    await changed();
  }
}
