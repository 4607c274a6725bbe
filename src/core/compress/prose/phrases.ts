import { memoizeText, oneLine } from "../../model/index.js";
import { capitalised, withoutFiller } from "./filler.js";
import { splitPassages, tidyWhitespace } from "./passages.js";

const MOST_WORDS = 7;
const FEWEST_WORDS = 2;
/** About how many Chinese or Japanese characters make a word. */
const CHARACTERS_PER_WORD = 2;
const IDEOGRAPHS = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]/gu;

const SPACE_IN_CHINESE = /(?<=\p{Script=Han}) (?=\p{Script=Han})/gu;

/** Sentences that come before the one that says what the tool does. */
const ASIDE = /^(?:important|note|warning|caution|deprecated|beta|tip|requires?|注意|重要|警告)(?![a-z])/i;
const LABEL = /^(?:description|purpose|summary|overview|功能|描述)\s?[:：]\s?/i;
/** "Notion | …" and "FIRST STEP: …". */
const BANNER = /^(?:[\w ]{1,20} \| |[A-Z][A-Z -]{2,30}: (?=\S+ \S))/;
const OPENERS = [
  /^(?:use|call) (?:this|it)(?: \w+)? (?:to|for|when you (?:need|want) to) /i,
  /^(?:this|the) (?:tool|function|endpoint|method|api|command|action) (?:is used to |can be used to |will |can |is )?/i,
  /^(?:(?:an? )?(?:tool|function|utility)|used) (?:to|that|which) /i,
  /^(?:allows|enables|lets|helps) (?:you|users?|the user) (?:to )?/i,
  /^(?:[该此本这]个?(?:工具|接口|函数|方法))?(?:主要)?(?:用于|用来|可以)/,
];

/** Where a clause starts that the phrase is whole without. */
const CLAUSE =
  /[;；]| [-–—]+ |—|: |,? (?:including|such as|e\.g\.|so that|in order to|optionally|with (?:optional|support for)|as well as)(?= |,)|, (?=(?:which|with|and then|then|but|using|so|always|never|if|like|ordered|sorted|\w+ing) )| so (?=(?:the|you|it|its|they) )|，(?=包括|包含|例如|如|结果|支持|并|返回|以|可|用于|适用|提供)/g;
/** Where a modifier starts that says how or where. It goes only if the phrase is still too long. */
const MODIFIER = / (?=(?:using|via|based on|by|with|within|across|in|from|for) )/g;
/** A phrase that ends like this is waiting for its next word. */
const DANGLING =
  /(?:\b(?:and|or|of|to|is|are|be|that|which|all|any|both|it|up|not|only|available|responsible|search|look|check|wait|ask|log|sign|\w{2,}ed|\w{2,}ing|\w+ly|made|built|found|sent|run|set|written)|[,，/]|[时后前中])$/i;
/** These open a construction whose second half the phrase needs: "from … to", "replace … with". */
const PAIRED = /\b(?:from\b.*\bto|between|that|which|who|whether|if|when|replaces?|compares?|not|except|only)\b/i;

/**
 * Whole phrases that can stand for a description: the best one first, and then ever longer ones for when another tool
 * has the same. A sentence is cut only between clauses, so one that has none stays whole however long it is.
 */
export function phrasesOf(description: string): string[] {
  const sentence = openingSentence(description);
  const plain = asPhrase(withoutBrackets(sentence));
  const [main = plain, ...clauses] = [...headsOf(plain, CLAUSE, FEWEST_WORDS), plain];
  const modifiers = wordCount(main) > MOST_WORDS ? headsOf(main, MODIFIER, FEWEST_WORDS + 1) : [];
  const heads = modifiers.filter((head) => !PAIRED.test(head) && !/^ from .* (?:in)?to /.test(main.slice(head.length)));
  const best = Math.max(
    0,
    heads.findLastIndex((head) => wordCount(head) <= MOST_WORDS),
  );
  const phrases = [...heads.slice(best), main, ...clauses, asPhrase(sentence)];
  return [...new Set(phrases)].filter((phrase) => /\p{L}/u.test(phrase));
}

/** The opening sentence as a phrase, with none of its clauses cut. */
export function fullPhraseOf(description: string): string {
  return asPhrase(openingSentence(description));
}

const openingSentence = memoizeText((description): string => {
  const prose = tidyWhitespace(description).replace(/^#{1,6} +(.*)\n*/, (_, title: string) =>
    wordCount(title) > FEWEST_WORDS ? `${title}\n\n` : "",
  );
  const sentences = splitPassages(prose || description)
    .slice(0, 4)
    .map(({ text, isBlock }) => (isBlock ? leadInOf(text) : text))
    .map((text) => oneLine(text.replaceAll("**", "")).replace(/^[^\p{L}\p{N}`'"[(【.$@/]+/u, ""))
    .map((text) => text.replace(LABEL, "").replace(SPACE_IN_CHINESE, ""))
    .filter((text) => /\p{L}/u.test(text));
  return (sentences.find((text) => !ASIDE.test(text)) ?? sentences[0] ?? "").replace(BANNER, "");
});

/** The words before a list, or the list's first entry if they are only a label. */
function leadInOf(block: string): string {
  const [first = "", second = ""] = block.split(/\n(?=\s*[^\p{Ll}\s])|(?<=[:：])\n|(?<=[.:：]) (?=[-*•] |1[.)] )/u);
  const lead = first.replace(/,? (?:including|such as|with|as follows|by|for|to)[:：]$/, "");
  const text = lead.replace(LABEL, "").trim() === "" ? second : lead;
  const sentence = splitPassages(oneLine(text).replace(/^[-*•#]+ /, ""))[0]?.text ?? "";
  // "Returns:" is only the start of a sentence that the list completes.
  return wordCount(sentence) < FEWEST_WORDS ? "" : sentence;
}

function withoutBrackets(sentence: string): string {
  return sentence.replace(/ \((?:[^()]|\([^()]*\))*\)|（[^（）]*）/g, "");
}

const asPhrase = memoizeText((sentence): string => {
  const opened = OPENERS.reduce((text, opener) => text.replace(opener, ""), sentence);
  return withoutFiller(capitalised(opened))
    .replace(/[.。:：!！,，]$/, "")
    .trim();
});

/** The beginnings of `phrase` that end at a boundary outside quotes and brackets, shortest first. */
function headsOf(phrase: string, boundary: RegExp, fewestWords: number): string[] {
  return [...phrase.slice(0, 400).matchAll(boundary)]
    .map(({ index }) => phrase.slice(0, index).replace(/,$/, ""))
    .filter((head) => wordCount(head) >= fewestWords && !DANGLING.test(head) && isBalanced(head));
}

function isBalanced(text: string): boolean {
  const count = (marks: RegExp) => text.match(marks)?.length ?? 0;
  const quotes = [/`/g, /"/g, /(?<!\p{L})'|'(?!\p{L})/gu].every((mark) => count(mark) % 2 === 0);
  return quotes && count(/[([{（【“]/g) === count(/[)\]}）】”]/g);
}

function wordCount(text: string): number {
  const ideographs = text.match(IDEOGRAPHS)?.length ?? 0;
  const words = text.replace(IDEOGRAPHS, " ").match(/\S*[\p{L}\p{N}]\S*/gu)?.length ?? 0;
  return words + ideographs / CHARACTERS_PER_WORD;
}
