import { LITERAL } from "./literals.js";

// The English words that signal each kind of fact. They are matched against masked text.

const anyWord = (words: string) => new RegExp(`\\b(?:${words})\\b`, "i");

const UNITS =
  "(?:nano|micro|milli)?seconds|ms|µs|ns|secs?|mins|minutes|hours|days|weeks|months|years|[kmgt]i?b(?:ps)?|\\w*bytes|bits|bp|" +
  "pixels|px|points|pt|emus?|inch(?:es)|(?:kilo|centi|milli)?met(?:er|re)s|km|cm|mm|miles|mph|knots|feet|yards|acres|" +
  "(?:kilo|milli)?grams|kg|mg|ton(?:ne)?s|pounds|lbs|ounces|oz|(?:milli)?lit(?:er|re)s|ml|gallons|degrees|radians|" +
  "celsius|fahrenheit|kelvin|percent\\w*|cents|pence|dollars|euros|usd|eur|gbp|wei|satoshis?|[kmg]?hz|hertz|bpm|dpi|" +
  "(?:kilo)?watts|kwh?|volts|joules|newtons|pascals|calories|millicores|characters|chars|tokens|units";

/** How a value is written: its syntax, its standard, its unit or its base. */
export const FORM = anyWord(
  "format(?:ted)?|(?:expressed|represented|measured) (?:as|in)|empty (?:string|array|list)|form of|in the form|syntax|notation|expression|\\w*encoded|serialized|stringified|base ?64|separated?|" +
    "separator|delimited|iso|rfc|ietf|bcp|iana|iata|icao|cidr|utc|gmt|local time|epoch|unix|json|yaml|xml|csv|html|" +
    "markdown|plain text|sql|kql|jql|cron|regexp?|glob|wildcards?|hex\\w*|rgba?|[gu]uid|absolute|relative|" +
    "(?:lower|upper|camel|snake|kebab)[ _-]?case|case[ -](?:in)?sensitive|capital\\w*|prefix(?:ed)?|suffix(?:ed)?|" +
    "(?:zero|one|0|1)[ -](?:based|indexed)|inclusive|exclusive|abbr\\w*|acronym|(?:two|three|four|six)-(?:letter|digit)|" +
    "fully[ -]qualified|full (?:name|path|url)|exact(?:ly)?|quote[sd]|escaped?|in english|in (?:the )?[\\w'’]+ language|decimal|fraction|ratio|" +
    `per (?:second|minute|hour|day|week|month|year|unit)|negative|positive|${UNITS}`,
);

/** A condition on a call, or on one parameter given another. */
export const RULE = anyWord(
  "must(?! be a string)|mandatory|required (?:if|when|unless|for|with|by|to|in|on|only)|requires?|needs? to be|ha(?:s|ve) to|" +
    "should (?:not|be(?! \\w+ed\\b)|follow|include|contain|match|start|end)|only|cannot|can['’]t|do not|don['’]t|never(?! \\w+ed\\b)|always|" +
    "not (?:allowed|supported|accepted|valid|be|the|an?|as|both)|mutually|at (?:least|most)|instead|ignored (?:if|when|unless)|overrides?|" +
    "takes? precedence|unless|together with|in conjunction|no (?:spaces?|effect)|without (?:the|an?|any)|" +
    "(?:leave|omit|pass|set to) (?:it |this )?(?:empty|blank|null|to|for|on|when|if)|read-only|deprecated",
);

const LOSS =
  "irreversibl\\w+|permanently|(?:cannot|can['’]t) be (?:undone|recovered|reversed|restored)|destructive|destroys?|" +
  "overwrit\\w+|(?:replaces|deletes|removes|clears|erases|wipes|discards|revokes) (?:all|any|every\\w*|existing|" +
  "the (?:current|existing|entire|whole|old))|(?:will be|are|is) (?:lost|erased|wiped)|data loss|full replacement|danger\\w*";
const COST = "(?:will be|are|is) (?:charged|billed)|incurs?|charges (?:the|a|your)|costs (?:money|credits?)";
const OUTWARD =
  "(?:also|immediately) (?:sends|notifies|e-?mails|publishes)|(?:will be|are) notified|(?:visible|shown) to (?:everyone|the public)";

/** What a caller would want to know before the call. */
export const KINDS_OF_HARM = [LOSS, COST, OUTWARD, "deprecated"].map(anyWord);
export const HARM = anyWord(`${LOSS}|${COST}|${OUTWARD}|deprecated`);

/** Values that the prose lists and the schema does not. */
export const CHOICES =
  /\b(?:[Oo]ne of|[Aa]ny of|[Ee]ither|[Cc]an be(?! \w+ed\b)|[Cc]hoose (?:from|between)|(?:[Oo]ptions|[Vv]alues|[Cc]hoices)(?: are| include| range|:)|(?:[Vv]alid|[Aa]llowed|[Ss]upported|[Pp]ossible|[Aa]vailable|[Aa]ccept\w+)(?: \w+){1,2}(?: are| include|:)|[Aa]ccepts)|\w ?[|/] ?\w+ ?[|/] ?\w|: [\w.-]+(?:, | or )\w|\b[A-Z]{3,},? or [A-Z]{3,}\b/;

/** Where a value comes from. */
export const ORIGIN =
  /\b(?:from (?:the |a )?(?:previous|prior|earlier|last)|(?:returned|provided) (?:by|from)|obtained|as it appears|from the [\w ]{0,30}(?:snapshot|response|result|listing)|(?:use|pass|provide|give) (?:the|its|an?) (?:\w+ )?(?:id|name|username|e-?mail|key|slug|url|path|number))\b/i;

/** Numbers, literals, operators and names from code. */
export const VALUE = new RegExp(`${LITERAL}|\\d|[%$<>=≤≥]|[a-z]_[a-z]| \\.[a-z]|\\b(?:YY|MM|DD|HH)`);

/** Pointers to documentation, which a model cannot follow. */
export const REFERENCE =
  /^(?:See|Refer to|Reference|Read more|Learn more|Docs?|Documentation|More (?:info|details)\w*|For (?:more|details|further))\b/i;

/** Words that say which of a thing's identifiers is meant. */
export const KIND_OF_IDENTIFIER =
  /\b(?:ids?|identifiers?|slugs?|ur[li]s?|codes?|symbols?|arn|sha|hash|e-?mail address|usernames?|login|handle|index|key|tag|path)\b/gi;

/** Parameters that mean the same in every API, so that their names need no explaining. */
export const PAGING =
  /^\$?(?:page(?:_?(?:size|number|token))?|per_?page|limit|offset|skip|top|cursor|after|before|next_?token)$/i;
export const SEARCHING = /^\$?(?:q|query|search|filter|sort|order|dry_?run)$/i;

/** Sentences about what comes back, which a model will see for itself. */
export const ABOUT_THE_RESULT =
  /^(?:(?:this|the) (?:tool|function|endpoint|method) |it )?(?:returns|provides|shows|includes)\b(?! only)|\bin the (?:response|result)\b|\bresponse (?:size|includes)\b|^(?:the |each )?(?:results?|response|output)\b(?!.* (?:must|only))|\b(?:tell|to) the user\b|\b(?:tool|it) (?:always )?returns\b|^never say\b/i;
