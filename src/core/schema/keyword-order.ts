import { compareText, isRecord, type SchemaObject } from "../model/index.js";
import { rewriteSchema } from "./walk.js";

/** What a value is, then what it means, then its parts. Other keywords follow by name, and `$defs` comes last. */
const ORDER =
  `$ref type format enum const minimum exclusiveMinimum maximum exclusiveMaximum multipleOf minLength maxLength
  pattern minItems maxItems uniqueItems minProperties maxProperties default title description examples deprecated
  prefixItems items properties required additionalProperties allOf anyOf oneOf not if then else`.split(/\s+/);

const RANKS = new Map([...ORDER.map((keyword, index) => [keyword, index] as const), ["$defs", ORDER.length + 1]]);

/** Maps whose order means nothing. That of `properties` is the order in which a model fills them in. */
const UNORDERED_MAPS = ["$defs", "patternProperties", "dependentRequired", "dependentSchemas"];

const rankOf = (keyword: string) => RANKS.get(keyword) ?? ORDER.length;

/** One order of keywords, so that how an author or a generator ordered them changes no output. */
export function inKeywordOrder(schema: SchemaObject): SchemaObject {
  return rewriteSchema(schema, (node) => {
    for (const keyword of UNORDERED_MAPS) {
      const map = node[keyword];
      if (isRecord(map)) node[keyword] = Object.fromEntries(Object.entries(map).sort(([a], [b]) => compareText(a, b)));
    }
    return Object.fromEntries(Object.entries(node).sort(([a], [b]) => rankOf(a) - rankOf(b) || compareText(a, b)));
  });
}
