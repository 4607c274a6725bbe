import { FAIL_ON } from "../core/diff/index.js";
import { isRecord, LEVELS, PROMPT_MODES, type SchemaObject, ToolregError } from "../core/model/index.js";
import { ANY, COUNT, checkedOptions, FILTER, FLAG, TEXT, TOOLSET_MODES } from "../core/runtime/index.js";
import { API_NAMES } from "../host/model/index.js";
import type { BuildOptions, CommonOptions } from "../pipeline/index.js";
import type { AcceptOptions } from "./accept.js";
import type { AccuracyOptions } from "./accuracy/index.js";
import type { CatalogOptions } from "./declared-servers.js";
import type { DiffOptions } from "./diff.js";
import type { EnrichOptions } from "./enrich/index.js";
import type { EvaluateOptions } from "./evaluate.js";
import type { GenerateOptions } from "./generate.js";
import type { ImportOptions } from "./import.js";
import type { InitOptions } from "./init.js";
import type { CompileOptions } from "./load.js";
import type { LoginOptions } from "./login.js";
import type { PromptOptions } from "./prompt.js";
import type { ReportOptions } from "./report.js";
import type { SelectToolsOptions } from "./select.js";
import type { HttpOptions, ServeOptions } from "./serve.js";
import type { SyncOptions } from "./sync.js";
import type { TokensOptions } from "./tokens.js";
import type { ToolsOptions } from "./tools.js";
import type { ValidateOptions } from "./validate.js";
import type { WatchOptions } from "./watch.js";

export interface OptionsOf {
  init: InitOptions;
  build: BuildOptions;
  watch: WatchOptions;
  validate: ValidateOptions;
  diff: DiffOptions;
  accept: AcceptOptions;
  tokens: TokensOptions;
  prompt: PromptOptions;
  show: ToolsOptions;
  select: SelectToolsOptions;
  enrich: EnrichOptions;
  evaluate: EvaluateOptions;
  evaluateModel: AccuracyOptions;
  importCatalog: ImportOptions;
  generate: GenerateOptions;
  report: ReportOptions;
  serve: ServeOptions;
  sync: SyncOptions;
  login: LoginOptions;
  logout: CatalogOptions;
  load: CommonOptions;
  compile: CompileOptions;
}

/** The type checker keeps these in step with the option types: a key that is missing or left over does not compile. */
type Schemas<Options> = Record<keyof Options, SchemaObject>;

const oneOf = (choices: readonly string[]): SchemaObject => ({ enum: [...choices] });
const record = <T>(properties: Schemas<T>): SchemaObject => ({
  type: "object",
  properties,
  additionalProperties: false,
});
const NUMBER: SchemaObject = { type: "number", minimum: 0 };
const LIST: SchemaObject = { type: "array", items: TEXT };
const CATALOG = { cwd: TEXT, plugins: ANY, onProgress: ANY, timeoutSeconds: NUMBER, signal: ANY };
const COMMON = { ...CATALOG, live: FLAG };

const CHOICE = { profile: TEXT, filter: record(FILTER) };
const TOOLS = { ...COMMON, ...CHOICE, onWarning: ANY };
const SELECTOR = { ...TOOLS, from: TEXT, history: TEXT, semantic: ANY };
const GATE = { exact: FLAG, failOn: oneOf(FAIL_ON), failOnUnread: FLAG, inputsOnly: FLAG };
const BUNDLES = {
  targets: LIST,
  levels: { type: "array", items: oneOf(LEVELS) },
} as const;
const MODEL = {
  model: TEXT,
  api: oneOf(API_NAMES),
  baseUrl: TEXT,
  extraBody: { type: "object" },
  timeoutSeconds: NUMBER,
  cache: { anyOf: [TEXT, FLAG] },
  offline: FLAG,
  signal: ANY,
} satisfies Record<string, SchemaObject>;
const BUILD = {
  ...COMMON,
  ...BUNDLES,
  out: TEXT,
  profile: TEXT,
  baseline: TEXT,
  amend: FLAG,
  force: FLAG,
  dryRun: FLAG,
  cache: MODEL.cache,
};
const HTTP = record<HttpOptions>({
  host: TEXT,
  port: { type: "integer", minimum: 0, maximum: 65535 },
  token: TEXT,
  allowedHosts: LIST,
  allowedOrigins: LIST,
  requestsPerMinute: NUMBER,
});

