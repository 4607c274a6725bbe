export { capitalised } from "./filler.js";
export { trimParameterText, trimToolText } from "./lean.js";
export { joinPassages, type Passage, refersBack, splitPassages, tidyWhitespace } from "./passages.js";
export { phrasesOf } from "./phrases.js";
export { stems } from "./restating.js";
