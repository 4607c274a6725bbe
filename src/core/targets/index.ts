export { parameterAt } from "./adapt/index.js";
export type { Definition, Provider } from "./billing/index.js";
export * from "./billing/index.js";
export { type Bundle, makeBundle, type Renaming } from "./bundle.js";
export { freeTextOf, type TextFormat } from "./free-text.js";
export { wireName } from "./names.js";
export {
  type AnyTargetName,
  availableTargets,
  BUILT_IN_TARGETS,
  TARGETS,
  type TargetName,
  targetNamed,
  type WireTool,
} from "./providers/index.js";
export type { BigIntegers, UnknownArguments } from "./resolve/index.js";
export {
  type CallError,
  type CallOptions,
  type ModelCall,
  type Repair,
  type ResolvedCall,
  resolveCall,
} from "./resolve.js";
export { inOneSlice, makeSlicedBundle, type SlicedBundle } from "./sliced-bundle.js";
export {
  type AdaptedTool,
  type Allowance,
  type Billing,
  type Dialect,
  defineTarget,
  type KeyRule,
  type NameRule,
  type ObjectSchema,
  type SchemaLimits,
  type SchemaLoss,
  type StrictMode,
  type Subset,
  type Target,
  type TargetDefinition,
} from "./target.js";
export { modelWarnings } from "./warnings.js";
