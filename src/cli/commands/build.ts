import { isAbsolute, relative } from "node:path";
import { type Command, Option } from "commander";
import { build } from "../../commands/index.js";
import { LEVELS } from "../../core/model/index.js";
import { TARGETS } from "../../core/targets/index.js";
import type { BuildOptions, BuildResult, SourceLines } from "../../pipeline/index.js";
import { buildSummary, tally } from "../../report/index.js";
import { explainFailure } from "../failure.js";
import { type FindingsFormat, findingsFormatOption, printFindings } from "../findings.js";
import { printDiagnostics } from "../inputs.js";
import { commaList, commaListOf, withExamples } from "../options.js";
import { EXIT_FINDINGS, paint, paintMessage, print, progressLine, tell } from "../output.js";
import { type FlagsOf, optionsFrom, withOptions } from "../run.js";

type Flags = FlagsOf<BuildOptions, FindingsFormat> & { watch?: boolean; verbose?: boolean };

export function define(command: Command): void {
  withExamples(
    command,
    "toolreg build",
    "toolreg build tools.json --target anthropic,gemini --level lean --out build/tools",
    "toolreg build --check",
  )
    .description("Compile the catalog into a versioned manifest, bundles, prompts and reports.")
    .argument("[input]", "a file, a folder, - or git:REF[:PATH] (default: the catalog)")
    .option("--out <folder>", "where to write (default: the catalog's build.out, or dist-manifests)")
    .option("--target <targets>", `only these of ${TARGETS.join(", ")}`, commaList)
    .option("--level <levels>", `only these of ${LEVELS.join(", ")}`, commaListOf(LEVELS))
    .option("--profile <name>", "only this profile's bundles and prompts")
    .option("--baseline <input>", "number the version against this, instead of the last build")
    .addOption(new Option("--release [version]", "give the build its number, and archive it").conflicts("watch"))
    .option("--amend", "redo the newest version instead of adding one, unless git has it committed")
    .option("--force", "replace another catalog's manifest, and files that toolreg did not write")
    .option("--dry-run", "say what would be written, and write nothing")
    .addOption(new Option("--check", "write nothing, and fail if the outputs are stale").conflicts("watch"))
    .option("--no-cache", "do not read or keep results of other builds")
    .option("--watch", "build again when an input changes; adds at most one version")
    .addOption(findingsFormatOption())
    .option("--verbose", "show every diagnostic, without folding repeats")
    .action(run);
}

async function run(input: string | undefined, flags: Flags): Promise<void> {
  if (flags.watch) return keepBuilding(input, flags);
  const result = await withOptions(flags, (options) => build(input, options));
  show(result, input, flags);
  if (!result.ok) process.exitCode = EXIT_FINDINGS;
}

async function keepBuilding(input: string | undefined, flags: Flags): Promise<void> {
  const { watch } = await import("../../commands/watch.js");
  const stop = new AbortController();
  // The build under way is finished first. A second signal ends the process at once.
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stop.abort());
  const progress = progressLine();
  for await (const round of watch(input, { ...optionsFrom(flags, progress.report), signal: stop.signal })) {
    progress.clear();
    if ("error" in round) explainFailure(round.error);
    else show({ ...round.result, sourceLine: round.sourceLine }, input, flags);
    tell(paintMessage.dim("Watching for changes. Ctrl-C stops.\n\n"));
  }
  process.exitCode = 0;
}

function show(result: BuildResult & SourceLines, input: string | undefined, flags: Flags): void {
  const { ok, diagnostics, manifest, version, tokens } = result;
  const output = result.output && { ...result.output, folder: nearby(result.output.folder) };
  if (flags.format !== "text") {
    const { from, reason, amended, diff } = version ?? {};
    const facts = manifest && { name: manifest.name, version: manifest.version, digest: manifest.digest };
    const change = version && { previous: from, reason, bump: diff?.bump ?? "none", amended };
    const json = { ok, diagnostics, ...facts, ...change, tools: manifest?.tools.length, tokens, output };
    printFindings(flags.format, json, [input], flags.plugins);
    return;
  }
  printDiagnostics(result, flags.verbose);
  if (diagnostics.length > 0) tell(`${tally(diagnostics)}.${ok ? "\n\n" : flags.check ? "" : " Nothing was written."}`);
  if (!ok || !manifest || !version || !tokens || !output) return;
  const { name, tools } = manifest;
  print(buildSummary({ name, tools: tools.length, version, tokens, output, dryRun: flags.dryRun === true }, paint));
}

/** Relative, unless that would be the longer way to say it. */
function nearby(folder: string): string {
  const path = relative(process.cwd(), folder) || ".";
  return isAbsolute(path) || path.length > folder.length ? folder : path;
}
