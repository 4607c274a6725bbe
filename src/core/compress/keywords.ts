import type { TypeName } from "../model/index.js";
import { ASSERTIONS, CONTENT_KEYWORDS, FORMAT_LIMITS, KEYWORDS_OF_TYPE } from "../schema/index.js";

const NUMBER = [...KEYWORDS_OF_TYPE.number, "format"];

/** What `unevaluated…` means depends on the keywords around it, so it cannot move with its type. */
const standsAlone = (keyword: string) => !keyword.startsWith("unevaluated");

/** The keywords that constrain values of one type and let every other value pass. */
export const KEYWORDS_OF: Record<TypeName, readonly string[]> = {
  null: [],
  boolean: [],
  integer: NUMBER,
  number: NUMBER,
  string: [...KEYWORDS_OF_TYPE.string, ...CONTENT_KEYWORDS],
  array: KEYWORDS_OF_TYPE.array.filter(standsAlone),
  object: KEYWORDS_OF_TYPE.object.filter(standsAlone),
};

const RULES = new Set([...ASSERTIONS, ...CONTENT_KEYWORDS, ...FORMAT_LIMITS]);

/** Whether a keyword says anything about which values may be passed. */
export function isAssertion(keyword: string): boolean {
  return RULES.has(keyword);
}
