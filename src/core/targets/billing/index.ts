export { type BilledRequest, definitionValue, estimateBilledTokens, FORMS, type Form } from "./estimate.js";
export { DEFAULT_MODELS, familyOf, type Provider } from "./models.js";
export type { Definition } from "./openai-text.js";
export { builtInPrice } from "./prices.js";
