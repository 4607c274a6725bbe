// The pages that quote public types. Their text is the doc comments in src/.
import { declaration } from "./declarations.mjs";
import { block, page } from "./markdown.mjs";

/** `names` are separated by white space. */
const quoteFrom = (module) => (names) =>
  block(
    "ts",
    names
      .split(/\s+/)
      .map((name) => declaration(module, name))
      .join("\n\n"),
  );
const library = quoteFrom("index");
const runtime = quoteFrom("core/index");

export const libraryPage = () =>
  page(
    "The library",
    'Each command is a function that you import from `"toolreg"`. [The guide](../build.md#from-code) has an example, and [JSON output](json.md) has the larger results.',
    "## Common options",
    library("Arguments CommonOptions LiveOptions ToolChoice ToolsOptions BundleChoice ModelOptions"),
    "## Checking and building",
    library(`init InitOptions validate ValidateOptions ValidateResult build BuildOptions BuildResult VersionChange
      watch WatchOptions load compile CompileOptions`),
    "## Comparing",
    library("diff DiffOptions DiffResult accept AcceptOptions diffManifests DiffManifestsOptions diffMarkdown"),
    "## Reporting",
    library("tokens TokensOptions prompt PromptOptions show report ReportOptions generate GenerateOptions"),
    "## Selection and accuracy",
    library(`select SelectToolsOptions SelectorInputOptions enrich EnrichOptions EnrichResult evaluate EvaluateOptions
      evaluateModel AccuracyOptions`),
    "## Importing and serving",
    library(`importCatalog ImportOptions ImportResult McpServer sync SyncOptions login LoginOptions logout
      CatalogOptions serve ServeOptions HttpOptions`),
    "## Plug-ins",
    library("Rule RuleContext TargetDefinition SourceKind SourceContext"),
  );

export const runtimePage = () =>
  page(
    "The runtime",
    'What you import from `"toolreg/runtime"`. [The guide](../runtime.md) shows it in use.',
    "## Registry",
    runtime("Registry RegistryOptions Filter BundleOptions PromptOptions FetchManifestOptions Additions AnyBundle"),
    "## Toolsets",
    runtime(
      "ToolsetSettings ToolsetHooks ToolHandler HandlerContext Toolset DispatchOptions DispatchResult DispatchError",
    ),
    "## Calls",
    runtime("ModelCall CallOptions UnknownArguments BigIntegers ResolvedCall CallError Repair"),
    "## Help pages",
    runtime("HelpReply IndexPage ToolPage ListPage TopicPage Match"),
    "## Listings",
    quoteFrom("core/runtime/listing")("Listing Heading FullListing ChangeListing LeftOut"),
    runtime("DiffSummary"),
    "## Selection",
    runtime(`SelectOptions Selection SelectedTool GoalAnalysis SuggestOptions TraceEntry RefineOptions CapabilityQuery
      SelectorOptions HistoryEvent Embedder`),
    'From `"toolreg/semantic"`:',
    quoteFrom("adapters/semantic/index")("localEmbedder LocalEmbedderOptions"),
  );

export const jsonPage = () =>
  page(
    "JSON output",
    'What `--format json` prints, as TypeScript types. When an input has errors, a command prints `{ "ok": false, "diagnostics": […] }` instead. The manifest has [a JSON Schema](../../schemas/manifest.schema.json).',
    "## Diagnostics",
    library("Diagnostic Place"),
    "## diff",
    library("DiffReport Change WordRun TokenChange CacheChange Coverage"),
    "## tokens",
    library(`TokenReport Estimate Price LevelTokens BundleTokens ArtifactTokens Weights ToolTokens GroupTokens TokenFix
      ToolCost ParameterCost ToolEdit`),
    "## eval",
    library("StrategyScore Miss AccuracyResult LevelScore CaseReport"),
    "## report",
    library("Report ReportTool ToolForm Archive Usage ToolUsage Accuracy AccuracyRow WrongCall"),
    "## The binding of an OpenAPI operation",
    quoteFrom("sources/openapi/binding")("OperationBinding"),
    quoteFrom("sources/openapi/inputs")("Placement"),
    quoteFrom("sources/openapi/endpoint")("Security Credential"),
  );
