// One call for each command. Each checks its arguments, and loads its part of the compiler on first use.

import type {
  AcceptOptions,
  AcceptResult,
  AccuracyOptions,
  AccuracyResult,
  CatalogOptions,
  CompileOptions,
  DiffOptions,
  DiffResult,
  EnrichOptions,
  EnrichResult,
  EvaluateOptions,
  Evaluation,
  GenerateOptions,
  GenerateResult,
  ImportOptions,
  ImportResult,
  InitOptions,
  LoadResult,
  LoginOptions,
  PromptOptions,
  PromptResult,
  ReportOptions,
  ReportResult,
  SelectResult,
  SelectToolsOptions,
  ServeOptions,
  ServeResult,
  ShowResult,
  SyncOptions,
  SyncResult,
  TokensOptions,
  TokensResult,
  ToolsOptions,
  ValidateOptions,
  ValidateResult,
  WatchOptions,
  WatchRound,
} from "./commands/index.js";
import type { McpServer } from "./host/mcp/index.js";
import type { BuildOptions, BuildResult, CommonOptions, SourceLines } from "./pipeline/index.js";

/** The input may be left out: `build({ dryRun: true })`. */
export type Arguments<Options, Input = string> = [input?: Input, options?: Options] | [options: Options];

const parser = async () => (await import("./commands/options.js")).parseArguments;

function serverIn(value: unknown): McpServer | undefined {
  return typeof value === "object" && value && ("command" in value || "url" in value)
    ? (value as McpServer)
    : undefined;
}

/** Leaves a result as plain data. */
function withoutLines<T extends Partial<SourceLines>>({ sourceLine, ...result }: T): Omit<T, "sourceLine"> {
  return result;
}

/** Writes a starter catalog to a YAML file or into a folder, and returns its absolute path. */
export async function init(...args: Arguments<InitOptions>): Promise<string> {
  const [options, target] = (await parser())("init", args, 1);
  return (await import("./commands/init.js")).init(target, options);
}

/** Compiles an INPUT and brings the output folder up to date. With an error, the folder stays as it was. */
export async function build(...args: Arguments<BuildOptions>): Promise<BuildResult> {
  const [options, input] = (await parser())("build", args, 1);
  return withoutLines(await (await import("./commands/build.js")).build(input, options));
}

/** Builds now, and again whenever an input changes, until `signal` aborts. All of it adds at most one version. */
export async function* watch(...args: Arguments<WatchOptions>): AsyncGenerator<WatchRound> {
  const [options, input] = (await parser())("watch", args, 1);
  for await (const round of (await import("./commands/watch.js")).watch(input, options)) {
    // The next build goes on with this one's objects, so the caller gets its own.
    yield "result" in round ? { ...round, result: structuredClone(round.result) } : round;
  }
}

/** Checks an INPUT and writes nothing. */
export async function validate(...args: Arguments<ValidateOptions>): Promise<ValidateResult> {
  const [options, input] = (await parser())("validate", args, 1);
  return withoutLines(await (await import("./commands/validate.js")).validate(input, options));
}

/** Compares two INPUTs or archived versions. `next` may be a running server, and defaults to the catalog, and `old` to the last build. */
export async function diff(
  ...args: Arguments<DiffOptions> | [old?: string, next?: string | McpServer, options?: DiffOptions]
): Promise<DiffResult> {
  const server = serverIn(args[1]);
  const [options, old, next] = (await parser())("diff", server ? args.toSpliced(1, 1, undefined) : args, 2);
  const { locate, catalogPath, ...result } = await (await import("./commands/diff.js")).diff(
    old,
    server ?? next,
    options,
  );
  return withoutLines(result);
}

/** Writes a waiver into the catalog for each change since `old` that fails the gate. */
export async function accept(
  ...args: [old: string, options?: AcceptOptions] | [old: string, catalog?: string, options?: AcceptOptions]
): Promise<AcceptResult> {
  const [options, old, catalog] = (await parser())("accept", args, 2);
  return withoutLines(await (await import("./commands/accept.js")).accept(old, catalog, options));
}

/** What the tools of an INPUT cost, by tool, group, level and target, and what would save most. */
export async function tokens(...args: Arguments<TokensOptions>): Promise<TokensResult> {
  const [options, input] = (await parser())("tokens", args, 1);
  return (await import("./commands/tokens.js")).tokens(input, options);
}

/** A system prompt for the tools of an INPUT; by default for the built manifest. */
export async function prompt(...args: Arguments<PromptOptions>): Promise<PromptResult> {
  const [options, from] = (await parser())("prompt", args, 1);
  const { sourceLine, ...result } = await (await import("./commands/prompt.js")).prompt(from, options);
  return result;
}

