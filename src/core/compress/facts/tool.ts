import { getOwn, type Tool } from "../../model/index.js";
import type { Edited } from "../descriptions.js";
import { contentStems, fullPhraseOf, stems } from "../prose/index.js";
import { ABOUT_THE_RESULT, FORM, HARM, KINDS_OF_HARM, REFERENCE, RULE, VALUE } from "./cues.js";
import { englishScore } from "./language.js";
import { leadOf, type Standing } from "./lead.js";
import { LITERAL, Masked } from "./literals.js";
import { type Statement, sentencesOf, statementsOf } from "./statements.js";
import { asFact } from "./wording.js";

const ARGUMENTS_HEADING = /^(?:Args|Arguments|Parameters|Params|Inputs?|Options)$/i;
const ARGUMENT = /^[`*]*([\w.$-]+)[`*]*(?: \([^()]*\))?(?::| [-–—]) (.+)$/;
/** Sections about what comes back, or that show the tool off. */
const IDLE_HEADING =
  /^(?:returns?|results?|outputs?|responses?|raises|throws|errors?(?: \w+)?|features|includes?|.*\b(?:including|examples?))\b/i;
/** A heading whose entries mean something else without it. */
const CONDITION_HEADING = /\b(?:not|when|if|before|for|must|requires?)\b/i;
const POINTER = /\b(?:instead|rather than|prefer\w*|first|before|do not use)\b/i;
const WHEN_TO_USE = /^use (?:this|it)(?: \w+)? (?:only )?(?:when|if|for)\b/i;
const PRECONDITION =
  /^by default\b|\b(?:must not|at least one|exactly one|mutually exclusive|(?:do not|don['’]t|never) (?:use|call) (?:it|this)|only (?:use|call|be called|be used)|before (?:calling|using) (?:it|this)|must be (?:provided|specified|given))\b/i;
const DEMAND =
  /^use\b|\b(?:must|should|specified|pass|provide|specify|accepts?|expects?|format:|syntax|(?:are|is) in)/i;

/** A closing clause that gives a reason or a consequence. */
const EXPLANATION =
  /(?:, (?:so|which|\w+ing|(?:and|or) [\ue000-\uf8ff] to)| (?:so that|because|to (?:prevent|avoid|get|see|ensure))) [^;]*$/;
const GIVES_VALUE = new RegExp(`\\b(?:like|e\\.g\\.,?|must [\\w ]{1,30}) ${LITERAL}`);
const SUBJECT = /^(?:The )?(\w+) (?:is|are|can|must|should|takes|accepts|uses)\b/;
const CALL = /\w\(\w*[=)]/;
/** An entry of a list of codes, such as "DENY: …", which means nothing without the others. */
const CODE_ENTRY = /^(?!NOTE|TIP|IMPORTANT|CRITICAL|WARNING|PREREQUISITE|RULE)[A-Z]+: [a-z]/;
const DEPRECATION = /^.{0,20}\bdeprecated\b/i;
const GOES_FURTHER = /\b(?:also|including|along with|and (?:all|its|their|any|every))\b/;
const DELETES = /^(?:delete|remove|drop|purge|destroy)/i;
const IRREVERSIBLE = /irreversibl|permanently|be (?:undone|reversed)/i;

/** A description with more or longer guidance than this is a manual, and `help` has it whole. */
const MOST_GUIDANCE = 2;
const LONGEST_GUIDANCE = 30;
const LONGEST_HEADING = 10;
const FEWEST_NEW_WORDS = 3;
const LONGEST_SAMPLE_CALL = 160;
/** The sentence that says what a tool does is among its first few. */
const OPENING_WITHIN = 4;

interface Sentence {
  text: string;
  masked: Masked;
  under: string;
  isCode: boolean;
}

export interface ToolFacts extends Edited {
  /** What a docstring's `Args:` section says of each parameter. */
  arguments: [name: string, text: string][];
}

export interface Mentions {
  /** The parameters that a text names. */
  parameters(text: string): string[];
  tool(text: string): boolean;
}

/** What the tool does, its warnings, and the sentences that state a rule or a format or point to another tool. */
export function toolFacts(tool: Tool, description: string, standing: Standing, mentions: Mentions): ToolFacts {
  const { prose, entries } = withoutArguments(statementsOf(description), tool);
  const opening = fullPhraseOf(description);
  const sentences = prose
    .flatMap(({ text, kind, under = "" }) =>
      (kind === "item" ? sentencesOf(text) : [text]).map((one) => ({ text: one, kind, under })),
    )
    .filter(({ text }, index) => index >= OPENING_WITHIN || fullPhraseOf(text) !== opening)
    .map(({ text, kind, under }): Sentence => ({ text, under, isCode: kind === "code", masked: new Masked(text) }));
  const undescribed = Object.entries(tool.input_schema.properties ?? {}).flatMap(([name, parameter]) =>
    entries.has(name) || (typeof parameter === "object" && parameter.description) ? [] : name,
  );

  const reader = new DescriptionReader(tool, standing, mentions, new Set(undescribed));
  const needed = reader.choose(sentences);
  const kept = sentences.filter((sentence) => needed.has(sentence));
  const facts = new Set(kept.map((sentence, index) => reader.shorten(sentence, kept[index - 1])));
  return {
    text: facts.size === 0 ? reader.lead : [reader.lead.replace(/(?<![.!?。])$/, "."), ...facts].join(" "),
    dropped: sentences.filter((sentence) => !needed.has(sentence)).map(({ text }) => text),
    arguments: [...entries],
  };
}

class DescriptionReader {
  readonly lead: string;
  readonly #tool: Tool;
  readonly #isAlike: boolean;
  readonly #mentions: Mentions;
  /** The parameters of which only the tool's description can speak. */
  readonly #undescribed: ReadonlySet<string>;

  constructor(tool: Tool, standing: Standing, mentions: Mentions, undescribed: ReadonlySet<string>) {
    this.lead = leadOf(tool, standing);
    this.#tool = tool;
    this.#isAlike = standing.isAlike;
    this.#mentions = mentions;
    this.#undescribed = undescribed;
  }

  choose(sentences: readonly Sentence[]): Set<Sentence> {
    const prose = sentences.filter(
      ({ isCode, under, text }) => !isCode && !IDLE_HEADING.test(under) && !REFERENCE.test(text),
    );
    // Authors tend to give one warning in several ways.
    const warnings = KINDS_OF_HARM.flatMap((harm) =>
      harm.test(this.lead) ? [] : (prose.find(({ masked }) => harm.test(masked.text)) ?? []),
    );
    const advice = prose.filter((one) => !warnings.includes(one) && !ABOUT_THE_RESULT.test(one.masked.text));
    const guidance = advice
      .filter((one) => this.#isGuidance(one))
      .sort((a, b) => Number(PRECONDITION.test(b.text)) - Number(PRECONDITION.test(a.text)));
    const isSampleCall = ({ text }: Sentence) =>
      text.includes(`${this.#tool.tool_id}("`) && text.length <= LONGEST_SAMPLE_CALL;
    return new Set([
      ...warnings,
      ...guidance.slice(0, MOST_GUIDANCE),
      ...advice.filter((one) => this.#describesParameter(one)),
      ...sentences.filter(({ text, isCode }) => !isCode && englishScore(text) < 0),
      ...(this.#undescribed.size > 0 ? sentences.filter(isSampleCall).slice(0, 1) : []),
    ]);
  }

  shorten({ text, masked, under }: Sentence, previous?: Sentence): string {
    if (DELETES.test(this.lead) && IRREVERSIBLE.test(text) && !GOES_FURTHER.test(text)) return "Irreversible.";
    if (DEPRECATION.test(text) && !this.#mentions.tool(text)) return "Deprecated.";
    const isTelling = (clause: string) =>
      [RULE, FORM, HARM].some((cue) => cue.test(clause)) || this.#mentions.tool(masked.restore(clause));
    const fact = masked.restore(
      asFact(masked.text.replace(EXPLANATION, (clause) => (isTelling(clause) ? clause : ""))),
    );
    const needsHeading =
      under !== previous?.under && CONDITION_HEADING.test(under) && wordCount(under) <= LONGEST_HEADING;
    return needsHeading ? `${under}: ${fact}` : fact;
  }

  #describesParameter({ text, masked: { text: plain } }: Sentence): boolean {
    // A name such as `date` is also a plain word, so it counts only as the subject of a sentence.
    const names = [...this.#mentions.parameters(text), SUBJECT.exec(plain)?.[1]?.toLowerCase() ?? ""];
    return (
      names.some((name) => this.#undescribed.has(name)) &&
      !CALL.test(plain) &&
      [RULE, FORM, VALUE].some((cue) => cue.test(plain))
    );
  }

  #isGuidance({ text, under, masked: { text: plain } }: Sentence): boolean {
    if (wordCount(plain) > LONGEST_GUIDANCE || wordCount(under) > LONGEST_HEADING || CODE_ENTRY.test(plain))
      return false;
    if (this.#mentions.tool(text)) return POINTER.test(plain) || POINTER.test(under) || /\bnot\b/i.test(under);
    if (PRECONDITION.test(plain)) return true;
    if (WHEN_TO_USE.test(text)) {
      const inLead = new Set(stems(this.lead));
      return this.#isAlike && contentStems(text).filter((stem) => !inLead.has(stem)).length > FEWEST_NEW_WORDS;
    }
    // What holds for one parameter is in its own description.
    const named = this.#mentions.parameters(text).length;
    if (named > 0) return named > 1 && /\b(?:must|required|cannot|ignored)\b/i.test(plain);
    return DEMAND.test(plain) && (FORM.test(plain) || GIVES_VALUE.test(plain));
  }
}

function wordCount(text: string): number {
  return text.split(" ").length;
}

function withoutArguments(
  statements: readonly Statement[],
  { input_schema }: Tool,
): { prose: Statement[]; entries: Map<string, string> } {
  const entries = new Map<string, string>();
  let current: string | undefined;
  const prose = statements.filter(({ text, under = "" }) => {
    const [, name = "", said = ""] = ARGUMENT.exec(text) ?? [];
    if (!ARGUMENTS_HEADING.test(under)) current = undefined;
    else if (getOwn(input_schema.properties, name) !== undefined && !entries.has(name)) {
      current = name;
      entries.set(name, said);
    } else if (current !== undefined) entries.set(current, `${entries.get(current)}\n- ${text}`);
    return current === undefined;
  });
  return { prose, entries };
}
