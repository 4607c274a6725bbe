/**
 * Signs that a sentence constrains a call. They err on the side of keeping: a word too many costs a few tokens, and one
 * too few costs a wrong call.
 */
const SIGNS = {
  constraint:
    "must|should|shall|needs?|needed|requir\\w+|mandatory|only|not|no|non|never|cannot|none|nor|always|" +
    "either|unless|except\\w*|if|otherwise|until|before|first|once|instead|at (?:least|most)|up to|max\\w*|min|" +
    "minimum|limit\\w*|exact\\w*|exceed\\w*|than|within|ensure|make sure|valid|invalid|allowed|one of|empty|blank|" +
    "null|positive|negative|zero|one|two|three|ten|restrict\\w*|exclu\\w+|inclusive|ignor\\w*|scoped|same|distinct|" +
    "between|above|below|under|over|mutually|together|case-\\w+|read-only|immutable|prerequisites?|supported|accepts?|expects?|prefer\\w*|recommend\\w*|avoid",
  unit:
    "(?:nano|micro|milli)?seconds?|ms|secs?|minutes?|hours?|days?|weeks?|months?|years?|(?:[kmgt]i?b)|\\w*bytes?|bits?|" +
    "pixels?|px|points?|inch(?:es)?|(?:kilo|centi|milli)?met(?:er|re)s?|km|cm|mm|miles?|feet|(?:kilo|milli)?grams?|kg|" +
    "pounds?|lit(?:er|re)s?|degrees?|radians?|celsius|fahrenheit|kelvin|percent\\w*|cents?|dollars?|euros?|usd|eur|" +
    "[kmg]?hz|characters?|chars|tokens|units?",
  format:
    "format\\w*|syntax|encoded|separated|delimited|iso|rfc|utc|gmt|time ?zone|epoch|unix|json|yaml|xml|csv|html|" +
    "markdown|regexp?|regular expression|glob|wildcards?|hex\\w*|uuid|absolute|relative|(?:lower|upper|camel) ?case|" +
    "case|prefix\\w*|suffix\\w*|indexed|e\\.?g|i\\.e|examples?|y{2,4}|quot\\w+|escap\\w+|ascending|descending|" +
    "sorted|ordered|newest|oldest",
  default: "default\\w*|omit\\w*|unset|absent|falls? back|fallback|automatic\\w*|true|false",
  warning:
    "warn\\w*|caution|careful\\w*|care|danger\\w*|important|note|attention|critical|beware|deprecat\\w*|legacy|" +
    "experimental|beta|irreversibl\\w*|permanent\\w*|undo\\w*|destr\\w+|overwrit\\w+|los[est]s?|fail\\w*|errors?|" +
    "reject\\w*|slow\\w*|expensive|costs?|charge[sd]?|bill\\w*|quota|confirm\\w*|sensitive|secret|unsafe|risk\\w*|" +
    "truncat\\w+|expir\\w+|stale|may|might|immediately|silently|side effects?",
};

const SIGN = new RegExp(`\\b(?:${Object.values(SIGNS).join("|")})\\b|n['’]t\\b`, "i");

/** The constraint words that keep their force in any sentence. */
const FIRM = "must|should|only|not|never|cannot|always|unless|except|instead|at (?:least|most)|up to";
const PLAIN_SIGN = new RegExp(`\\b(?:${Object.values({ ...SIGNS, constraint: FIRM }).join("|")})\\b`, "i");

/** Numbers, quoted values, code, operators, links and warning signs. */
const LITERAL = /[\d"`“%$<>=*{[→≤≥⚠❗!]|(?:^|[\s(])'|:\/\/|[a-z]_[a-z]/u;

/** Whether a passage may state a constraint, unit, format, default or warning. */
export function mayConstrain(text: string): boolean {
  return LITERAL.test(text) || SIGN.test(text);
}

/** The same for a sentence that opens as praise, where "within" or "required" is most likely in passing. */
export function clearlyConstrains(text: string): boolean {
  return LITERAL.test(text) || PLAIN_SIGN.test(text);
}

const EFFECTS =
  "send|delete|remove|drop|clear|reset|create|write|update|modifie|change|mark|lock|notifie|trigger|start|stop|" +
  "restart|kill|close|cancel|revoke|consume|block|save|publishe|replace";
const CAVEAT = new RegExp(
  `\\b(?:but|however|(?:al)?though|(?:as|since|because) it|(?:and|then|also|it|which) (?:${EFFECTS})s)\\b`,
  "i",
);

/** Whether a sentence also mentions a limit or a side effect, as in "Returns the key and revokes the old one". */
export function hasCaveat(text: string): boolean {
  return CAVEAT.test(text);
}
