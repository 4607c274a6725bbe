export type { DiffSummary } from "./changes.js";
export { type Additions, type CustomTool, InvalidToolsError } from "./custom.js";
export { entryOf, type ToolEntry } from "./entry.js";
export { type FoundTools, failureFrom, type HelpToolCall, type HelpToolReply, limitProblem } from "./handler.js";
export type { HelpReply, Match } from "./help.js";
export type { Address, IndexPage, ListPage, ToolPage, TopicPage } from "./help-pages.js";
export { HELP_TOOLS, helpBundle, MAX_FOUND_TOOLS } from "./help-tools.js";
export type { ChangeListing, Failure, FullListing, LeftOut, Listing } from "./listing.js";
export { ANY, COUNT, checkedOptions, FILTER, FLAG, TEXT } from "./options.js";
export {
  type BundleOptions,
  type FetchManifestOptions,
  type PromptOptions,
  Registry,
  type RegistryOptions,
} from "./registry.js";
export type { Narrowing } from "./scope.js";
export type {
  CheckedCall,
  DispatchError,
  DispatchOptions,
  DispatchResult,
  HandlerContext,
  OfferedTool,
  ToolCall,
  ToolHandler,
  Toolset,
  ToolsetHooks,
  ToolsetMode,
  ToolsetOptions,
  ToolsetSettings,
  ToolsetState,
} from "./toolset/index.js";
export { TOOLSET_MODES } from "./toolset/index.js";
export { trustedManifest } from "./trust.js";
export type { Bundle, WireTool } from "./wire-types.js";
