import { stemmer } from "stemmer";
import { isAscii, looseName, nameWords } from "../model/index.js";

/** English function words and polite phrases. */
const STOP_WORDS = new Set(
  `a about additionally after afterwards again also am an and any anything are as at be because been before being both
  but by can could d did do does doing don each either finally firstly for from had has have having he hello her here
  hers hey hi him his how however i if in into is it its just kindly lastly let like ll m may me might mine more most
  must my myself need needs no nor not now of on once only or other our ours please re really s shall she should so
  some something such t than thank thanks that the their theirs them then there these they this those through to too
  until us ve very want wants was we were what when where whether which while who whom whose why will with would you
  your yours isn aren doesn didn wasn anyone anybody someone somebody everyone pls plz whats im`.split(/\s+/),
);

/** Scripts that put no spaces between words, or that glue particles to them. */
const UNSPACED = /([\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}]+)/u;
const MAX_WORD_LENGTH = 40;

export function isStopWord(word: string): boolean {
  return STOP_WORDS.has(word);
}

/** Lower-case words without accents. Text without spaces, such as Chinese, gives each pair of neighbours. */
export function allWords(text: string): string[] {
  if (isAscii(text)) return nameWords(text);
  const plain = text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC");
  return nameWords(plain).flatMap((word) =>
    word.split(UNSPACED).flatMap((part, i) => (i % 2 === 1 ? pairsOf([...part]) : part === "" ? [] : [part])),
  );
}

function pairsOf(characters: string[]): string[] {
  return characters.length === 1 ? characters : characters.slice(1).map((second, i) => characters[i] + second);
}

/** The words that say something about a topic. */
export function contentWords(text: string): string[] {
  return allWords(text).filter((word) => word.length <= MAX_WORD_LENGTH && !STOP_WORDS.has(word));
}

const PHRASAL_VERB =
  /\b(log|sign|turn|switch|set|spin|kick|look|check|roll|back|on)(?:s|g?ing|g?ed)?[ _](?:(?:it|them|that|this|me) )?(in|on|out|off|up|back|call)\b/gi;

/** Each compound written as one word, so that `GitHub`, `e-mail` and "log in" also meet `github`, `email` and `login`. */
export function joinedWords(text: string): string[] {
  return (text.match(/[\w-]+/g) ?? [])
    .filter((compound) => compound.length <= MAX_WORD_LENGTH && /[a-z][A-Z]|[A-Za-z][-_][A-Za-z]/.test(compound))
    .concat([...text.matchAll(PHRASAL_VERB)].map(([, verb, particle]) => `${verb}${particle}`))
    .map(looseName);
}

export function isUnspaced(word: string): boolean {
  return UNSPACED.test(word);
}

export function isNumber(word: string): boolean {
  return /^\d+$/.test(word);
}

/** The character 4-grams of a word, with its ends marked; or the characters of an unspaced pair. */
export function ngramsOf(word: string): string[] {
  if (isNumber(word)) return [];
  if (isUnspaced(word)) return [...new Set(word)];
  const [marked, ngrams] = [`^${word}$`, new Set<string>()];
  for (let end = 4; end <= marked.length; end++) ngrams.add(marked.slice(end - 4, end));
  return [...ngrams];
}

const IRREGULAR = new Map(
  `people person, children child, men man, women woman, indices index, matrices matrix, analyses analysis,
  criteria criterion, schemata schema, feet foot, mice mouse, sent send, wrote write, written write, ran run, made make,
  built build, bought buy, sold sell, paid pay, spent spend, found find, broke break, broken break, hidden hide`
    .split(",")
    .map((pair) => pair.trim().split(" ") as [string, string]),
);

const MAX_STEMS = 50_000;
const stems = new Map<string, string>();

export function stem(word: string): string {
  let stemmed = stems.get(word);
  if (stemmed === undefined) {
    if (stems.size >= MAX_STEMS) stems.clear();
    // Porter's rules take "news" for the plural of "new".
    stemmed = word === "news" ? word : stemmer(IRREGULAR.get(word) ?? word);
    stems.set(word, stemmed);
  }
  return stemmed;
}

export function termsOf(text: string): string[] {
  return contentWords(text).map(stem);
}
