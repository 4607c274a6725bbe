export { approximateTokens } from "./approximate.js";
export { definitionValue, estimateBilledTokens, FORMS, type Form, type Request } from "./estimate.js";
export { DEFAULT_MODELS, familyOf, type Provider } from "./models.js";
export type { Definition } from "./openai-text.js";
export { builtInPrice } from "./prices.js";
