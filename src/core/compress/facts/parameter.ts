import type { Edited } from "../descriptions.js";
import { factsIn, meaningIn } from "./clauses.js";
import { ABOUT_THE_RESULT, REFERENCE, RULE } from "./cues.js";
import { englishScore } from "./language.js";
import { tightJson } from "./literals.js";
import { type Statement, sentencesOf, statementsOf } from "./statements.js";
import type { Subject } from "./subject.js";
import { asFact, inFewWords } from "./wording.js";

const LONGEST_CODE = 400;
/** `key (str, required): meaning` or `"VALUE" - meaning` */
const ENTRY = /^(["'`]*([^\s"'`:]+)["'`]*)(?: \(([^()]*)\))?(?::| [-–—=:]) (.+)/;
const LONGEST_LEAD_IN = 80;

/** The facts in one parameter's description that a right call needs and that its name and schema do not give. */
export function parameterFacts(subject: Subject, description: string): Edited {
  if (isForeign(subject, description)) return { text: description, dropped: [] };
  const statements = statementsOf(description);
  const facts = statements.map((statement, index) => factOf(statement, subject, index === 0));
  const [opening] = statements;
  // An example or a list of values explains an unclear name well enough.
  const hasList = facts.some(
    (fact, index) => fact.startsWith("One of") || (fact && statements[index]?.kind === "item"),
  );
  if (opening?.kind === "sentence" && !facts[0] && !hasList && !facts.some(isExample)) {
    const meaning = meaningIn(opening.text);
    if (subject.isNameUnclear(meaning)) facts[0] = meaning;
  }

  let text = "";
  let last: Statement | undefined;
  for (const [index, statement] of statements.entries()) {
    const fact = facts[index];
    if (!fact || facts.indexOf(fact) < index || (hasList && isExample(fact) && !subject.isFreeForm)) continue;
    const isSameList = last !== undefined && last.under === statement.under;
    if (isSameList && statement.kind === "item" && last?.kind === "item" && !text.endsWith(".")) text += ", ";
    else if (text) text += text.endsWith(".") ? " " : ". ";
    text += (isSameList ? "" : leadIn(statement, subject)) + fact;
    last = statement;
  }
  return {
    text: text.replace(/[^.!?]$/, "$&."),
    dropped: statements.filter((_, index) => !facts[index]).map((one) => one.text),
  };
}

const isExample = (fact: string) => fact.startsWith("Like ");

/** Three or more words with no sign of English, most of them new, may be another language. */
function isForeign(subject: Subject, description: string): boolean {
  const score = englishScore(description);
  if (score !== 0) return score < 0;
  return (
    /^[\p{L} ]{1,80}\.?$/u.test(description) &&
    description.split(" ").filter((word) => !subject.restates(word)).length > 1
  );
}

function factOf({ text, kind, under = "" }: Statement, subject: Subject, isOpening: boolean): string {
  if (REFERENCE.test(under)) return "";
  if (kind === "code") return text.length > LONGEST_CODE && !subject.isFreeForm ? "" : tightJson(text);
  if (kind === "sentence") return !isOpening && ABOUT_THE_RESULT.test(text) ? "" : factsIn(text, subject, isOpening);

  const [first = "", ...rest] = sentencesOf(text);
  const [, term, bare = "", remark = "", meaning = ""] = ENTRY.exec(first) ?? [];
  const about = subject.isFreeForm && term ? subject.member(bare) : subject;
  const more = rest
    .map((sentence) => factsIn(sentence, about, false))
    .filter(Boolean)
    .slice(0, subject.isFreeForm ? undefined : 1);
  if (term === undefined)
    return subject.values.includes(first.replace(/["'`]/g, ""))
      ? ""
      : [first.includes(" ") ? inFewWords(first) : first, ...more].join(" ");
  const opening =
    subject.isFreeForm || !subject.needsMeaning(bare, meaning)
      ? subject.isFreeForm
        ? factsIn(meaning, about, true)
        : ""
      : inFewWords(meaning);
  const said = [opening, ...more].filter(Boolean).join(" ").replace(/\.$/, "");
  if (!said && subject.values.includes(bare)) return "";
  const notes = [remark.replace(/(?:^|, )optional\b| \| None/gi, ""), said].filter(Boolean).join("; ");
  return notes ? `${bare} (${notes})` : bare;
}

/** The words before a list, if its entries need them. */
function leadIn({ under, kind }: Statement, subject: Subject): string {
  if (under === undefined) return "";
  if (subject.isFreeForm && kind === "item") return "Keys: ";
  if (subject.values.length > 0 && !RULE.test(under)) return "";
  return under.length < LONGEST_LEAD_IN
    ? `${asFact(under).slice(0, -1)}: `
    : `${factsIn(under, subject, false).slice(0, -1) || "Such as"}: `;
}
