import { isVague } from "./lexicon.js";
import { contentWords } from "./words.js";

/** What a sentence or two of feedback asks for. */
export interface Feedback {
  wanted: string[];
  unwanted: string[];
  size?: "fewer" | "more";
}

const CLAUSE_END = /[.!?]\s|[;\n。；]|,? but |,? and (?=I |we |no |drop )|, (?=I |we |no |not |add |drop |use )/i;
const FEWER = /\btoo many\b|\bfewer\b|\bless tools\b/i;
const MORE = /\btoo few\b|\bmore tools\W*$|\bnot enough\b/i;
/** A complaint that something is absent also has a "no" or a "not" in it. */
const MISSING =
  /\b(?:missing|lacks?|lacking|no (?:tool|way)s? (?:for|to)|nothing (?:for|to)|none of|can['’]?t|cannot)\b/gi;
/** "Remove" is also something that tools do, so it only rejects when it opens the clause. */
const REJECTION = new RegExp(
  String.raw`^(?:please )?(?:no|not|drop|remove|exclude|skip|leave out|without)\b|\b(?:do not|don['’]?t|never|no longer) ` +
    String.raw`(?:need|want|use|include)\b|\bno need\b|\b(?:not|isn['’]t|aren['’]t) (?:needed|relevant|useful|helpful)\b|` +
    String.raw`\b(?:irrelevant|unnecessary|useless|wrong)\b`,
  "gi",
);
const REPLACEMENT = / (?:instead of|rather than) /i;

export function readFeedback(text: string): Feedback {
  const feedback: Feedback = { wanted: [], unwanted: [] };
  const note = (list: string[], phrase: string) => {
    if (!contentWords(phrase).every(isVague)) list.push(phrase.trim());
  };
  for (const clause of text.split(CLAUSE_END).map((part) => part.trim())) {
    const [before = "", after] = clause.split(REPLACEMENT);
    if (FEWER.test(clause)) feedback.size = "fewer";
    else if (MORE.test(clause)) feedback.size = "more";
    else if (clause.search(MISSING) >= 0) note(feedback.wanted, clause.replace(MISSING, ""));
    else if (clause.search(REJECTION) >= 0) note(feedback.unwanted, clause.replace(REJECTION, ""));
    else {
      note(feedback.wanted, before);
      note(feedback.unwanted, after ?? "");
    }
  }
  return feedback;
}
