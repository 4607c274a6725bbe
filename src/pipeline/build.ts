import { resolve } from "node:path";
import type { Diagnostic, Manifest } from "../core/model/index.js";
import { compareDiagnostics, hasErrors, profileOf, ToolregError } from "../core/model/index.js";
import type { BuildMemory } from "../host/cache/index.js";
import { disk } from "../host/files/index.js";
import { applyUpdate, withOutputFolder } from "../host/store/index.js";
import { loadCounters } from "../host/tokenizer/index.js";
import { openCache, prefetchNewTools } from "./cache.js";
import { emit } from "./emit.js";
import { History } from "./history.js";
import { type Compilation, link } from "./link.js";
import { number, type VersionChange } from "./number.js";
import type { BuildOptions } from "./options.js";
import { outputTooLarge } from "./output-size.js";
import { plan } from "./plan.js";
import { Project } from "./project.js";
import { read } from "./read.js";
import type { Reporters, TokenSummary } from "./render.js";

export interface BuildResult {
  ok: boolean;
  diagnostics: Diagnostic[];
  /** The rest is there once the version is known. */
  manifest?: Manifest;
  version?: VersionChange;
  tokens?: TokenSummary;
  /** `folder` is absolute and the rest are relative to it. After a dry run or a check, what would have changed. */
  output?: { folder: string; written: string[]; removed: string[] };
}

/** What the caller lends to a build. */
export interface BuildHooks extends Reporters {
  /** Called before the output folder is looked at, also when the input has errors. */
  onCompiled?(compilation: Compilation): void;
  /** For a caller that builds again and again. */
  memory?: BuildMemory;
}

/** A whole build. Each phase is in the file of its name. With an error, the output folder stays as it was. */
export async function runBuild(
  input: string | undefined,
  options: BuildOptions,
  hooks: BuildHooks,
): Promise<BuildResult> {
  const project = new Project(options);
  // Open: a path, a git revision or standard input becomes a file in a workspace.
  const opened = await project.open(input);
  const cache = openCache(options, project.cwd, opened.workspace.root, hooks.memory);
  opened.workspace.cache = cache;
  try {
    // Read: its text, and that of its sources, becomes declarations.
    const contents = await read(opened, project.context);
    // Link: the declarations become one checked manifest.
    const onLinked = (manifest: Manifest) => prefetchNewTools(cache, manifest);
    const compilation = await link(opened, contents, { ...project.context, onLinked });
    hooks.onCompiled?.(compilation);
    const { manifest, settings } = compilation;
    if (!manifest) return verdict(compilation);
    profileOf(manifest, options.profile);
    const excess = outputTooLarge(manifest, options, compilation);
    if (excess.length > 0) return verdict(compilation, excess);

    const out = options.out === undefined ? settings.out : resolve(project.cwd, options.out);
    return await inOutputFolder(out, options, async (staging) => {
      const history = new History(out, project.cwd, settings.versioning, cache);
      const build = { project, options, compilation, history, cache, counters: await loadCounters() };
      // Number: what has changed since the last build decides the version.
      const { numbered, diagnostics } = await number(manifest, build);
      if (!numbered) return verdict(compilation, diagnostics, history.diagnostics);
      // Emit: the manifest becomes every output file.
      const { files, tokens, remember, ...emitted } = await emit(numbered, build, hooks);
      // Plan: those files are compared with the folder.
      const { update, output, ...planned } = plan(files, numbered, build);
      const outcome = verdict(compilation, diagnostics, emitted.diagnostics, planned.diagnostics, history.diagnostics);
      // Write: only now does the folder change.
      if (outcome.ok && staging !== undefined) {
        options.onProgress?.("Writing");
        applyUpdate(out, staging, update);
        remember();
        history.vouchFor(output.written);
        cache.save();
      }
      return { ...outcome, manifest: numbered.manifest, version: numbered.change, tokens, output };
    });
  } finally {
    cache.stop();
  }
}

/** A build has the folder to itself. A dry run and a check take the same path with nowhere to stage files. */
function inOutputFolder<T>(out: string, options: BuildOptions, work: (staging?: string) => Promise<T>): Promise<T> {
  if (disk.stat(out)?.isDirectory === false) {
    throw new ToolregError(`The output folder ${options.out ?? out} is a file.`, "Name a folder with --out.");
  }
  if (options.check || options.dryRun) return work();
  return withOutputFolder(out, work, () => options.onProgress?.("Waiting for another build"));
}

function verdict(compilation: Compilation, ...later: Diagnostic[][]): BuildResult {
  const diagnostics = [...compilation.diagnostics, ...compilation.applyRules(later.flat())].sort(compareDiagnostics);
  return { ok: !hasErrors(diagnostics), diagnostics };
}
