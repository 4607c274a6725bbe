export { type FitOptions, type FittedPrompt, fitPrompt } from "./fit.js";
export { outline } from "./outline.js";
export { parameterOutline } from "./parameters.js";
export { type PromptOptions, renderPrompt } from "./render.js";
export { scaffoldYaml } from "./scaffold.js";
export { type GroupSnippet, groupSnippets } from "./snippets.js";
export { typeText } from "./type-text.js";