const SCHEMAS: { [Call in keyof OptionsOf]: Schemas<OptionsOf[Call]> } = {
  init: { cwd: TEXT, force: FLAG },
  build: { ...BUILD, check: FLAG, release: { anyOf: [FLAG, TEXT] } },
  watch: BUILD,
  validate: { ...COMMON, maxWarnings: NUMBER },
  diff: { ...COMMON, ...GATE },
  sync: { ...CATALOG, ...GATE, from: TEXT, servers: LIST, check: FLAG },
  login: { ...CATALOG, from: TEXT, onUrl: ANY, browser: FLAG },
  logout: { ...CATALOG, from: TEXT },
  accept: { ...COMMON, exact: FLAG, failOn: oneOf(FAIL_ON), reason: TEXT, only: LIST, prune: FLAG },
  tokens: {
    ...COMMON,
    ...BUNDLES,
    ...CHOICE,
    model: TEXT,
    price: NUMBER,
    requests: COUNT,
    allDropped: FLAG,
    explain: TEXT,
  },
  prompt: { ...TOOLS, mode: oneOf(PROMPT_MODES), maxTokens: COUNT, invocationGuide: FLAG },
  show: { ...TOOLS, from: TEXT },
  select: { ...SELECTOR, maxTools: COUNT, maxTokens: COUNT },
  enrich: {
    ...CATALOG,
    ...CHOICE,
    ...MODEL,
    from: TEXT,
    onWarning: ANY,
    printPrompt: FLAG,
    reply: TEXT,
    cases: TEXT,
    force: FLAG,
    batchSize: COUNT,
    concurrency: COUNT,
  },
  evaluate: { ...SELECTOR, minRecall: { ...NUMBER, maximum: 1 } },
  evaluateModel: {
    ...TOOLS,
    ...MODEL,
    from: TEXT,
    levels: BUNDLES.levels,
    modes: { type: "array", items: oneOf(TOOLSET_MODES), minItems: 1 },
    minAccuracy: { ...NUMBER, maximum: 1 },
    tune: FLAG,
    concurrency: { type: "integer", minimum: 1 },
    price: NUMBER,
    dryRun: FLAG,
    onPlan: ANY,
  },
  importCatalog: {
    ...COMMON,
    out: { anyOf: [TEXT, { const: false }] },
    force: FLAG,
    raw: FLAG,
  },
  generate: { ...COMMON, ...CHOICE, from: TEXT, out: TEXT, check: FLAG, force: FLAG },
  report: { ...COMMON, history: TEXT, eval: TEXT },
  serve: {
    ...COMMON,
    ...CHOICE,
    from: TEXT,
    history: TEXT,
    semantic: ANY,
    http: HTTP,
    onLog: ANY,
    gateway: FLAG,
    expose: oneOf(["list", "search"]),
    level: oneOf(LEVELS),
    record: TEXT,
  },
  load: COMMON,
  compile: { ...COMMON, name: TEXT },
};

/**
 * Splits a library call's arguments into its options and up to `inputCount` inputs before them. The caller may have no
 * type checker, and a misspelt `failOn` or `dryRun` must not be passed over.
 */
export function parseArguments<Call extends keyof OptionsOf>(
  call: Call,
  args: readonly unknown[],
  inputCount: number,
): [OptionsOf[Call], ...(string | undefined)[]] {
  const early = args.slice(0, inputCount).findIndex(isRecord);
  const at = early < 0 ? inputCount : early;
  const [inputs, [options = {}, ...extra]] = [args.slice(0, at), args.slice(at)];
  if (!inputs.every((input) => input === undefined || typeof input === "string") || extra.some(isRecord)) {
    throw new ToolregError(`${call} takes ${inputCount > 0 ? "text, and then " : ""}one object of options.`);
  }
  return [checkedOptions(call, options as OptionsOf[Call], SCHEMAS[call]), ...inputs];
}
