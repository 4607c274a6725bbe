import { getOwn, type Manifest, type Tool } from "../../model/index.js";
import { contentStems, fullPhraseOf, stems } from "../prose/index.js";
import { ABOUT_THE_RESULT, FORM, HARM, REFERENCE, RULE, VALUE } from "./cues.js";
import { englishScore } from "./language.js";
import { isAlike, leadOf } from "./lead.js";
import { Masked } from "./literals.js";
import type { Facts } from "./parameter.js";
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
  /\b(?:at least one|exactly one|mutually exclusive|(?:do not|don['’]t|never) (?:use|call) (?:it|this)|only (?:use|call|be called|be used)|before (?:calling|using) (?:it|this)|must be (?:provided|specified|given))\b/i;
const DEMAND = /^use\b|\b(?:must|should|pass|provide|specify|accepts?|expects?|format:|syntax|(?:are|is) in)/i;

/** A closing clause that gives a reason or a consequence. */
const EXPLANATION =
  /(?:, (?:so|which|\w+ing|(?:and|or) [\ue000-\uf8ff] to)| (?:so that|because|to (?:prevent|avoid|get|see|ensure))) [^;]*$/;
const DELETES = /^(?:delete|remove|drop|purge|destroy)/i;
const IRREVERSIBLE = /irreversibl|permanently|be (?:undone|reversed)/i;

/** A description with more or longer guidance than this is a manual, and `help` has it whole. */
const MOST_GUIDANCE = 2;
const LONGEST_GUIDANCE = 30;
const LONGEST_HEADING = 10;
const FEWEST_NEW_WORDS = 3;

interface Sentence {
  text: string;
  masked: Masked;
  under: string;
}

export interface ToolFacts extends Facts {
  /** What a docstring's `Args:` section says of each parameter. */
  arguments: Map<string, string>;
}

export interface Mentions {
  /** The parameters that a text names. */
  parameters(text: string): string[];
  tool(text: string): boolean;
}

/** What the tool does, one warning, and the sentences that state a rule or a format or point to another tool. */
export function toolFacts(manifest: Manifest, tool: Tool, description: string, mentions: Mentions): ToolFacts {
  const { prose, entries } = withoutArguments(statementsOf(description), tool);
  const lead = leadOf(manifest, tool);
  const inLead = new Set(stems(lead));
  const opening = fullPhraseOf(description);
  const sentences = prose
    .flatMap(({ text, kind, under = "" }) =>
      kind === "code" ? [] : (kind === "item" ? sentencesOf(text) : [text]).map((one) => ({ text: one, under })),
    )
    .filter(({ text }, index) => index > 3 || fullPhraseOf(text) !== opening)
    .map((sentence) => ({ ...sentence, masked: new Masked(sentence.text) }));

  const isDescribed = (name: string) => {
    const parameter = getOwn(tool.input_schema.properties, name);
    return entries.has(name) || (typeof parameter === "object" && Boolean(parameter.description));
  };
  /** The only word on a parameter, or text that the rules cannot judge. */
  const isEssential = ({ text, under, masked: { text: plain } }: Sentence): boolean => {
    if (englishScore(text) < 0) return true;
    if (IDLE_HEADING.test(under) || ABOUT_THE_RESULT.test(plain) || /\w\(\w*[=)]/.test(plain)) return false;
    const isOnlyWord = mentions.parameters(text).some((name) => !isDescribed(name));
    return isOnlyWord && [RULE, FORM, VALUE].some((cue) => cue.test(plain));
  };
  const isGuidance = ({ text, under, masked: { text: plain } }: Sentence): boolean => {
    if (REFERENCE.test(text) || IDLE_HEADING.test(under) || ABOUT_THE_RESULT.test(plain)) return false;
    if (plain.split(" ").length > LONGEST_GUIDANCE || under.split(" ").length > LONGEST_HEADING) return false;
    // An entry of a list of codes, such as "DENY: …", means nothing without the others.
    if (/^(?!NOTE|TIP|IMPORTANT|CRITICAL|WARNING|PREREQUISITE|RULE)[A-Z]+: [a-z]/.test(plain)) return false;
    if (mentions.tool(text)) return POINTER.test(plain) || POINTER.test(under) || /\bnot\b/i.test(under);
    if (PRECONDITION.test(plain)) return true;
    if (WHEN_TO_USE.test(text))
      return (
        isAlike(manifest, tool) && contentStems(text).filter((stem) => !inLead.has(stem)).length > FEWEST_NEW_WORDS
      );
    if (mentions.parameters(text).length > 1) return /\b(?:must|required|cannot|ignored)\b/i.test(plain);
    if (mentions.parameters(text).length > 0) return false;
    return DEMAND.test(plain) && (FORM.test(plain) || /\b(?:like|e\.g\.,?) [\ue000-\uf8ff]/.test(plain));
  };
  // Authors tend to give one warning in several ways.
  const warning = HARM.test(lead)
    ? undefined
    : sentences.find(({ masked, under }) => HARM.test(masked.text) && !IDLE_HEADING.test(under));
  const guidance = sentences
    .filter((one) => one !== warning && isGuidance(one))
    .sort((a, b) => Number(PRECONDITION.test(b.text)) - Number(PRECONDITION.test(a.text)))
    .slice(0, MOST_GUIDANCE);
  const kept = sentences.filter((one) => one === warning || guidance.includes(one) || isEssential(one));

  const facts = kept.map((sentence, index) => {
    const { text, masked, under } = sentence;
    if (
      sentence === warning &&
      DELETES.test(lead) &&
      IRREVERSIBLE.test(text) &&
      !/\b(?:and|also|including)\b/.test(text)
    )
      return "Irreversible.";
    if (sentence === warning && /\bdeprecated\b/i.test(text.slice(0, 30)) && !mentions.tool(text)) return "Deprecated.";
    const label =
      under !== kept[index - 1]?.under && CONDITION_HEADING.test(under) && under.split(" ").length <= LONGEST_HEADING
        ? `${under}: `
        : "";
    return (
      label +
      masked.restore(
        asFact(
          masked.text.replace(EXPLANATION, (clause) =>
            [RULE, FORM, HARM].some((cue) => cue.test(clause)) || mentions.tool(masked.restore(clause)) ? clause : "",
          ),
        ),
      )
    );
  });
  return {
    text: facts.length === 0 ? lead : [lead.replace(/(?<![.!?。])$/, "."), ...new Set(facts)].join(" "),
    dropped: sentences.filter((sentence) => !kept.includes(sentence)).map(({ text }) => text),
    arguments: entries,
  };
}

function withoutArguments(
  statements: Statement[],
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
