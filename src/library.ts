// One call for each command. A caller may have no type checker, and a misspelt `failOn` or `dryRun` must not be passed
// over, so each checks its arguments. Each also loads its part of the compiler on first use.

import type {
  DiffOptions,
  DiffResult,
  EvaluateOptions,
  Evaluation,
  ImportOptions,
  ImportResult,
  InitOptions,
  McpServer,
  PromptOptions,
  PromptResult,
  ReportOptions,
  ReportResult,
  TokensOptions,
  TokensResult,
  ValidateOptions,
  ValidateResult,
  WatchOptions,
  WatchRound,
} from "./commands/index.js";
import { FAIL_ON } from "./core/diff/index.js";
import type { SchemaObject } from "./core/model/index.js";
import { LEVELS, PROMPT_MODES, TARGETS, ToolregError } from "./core/model/index.js";
import { ANY, COUNT, checkedOptions, FILTER, FLAG, TEXT } from "./core/runtime/index.js";
import type { BuildOptions, BuildResult, LoadResult } from "./pipeline/index.js";

const oneOf = (choices: readonly string[]): SchemaObject => ({ enum: [...choices] });
const NUMBER: SchemaObject = { type: "number", minimum: 0 };
const COMMON = { cwd: TEXT, onProgress: ANY };
const NARROWED = {
  profile: TEXT,
  filter: { type: "object", properties: FILTER, additionalProperties: false },
} as const;
const BUNDLES = {
  targets: { type: "array", items: oneOf(TARGETS) },
  levels: { type: "array", items: oneOf(LEVELS) },
} as const;
const BUILD = {
  ...COMMON,
  ...BUNDLES,
  out: TEXT,
  profile: TEXT,
  baseline: TEXT,
  amend: FLAG,
  force: FLAG,
  dryRun: FLAG,
};

function checked<T extends object>(
  call: string,
  inputs: unknown[],
  options: T,
  known: Record<keyof T, SchemaObject>,
): T {
  if (inputs.every((input) => input === undefined || typeof input === "string"))
    return checkedOptions(call, options, known);
  const example = `${call}(${"undefined, ".repeat(inputs.length)}{ … })`;
  throw new ToolregError(
    `${call} takes the name of an input before its options.`,
    `For the default, write ${example}.`,
  );
}

/** Writes a starter catalog to a YAML file or into a folder, and returns its absolute path. */
export async function init(target?: string, options: InitOptions = {}): Promise<string> {
  const given = checked("init", [target], options, { cwd: TEXT, force: FLAG });
  return (await import("./commands/init.js")).init(target, given);
}

/** Compiles an INPUT and brings the output folder up to date. With an error, the folder stays as it was. */
export async function build(input?: string, options: BuildOptions = {}): Promise<BuildResult> {
  const given = checked("build", [input], options, { ...BUILD, check: FLAG });
  return (await import("./pipeline/build.js")).build(input, given);
}

/** Builds now, and again whenever an input changes, until `signal` aborts. All of it adds at most one version. */
export async function* watch(input?: string, options: WatchOptions = {}): AsyncGenerator<WatchRound> {
  const given = checked("watch", [input], options, { ...BUILD, signal: ANY });
  yield* (await import("./commands/watch.js")).watch(input, given);
}

/** Checks an INPUT and writes nothing. */
export async function validate(input?: string, options: ValidateOptions = {}): Promise<ValidateResult> {
  const given = checked("validate", [input], options, { ...COMMON, maxWarnings: NUMBER });
  return (await import("./commands/validate.js")).validate(input, given);
}

/** Compares two INPUTs or archived versions; by default the last build with the catalog. */
export async function diff(old?: string, next?: string, options: DiffOptions = {}): Promise<DiffResult> {
  const given = checked("diff", [old, next], options, { ...COMMON, exact: FLAG, failOn: oneOf(FAIL_ON) });
  return (await import("./commands/diff.js")).diff(old, next, given);
}

/** What the tools of an INPUT cost, by tool, group, level and target. */
export async function tokens(input?: string, options: TokensOptions = {}): Promise<TokensResult> {
  const own = { model: TEXT, price: NUMBER, requests: COUNT, allDropped: FLAG };
  const given = checked("tokens", [input], options, { ...COMMON, ...BUNDLES, ...NARROWED, ...own });
  return (await import("./commands/tokens.js")).tokens(input, given);
}

/** A system prompt for the tools of an INPUT; by default for the built manifest. */
export async function prompt(from?: string, options: PromptOptions = {}): Promise<PromptResult> {
  const own = { mode: oneOf(PROMPT_MODES), maxTokens: COUNT, invocationGuide: FLAG };
  const given = checked("prompt", [from], options, { cwd: TEXT, ...NARROWED, ...own });
  return (await import("./commands/prompt.js")).prompt(from, given);
}

/** Writes a catalog that builds to the same tools as an INPUT or a running MCP server. */
export async function importCatalog(from?: string | McpServer, options: ImportOptions = {}): Promise<ImportResult> {
  const own = { out: { anyOf: [TEXT, { const: false }] }, force: FLAG, raw: FLAG, timeoutSeconds: NUMBER, signal: ANY };
  const given = checked("importCatalog", [], options, { cwd: TEXT, ...own });
  return (await import("./commands/import.js")).importCatalog(from, given);
}

/** Scores selection strategies on a file of labelled goals. */
export async function evaluate(goals: string, options: EvaluateOptions = {}): Promise<Evaluation> {
  const own = { from: TEXT, history: TEXT, semantic: ANY, minRecall: { ...NUMBER, maximum: 1 } };
  const given = checked("evaluate", [goals], options, { ...COMMON, ...NARROWED, ...own });
  return (await import("./commands/evaluate.js")).evaluate(goals, given);
}

/** The HTML page about an INPUT, and the data behind it; by default about the built manifest. Writes nothing. */
export async function report(from?: string, options: ReportOptions = {}): Promise<ReportResult> {
  const given = checked("report", [from], options, { ...COMMON, history: TEXT });
  return (await import("./commands/report.js")).report(from, given);
}

/** Reads any INPUT and writes nothing; by default the built manifest. Its `manifest` is ready for `Registry.from`. */
export async function load(from?: string, options: { cwd?: string } = {}): Promise<LoadResult> {
  const given = checked("load", [from], options, { cwd: TEXT });
  return (await import("./pipeline/load.js")).load(from, given);
}
