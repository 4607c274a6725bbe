export { parameterAt } from "./adapt/index.js";
export {
  approximateTokens,
  builtInPrice,
  DEFAULT_MODELS,
  type Definition,
  definitionValue,
  estimateBilledTokens,
  FORMS,
  type Form,
  familyOf,
  type Provider,
  type Request,
} from "./billing/index.js";
export { type Bundle, makeBundle, type Renaming } from "./bundle.js";
export { wireName } from "./names.js";
export { targetNamed } from "./providers/index.js";
export { type CallError, type ModelCall, type ResolvedCall, resolveCall } from "./resolve.js";
