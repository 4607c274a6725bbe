export { definitionValue, estimateBilledTokens, FORMS, type Form, shownText } from "./estimate.js";
export { builtInPrice, familyOf, needsResponses } from "./lookup.js";
export { DEFAULT_MODELS, type Provider } from "./models.js";
export type { Definition } from "./openai-text.js";
