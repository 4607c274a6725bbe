import { ToolregError } from "../core/model/index.js";
import { untilChanged } from "../host/files/index.js";
import type { BuildOptions, BuildResult, Compilation, SourceLines } from "../pipeline/index.js";
import { build } from "./build.js";

export interface WatchOptions extends Omit<BuildOptions, "check" | "release"> {
  signal?: AbortSignal;
}

/** One build of a watch. `error` is why it could not run, such as a catalog that has been deleted. */
export type WatchRound = ({ result: BuildResult } & SourceLines) | { error: unknown };

export async function* watch(input: string | undefined, options: WatchOptions): AsyncGenerator<WatchRound> {
  if (input === "-" || input?.startsWith("git:")) {
    throw new ToolregError(`${input} never changes, so it cannot be watched.`, "Name a file or a folder.");
  }
  let { amend, signal } = options;
  let watched: string[] | undefined;
  const onCompiled = ({ ok, inputs }: Compilation) => {
    // A file with an error may hide what it imports, so what was watched stays watched.
    watched = [...new Set([...(ok ? [] : (watched ?? [])), ...inputs.files, ...inputs.folders])];
  };
  const hooks = { onCompiled, memory: {} };
  while (!signal?.aborted) {
    const startedAt = Date.now();
    let round: WatchRound;
    try {
      const { sourceLine, ...result } = await build(input, { ...options, amend }, hooks);
      // Once the watch has added a version, later builds redo that one.
      amend ||= result.ok && !options.dryRun && result.output?.written.some((path) => path.startsWith("versions/"));
      round = { result, sourceLine };
    } catch (error) {
      if (watched === undefined) throw error;
      round = { error };
    }
    const changed = untilChanged(watched ?? [], startedAt, signal);
    yield round;
    await changed();
  }
}
