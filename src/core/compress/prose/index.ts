export { capitalised, withoutFiller } from "./filler.js";
export { trimParameterText, trimToolText } from "./lean.js";
export { joinPassages, type Passage, refersBack, splitPassages, tidyWhitespace } from "./passages.js";
export { fullPhraseOf, phrasesOf } from "./phrases.js";
export { type Context, contentStems, restatingTest, stems } from "./restating.js";
