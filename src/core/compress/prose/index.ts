export { capitalised, mayOpenWithValue, withoutFiller } from "./filler.js";
export { trimParameterText, trimToolText } from "./lean.js";
export { joinPassages, type Passage, passagesOf, refersBack, splitPassages, tidyWhitespace } from "./passages.js";
export { fullPhraseOf, phrasesOf } from "./phrases.js";
export { type Context, contentStems, contextOf, restatingTest, stems } from "./restating.js";
