/** "a" and "an" are other words in other languages. */
const FOREIGN = /[^\P{L}a-z]|\b(?:un[aeo]?|uma?|el|l[aeo]s?|de[lmnrs]?|die|das|und|eine?[mnr]?|il|di|que|para)\b/iu;

/**
 * An article goes only where a noun is expected anyway: at the start, after the opening verb, or after one of these.
 * Elsewhere it marks a new clause, as in "the suite the run belongs to".
 */
const LEADS_TO_NOUN =
  "of|for|to|in|on|from|with|by|at|into|about|as|via|within|using|matching|containing|and|or|to [a-z]+|" +
  "(?:creat|updat|delet|remov|retriev|us)es?|(?:get|list|return|add|set|run|read)s?";
const ARTICLE = "(?:the|an?) (?:(?:specific|specified|particular) )?";
/** Before these, the article is a name ("from a to b") or half of an idiom ("a few"). */
const NOT_BEFORE = "(?!(?:to|and|or|by|in|of|for|with|from|is|few|little|lot)\\b)";
const FILLER = new RegExp(
  `(?:^(?:The|An?) |(?<=^[A-Z][a-z]+ |^[A-Z][a-z]+ly [a-z]+ | (?:${LEADS_TO_NOUN}) )(?:${ARTICLE})?(?:(?:detailed|comprehensive) )?(?<= ))` +
    `${NOT_BEFORE}(?=[A-Za-z\`])`,
  "g",
);
const HAS_FILLER = /\b(?:the|an?|detailed|comprehensive) /i;

/** English without its articles and its emptiest adjectives. Quoted text, and any other language, is left alone. */
export function withoutFiller(text: string): string {
  if (!HAS_FILLER.test(text) || FOREIGN.test(text)) return text;
  const quote = text.search(/["`]| '/);
  const terse = text.replace(FILLER, (filler, at: number) => (quote >= 0 && at > quote ? filler : ""));
  return /^[A-Z]/.test(text) ? capitalised(terse) : terse;
}

/** Leaves `camelCase` and `snake_case` names as they are. */
export function capitalised(text: string): string {
  return text.replace(/^[a-z](?=[a-z'-]*(?:[ ,.]|$))/, (first) => first.toUpperCase());
}

/** In "asc or desc" and "ms", a capital letter would make another value. */
export function mayOpenWithValue(text: string): boolean {
  return /^[a-z][\w-]*(?:\.?$|[,/|;]| (?:or|\||=|-|means|for) | \()/.test(text);
}
