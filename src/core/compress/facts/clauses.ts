import { mayOpenWithValue } from "../prose/index.js";
import { CHOICES, REFERENCE, VALUE } from "./cues.js";
import { defaultFact } from "./defaults.js";
import { EXAMPLE_CUE, fewestExamples } from "./examples.js";
import { Masked } from "./literals.js";
import type { Subject } from "./subject.js";
import { asFact } from "./wording.js";

/** A longer sentence is kept whole. */
const LONGEST_SENTENCE = 800;

const REMARK = / ?\(((?:[^()]|\([^()]*\))*)\)/g;
/** While its sentence is read, a remark in brackets is one of these noncharacters. */
const FIRST_MARKER = 0xfdd0;
const MOST_MARKERS = 32;
const MARKERS = /[\ufdd0-\ufdef]/g;
const CLOSING_MARKERS = /[\ufdd0-\ufdef]+$/;

const CLAUSE =
  /; | [-–—]{1,2} |—|, (?=(?:which|with|in|as|where|typically|usually|either|each|defaults?|and (?:must|should)|[a-z]{3,}(?:ed|ing)(?= (?:as|in|by|with|that|the|an?|no) )) )/;
/** A condition and what follows from it cannot be parted. */
const CONDITION = /^(?:if|when|for|to|unless)\b/i;
/** Where a noun phrase goes on to say what its thing is for. */
const PURPOSE =
  / (?=(?:to(?! \d)|for|before|from|(?:of|on|in|at|to|by) which|where|whose|that|which|who|used|associated|being|of (?:the|an?)|when)\b)/;
/** Where a noun phrase goes on to say how its thing is written. */
const MANNER =
  / (?=(?:in|as|using|formatted|expressed|specified in|measured|represented|separated|following|between|obtained|including) )/g;
const OPENING =
  /^(?:Optional[.:,]? (?!if|when|unless|for|and))?(?:(?:Specif(?:y|ies)|Indicates|Determines|Describes|Defines|Represents) |An? (?:boolean )?(?:flag|string|value) (?:to indicate|to determine|\w+ing) )?/;
const SAYS_NOTHING =
  /^(?:optional|required|nullable|this (?:\w+ )?is optional|required for all \w+|if (?:applicable|any)|.*\bmust be (?:an? )?(?:non-negative|positive) (?:integer|number))$/i;

/** One sentence of a parameter's description, cut down to its facts. Empty if it has none. */
export function factsIn(sentence: string, subject: Subject, isOpening: boolean): string {
  if (sentence.length > LONGEST_SENTENCE) return sentence;
  return REFERENCE.test(sentence) ? "" : new SentenceReader(sentence, subject).read(isOpening);
}

type Position = "opening" | "remark" | "other";

class SentenceReader {
  readonly #sentence: Masked;
  readonly #subject: Subject;

  constructor(sentence: string, subject: Subject) {
    this.#sentence = new Masked(sentence);
    this.#subject = subject;
  }

