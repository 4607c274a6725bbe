export { approximateTokens } from "./approximate-tokens.js";
export { type CacheInput, cached, cachedByAnswers, keyOf, type ResultCache, unlessPassed, withCache } from "./cache.js";
export {
  type Catalog,
  type CatalogHeader,
  type GatePolicy,
  MODEL_GOALS_KEY,
  type RuleSetting,
  type Source,
  type Versioning,
} from "./catalog.js";
export { CODES, type Code, type CodeInfo, type Severity } from "./codes/index.js";
export type { Declaration, DeclaredFields, Gap } from "./declaration.js";
export {
  compareDiagnostics,
  type Diagnostic,
  type DiagnosticDetails,
  diagnostic,
  hasErrors,
  type Place,
  ToolregError,
} from "./diagnostic.js";
export {
  jsonDigest,
  manifestProblem,
  sealManifest,
  sealTool,
  sha256Hex,
  toolDigest,
  withSchemaDigests,
} from "./digest.js";
export { markNumber, protectNumbers, restoreNumbers } from "./exact-numbers.js";
export { filterTools, withDependencies } from "./filter.js";
export { forEachText } from "./for-each-text.js";
export { append, groupBy } from "./group.js";
export {
  canonicalJson,
  compactCopy,
  fromPointer,
  getOwn,
  isRecord,
  type Json,
  type JsonObject,
  jsonEqual,
  mapValues,
  type Path,
  quotedKey,
  setOwn,
  toPointer,
  valueAt,
  withoutUndefined,
} from "./json.js";
export { isTooDeep, LIMITS, tooManyTools } from "./limits.js";
export {
  type AcceptedChange,
  type Binding,
  type Category,
  type ContextValue,
  type ExampleCall,
  type Filter,
  FORMAT_VERSION,
  type Group,
  groupOf,
  HELP_TOOL_NAMES,
  helpPrefix,
  isForAppsOnly,
  isInternal,
  isReadOnly,
  type Manifest,
  type ManifestHeader,
  type Profile,
  plainDefinition,
  type Stability,
  type StoredCounts,
  type Tool,
  type ToolDefinition,
  type Topic,
} from "./manifest.js";
export { cachedByPair, LONGEST_MAP_KEY, memoize, memoizeText } from "./memoize.js";
export { type FindMentions, mentionsOf } from "./mentions.js";
export {
  type Budgets,
  type CountJson,
  type CountTokens,
  type Encoding,
  LEVELS,
  type Level,
  PROMPT_MODES,
  type Price,
  type PromptMode,
} from "./outputs.js";
export { type AnyPlugin, nameTaken, withPlugins } from "./plugin.js";
export { profileOf } from "./profile.js";
export { asObject, isTypeName, type Schema, type SchemaObject, TYPE_NAMES, type TypeName } from "./schema.js";
export type { ApiConfig, CallLimits, Route, ServerConfig } from "./server.js";
export { cachedForEach, mapSlices, Slice } from "./slice.js";
export { closest, didYouMean, editDistance, looseName, rationedClosest } from "./spelling.js";
export * from "./text.js";
export type { UnreadCode } from "./unread.js";
export {
  type Bump,
  bumpVersion,
  compareVersions,
  FIRST_VERSION,
  highestVersion,
  isPreRelease,
  isVersion,
  parseVersion,
  preRelease,
  releaseOf,
} from "./version.js";
