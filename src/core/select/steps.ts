import { DETERMINERS } from "./actions.js";
import { isVague } from "./lexicon.js";
import type { Vocabulary } from "./vocabulary.js";
import { allWords, contentWords, isStopWord } from "./words.js";

/** Each step is ranked, and perhaps embedded, by itself. The last one takes all that is left. */
const MAX_STEPS = 24;

const SENTENCE_END =
  /(?<!\b(?:[a-z]\.[a-z]|etc|vs|[A-Z]|Mrs?|Ms|Dr|St|No)|[.!?])[.!?]+["')]?\s+|[;\n。！？；]|(?:^|\s)\(?\d{1,2}\)\s/;
const SEQUENCE =
  /(?:,|\band|\bbut) (?:then|also|finally|lastly|afterwards?|after that|additionally)\b,?| then\b|\bas well as\b|然后|接着|之后再|最后|并且|[，,](?:再|并|同时)|それから|その後|그리고/i;
const CONJUNCTION = /(, (?:and |but )?| and | but )/i;

const NEW_REQUEST = /^(?:(?:can|could|would) you|please|what|how|(?:is|are) there|I(?: need| want| would|['’]d))\b/i;

/** A clause that forbids something, such as "do not delete anything". "I do not know" forbids nothing. */
const PROHIBITION =
  /(?:^|, ?|\b(?:and|but) )(?:please )?((?:do not|don['’]t|never)\b(?! forget)[^,]*)|\b(without \w+ing\b[^,]*)/gi;

export interface Steps {
  steps: string[];
  prohibitions: string[];
}

/** Cuts a goal at the ends of sentences, at words such as "then", and where "and" or a comma starts a new command. */
export function splitSteps(goal: string, vocabulary: Vocabulary): Steps {
  const prohibitions: string[] = [];
  const setAside = (_: string, command?: string, without?: string) => {
    prohibitions.push(tidy(command ?? without ?? ""));
    return "";
  };
  const clauses = goal
    .split(SENTENCE_END)
    .flatMap((sentence) => sentence.split(SEQUENCE))
    .flatMap((clause) => splitCommands(clause.trim().replace(PROHIBITION, setAside), vocabulary))
    .map(tidy)
    .filter((step) => contentWords(step).some((word) => /\p{L}/u.test(word)));
  // "I need help with a few things" is no step, unless it is all there is.
  const informative = clauses.filter((clause) => !contentWords(clause).every(isVague));
  const steps = informative.length > 0 ? informative : clauses;
  if (steps.length > MAX_STEPS) steps.push(steps.splice(MAX_STEPS - 1).join(". "));
  return { steps, prohibitions };
}

function splitCommands(clause: string, vocabulary: Vocabulary): string[] {
  const [first = "", ...rest] = clause.split(CONJUNCTION);
  const commands = [first];
  for (let i = 0; i < rest.length; i += 2) {
    const [conjunction, part] = rest.slice(i, i + 2) as [string, string];
    // In "find and replace text", the first verb has no object of its own.
    const hasObject = /\S\s+\S/.test(commands.at(-1) as string);
    if (hasObject && startsCommand(part, vocabulary)) commands.push(part);
    else commands[commands.length - 1] += conjunction + part;
  }
  return commands;
}

export function startsCommand(text: string, vocabulary: Vocabulary): boolean {
  if (NEW_REQUEST.test(text)) return true;
  const [first, second, third = ""] = allWords(text);
  if (first === undefined || second === undefined || isStopWord(first) || /(?:ing|ed|[^s]s)$/.test(first)) return false;
  return vocabulary.isAction(first) || DETERMINERS.has(second === "to" ? third : second);
}

function tidy(step: string): string {
  return step.replace(/^[\s,，*-]+/, "").replace(/(?<![\s,，.!?])[\s,，.!?]+$/, "");
}