  read(isOpening: boolean): string {
    const whole = this.#sentence.text.replace(/\.$/, "");
    const remarks: string[][] = [];
    const text = whole.replace(REMARK, (remark, content: string, at: number) => {
      if (SAYS_NOTHING.test(content)) return "";
      // Such a remark is part of a name, explains the value before it, or is what the sentence goes on to.
      const before = whole.slice(0, at);
      const isAttached =
        !remark.startsWith(" ") ||
        VALUE.test(before.slice(-1)) ||
        /\b(?:or|and|of|to)$/.test(before) ||
        (CHOICES.test(before) && !/\bdefault/i.test(content)) ||
        this.#subject.values.some((value) => before.endsWith(` ${value}`));
      if ((isAttached && !EXAMPLE_CUE.test(content)) || remarks.length === MOST_MARKERS) return remark;
      const parts = content.replace(/^optional[,;] /i, "").split("; ");
      return String.fromCharCode(FIRST_MARKER + remarks.push(parts.flatMap((part) => this.#facts(part, "remark"))) - 1);
    });
    // A remark in the middle of a fact stays where it is. The others follow the facts.
    const inPlace = (marker: string) => {
      const own = remarks.splice(marker.charCodeAt(0) - FIRST_MARKER, 1, []).flat();
      return own.length > 0 ? ` (${own.join("; ")})` : "";
    };
    const main = this.#facts(text, isOpening ? "opening" : "other").map((fact) =>
      fact.replace(CLOSING_MARKERS, "").replace(/,$/, "").replace(MARKERS, inPlace),
    );
    const facts = [...main, ...remarks.flat()].filter(Boolean);
    const joined = facts.reduce(
      (all, fact) => (all ? `${all}${fact.startsWith("like ") ? "," : ";"} ${fact}` : fact),
      "",
    );
    return this.#sentence.restore(asFact(joined));
  }

  #facts(text: string, position: Position): string[] {
    const cue = EXAMPLE_CUE.exec(text);
    const main = text.slice(0, cue?.index).replace(/[\s,;:–—-]+$/, "");
    const [examples = "", ...after] = cue ? text.slice(cue.index + cue[0].length).split("; ") : [];
    const clauses = CONDITION.test(main) || this.#default(main) !== undefined ? [main] : main.split(CLAUSE);
    const later = position === "remark" ? position : "other";
    return [
      ...clauses.map((clause, index) => this.#clause(clause, index === 0 ? position : later)),
      this.#examples(examples.replace(CLOSING_MARKERS, "")),
      ...after.map((clause) => this.#clause(clause, later)),
    ].filter(Boolean);
  }

  #clause(clause: string, position: Position): string {
    const subject = this.#subject;
    const text = position === "opening" ? clause.replace(OPENING, "") : clause;
    if (text === "" || SAYS_NOTHING.test(text)) return "";
    const stated = this.#default(text);
    if (stated !== undefined) return stated;
    if (subject.isRule(text, this.#sentence)) return text;
    if (position === "opening") return this.#opening(text);
    const bare = position === "remark" ? this.#listOrUnit(text) : undefined;
    return bare ?? (subject.describesValue(text, this.#sentence) ? text : "");
  }

  /** "(user or team)", "(read/done)" and "(ms)", as phrases that can stand alone. */
  #listOrUnit(remark: string): string | undefined {
    const { values, isSwitch, isNumber } = this.#subject;
    if (values.length > 0 || isSwitch || /\d/.test(remark)) return undefined;
    if (isNumber && !remark.includes(" ")) return `in ${remark}`;
    if (!/ or |\w\/\w|, /.test(remark)) return undefined;
    return mayOpenWithValue(remark) ? `${remark.includes(" or ") ? "either" : "one of"} ${remark}` : remark;
  }

  /** The opening mostly repeats the name. What is left of it is how the value is written, or what an unclear name means. */
  #opening(text: string): string {
    const subject = this.#subject;
    const tells = (part: string) => subject.describesValue(part, this.#sentence);
    const starts = [...text.matchAll(MANNER)].map(({ index }) => index);
    const manner = starts.findLast((at) => tells(text.slice(at)) && !tells(text.slice(0, at))) ?? text.length;
    const [what, how] = [text.slice(0, manner), text.slice(manner)];
    const noun = what.split(PURPOSE, 1)[0] ?? "";
    if (tells(what.slice(noun.length)) || (!tells(noun) && tells(what))) return text;
    if (tells(noun) || subject.namesIdentifier(noun)) return noun + how;
    return how && subject.isNameUnclear(what) ? noun + how : how.trim();
  }

  #default(clause: string): string | undefined {
    return defaultFact(clause.replace(CLOSING_MARKERS, ""), this.#subject, this.#sentence);
  }

  #examples(list: string): string {
    const subject = this.#subject;
    if (list === "" || subject.isSwitch) return "";
    if (subject.values.length > 0) return subject.explainsValues(list, this.#sentence) ? list : "";
    const examples = fewestExamples(list, this.#sentence);
    return examples && `like ${examples}`;
  }
}

/** The opening sentence as far as it says what the parameter is. */
export function meaningIn(sentence: string): string {
  const masked = new Masked(sentence.slice(0, LONGEST_SENTENCE));
  const [opening = ""] =
    masked.text
      .replace(REMARK, "")
      .split(EXAMPLE_CUE, 1)[0]
      ?.split(/; | [-–—]{1,2} /, 1) ?? [];
  return masked.restore(
    asFact(
      opening.replace(OPENING, "").replace(/ to (?:be )?(?:retriev|return|fetch|get|us)\w*(?= from| in|\.?$)/, ""),
    ),
  );
}