/** What the help tool answers about a tool, a group or a few words. Without a topic, the index. */
export async function show(...args: Arguments<ToolsOptions>): Promise<ShowResult> {
  const [options, topic] = (await parser())("show", args, 1);
  return withoutLines(await (await import("./commands/show.js")).show(topic, options));
}

/** Picks the few tools that are worth sending for a goal. */
export async function select(...args: [goal: string, options?: SelectToolsOptions]): Promise<SelectResult> {
  const [options, goal = ""] = (await parser())("select", args, 1);
  return withoutLines(await (await import("./commands/select.js")).select(goal, options));
}

/** Has a model write goals for each new or changed tool, into a file that the catalog lists. */
export async function enrich(...args: [options: EnrichOptions]): Promise<EnrichResult> {
  const [options] = (await parser())("enrich", args, 0);
  return withoutLines(await (await import("./commands/enrich/index.js")).enrich(options));
}

/** Scores selection strategies on a file of labelled goals. */
export async function evaluate(...args: [goals: string, options?: EvaluateOptions]): Promise<Evaluation> {
  const [options, goals = ""] = (await parser())("evaluate", args, 1);
  return (await import("./commands/evaluate.js")).evaluate(goals, options);
}

/** Asks a real model to serve each case at each level, and marks its calls. The default cases are the sample calls. */
export async function evaluateModel(
  ...args: [cases: string | undefined, options: AccuracyOptions] | [options: AccuracyOptions]
): Promise<AccuracyResult> {
  const [options, cases] = (await parser())("evaluateModel", args, 1);
  return (await import("./commands/accuracy/index.js")).evaluateModel(cases, options);
}

/** Writes a catalog that builds to the same tools as an INPUT or a running MCP server. */
export async function importCatalog(...args: Arguments<ImportOptions, string | McpServer>): Promise<ImportResult> {
  const server = serverIn(args[0]);
  const [options, input] = (await parser())("importCatalog", server ? args.toSpliced(0, 1, undefined) : args, 1);
  return (await import("./commands/import.js")).importCatalog(server ?? input, options);
}

/** Types for the tools' handlers, or a reference for people. With `out`, also writes them. */
export async function generate(
  ...args: [language: "typescript" | "python" | "markdown", options?: GenerateOptions]
): Promise<GenerateResult> {
  const [options, language = ""] = (await parser())("generate", args, 1);
  return withoutLines(await (await import("./commands/generate.js")).generate(language, options));
}

/** Saves the tools of the catalog's `servers` as their snapshots, and compares them with the ones before. */
export async function sync(...args: [options?: SyncOptions]): Promise<SyncResult> {
  const [options] = (await parser())("sync", args, 0);
  const { locate, ...result } = await (await import("./commands/sync.js")).sync(options);
  return withoutLines(result);
}

/** Logs in to a remote server of the catalog with OAuth, and returns the file that holds the tokens. */
export async function login(...args: [server: string, options?: LoginOptions]): Promise<string> {
  const [options, server = ""] = (await parser())("login", args, 1);
  return (await import("./commands/login.js")).login(server, options);
}

/** Deletes a server's tokens, and returns whether there were any. */
export async function logout(...args: [server: string, options?: CatalogOptions]): Promise<boolean> {
  const [options, server = ""] = (await parser())("logout", args, 1);
  return (await import("./commands/login.js")).logout(server, options);
}

/** The HTML page about an INPUT, and the data behind it; by default about the built manifest. Writes nothing. */
export async function report(...args: Arguments<ReportOptions>): Promise<ReportResult> {
  const [options, from] = (await parser())("report", args, 1);
  return (await import("./commands/report.js")).report(from, options);
}

/** Serves the tools over MCP and HTTP, and follows new builds. Resolves once the server listens. */
export async function serve(...args: [options?: ServeOptions]): Promise<ServeResult> {
  const [options] = (await parser())("serve", args, 0);
  return withoutLines(await (await import("./commands/serve.js")).serve(options));
}

/** Reads any INPUT and writes nothing; by default the built manifest. */
export async function load(...args: Arguments<CommonOptions>): Promise<LoadResult> {
  const [options, from] = (await parser())("load", args, 1);
  return (await import("./commands/load.js")).load(from, options);
}

/** Compiles a catalog, a tool list or an OpenAPI document that is in memory. Its `sources` are relative to `cwd`. */
export async function compile(value: object, ...args: [options?: CompileOptions]): Promise<LoadResult> {
  const [options] = (await parser())("compile", args, 0);
  return (await import("./commands/load.js")).compile(value, options);
}
