export { checkedToolsetOptions } from "./options.js";
export { Toolset } from "./toolset.js";
export type {
  CheckedCall,
  DispatchError,
  DispatchOptions,
  DispatchResult,
  HandlerContext,
  OfferedTool,
  ToolCall,
  ToolHandler,
  ToolsetHooks,
  ToolsetMode,
  ToolsetOptions,
  ToolsetSettings,
  ToolsetState,
} from "./types.js";
export { TOOLSET_MODES } from "./types.js";
