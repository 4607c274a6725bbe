import { getOwn, type SchemaObject } from "../../model/index.js";
import { clearlyConstrains, hasCaveat, mayConstrain } from "./constraints.js";
import { capitalised, mayOpenWithValue, withoutFiller } from "./filler.js";
import { joinPassages, type Passage, refersBack, splitPassages } from "./passages.js";
import { type Context, restates, restatingTest, stems } from "./restating.js";

/** Sentences that praise the tool, or list what comes back, which the model will see in the result. */
const PRAISE =
  /^(?:(?:This|The) (?:tool|function|endpoint) )?(?:is )?(?:\w+ly |very )?(?:useful|perfect|ideal|great|essential|helpful|handy) (?:for|when|to)\b/i;
const RESULT_DESCRIPTION =
  /^(?:(?:This|The) (?:tool|function|endpoint|method) |It )?(?:returns|retrieves|provides|shows|includes|(?:results?|response|output) (?:includes?|contains?|shows?))\b|^This includes\b/i;
const READING_VERB = /^(?:get|list|retrieve|fetch|return|show|read)s?\b/i;
/** In "Get a build, including its jobs and timing", a clause describes the result. */
const CONTENTS_CLAUSE = /,? (?:including (?:its|their)|with their) [^.;]{1,300}(?=\.?$)/;
const SELF_REFERENCE = /^(?:Use this tool to|This (?:tool|function|endpoint)(?= [a-z]{2,}s ))(?! (?:has|does|was) ) /;
const ARGUMENTS_HEADING = /^(?:Args|Arguments|Parameters|Params):\n/i;
const ARGUMENT = /^\s*(?:- )?(\w+)(?: \(\w+\))?: (.+)$/;

/** The bare word, which `required` has said already. "Optional if …" says more. */
const OPTIONAL =
  /^\(?Optional(?:\)|[.:](?= |$)|$) ?|^Optional (?!(?:if|when|unless|for|in|on|with|only|but|and|or|except|since|because|as|by)\b)(?=\w)| \([Oo]ptional\)|(?<= \()[Oo]ptional, /g;
/** "Page number (from 1)" and "Branch name, e.g. main": an opening, and a remark that can stand without it. */
const OPENING_AND_REMARK = /^([^(),:]+?)(?: \((?!(?:or|and|not|but|also|plus) )([^()]+)\)(\.?)|, (e\.g\..+))$/;

export interface Trimmed {
  text: string;
  /** Sentences, clauses and lines. Single words are not listed. */
  dropped: string[];
}

export interface Parameter {
  schema: SchemaObject;
  /** Its own name, then those of the objects that it is in. */
  names: string[];
  isOptional: boolean;
}

export function trimParameterText({ schema, names, isOptional }: Parameter, context: Context): Trimmed {
  const restatesIt = restatingTest(schema, names, context);
  const isRedundant = (text: string) => restatesIt(text) && !mayConstrain(text);
  return trim(splitPassages(schema.description ?? ""), (passage, index) => {
    if (isRedundant(passage.text)) return gone(passage.text);
    if (index > 0 || passage.isBlock) return kept(passage.text);
    const text = isOptional ? withoutOptional(passage.text) : passage.text;
    const [, opening, bracketed, stop, example] = OPENING_AND_REMARK.exec(text) ?? [];
    if (opening === undefined || !isRedundant(opening)) return kept(text);
    // A word or a list, as in "Body (markdown)", is no phrase without its opening.
    if (bracketed !== undefined && (!/\d| .+ /.test(bracketed) || mayOpenWithValue(bracketed))) return kept(text);
    return { text: example?.replace(/^e/, "E") ?? capitalised(`${bracketed}${stop}`), dropped: [opening] };
  });
}

/** A tool's first sentence always stays. Later ones go if they say it again, or only advertise. */
export function trimToolText(description: string, schema: SchemaObject, context: Context): Trimmed {
  const passages = splitPassages(description);
  const opening = new Set(passages.length > 1 ? stems(`${passages[0]?.text} new`) : []);
  const isKnown = (stem: string) => context(stem) || opening.has(stem);
  return trim(passages, ({ text, isBlock }, index) => {
    if (index > 0 && ARGUMENTS_HEADING.test(text)) return trimArguments(text, schema, context);
    if (index > 0 && (PRAISE.test(text) || RESULT_DESCRIPTION.test(text)) && hasCaveat(text)) return kept(text);
    if (index > 0 && PRAISE.test(text) && !clearlyConstrains(text)) return gone(text);
    const shortened = index === 0 ? withoutContents(text) : withoutRepetition(text, isBlock, isKnown);
    return shortened.text === text || mayConstrain(text) ? kept(text) : shortened;
  });
}

function trim(passages: readonly Passage[], shorten: (passage: Passage, index: number) => Trimmed): Trimmed {
  const trimmed: (Passage & Trimmed)[] = [];
  let isReferredTo = false;
  for (const [index, passage] of [...passages.entries()].reverse()) {
    const shortened = shorten(passage, index);
    const result: Trimmed = isReferredTo && !shortened.text ? kept(passage.text) : shortened;
    // A constraint is kept word for word.
    const terse = passage.isBlock ? result.text : withoutFiller(result.text);
    const text: string = terse === result.text || mayConstrain(result.text) ? result.text : terse;
    trimmed.push({ gap: passage.gap, isBlock: passage.isBlock, text, dropped: result.dropped });
    isReferredTo = text !== "" && refersBack(passage);
  }
  trimmed.reverse();
  return { text: joinPassages(trimmed, ({ text }) => text !== ""), dropped: trimmed.flatMap(({ dropped }) => dropped) };
}

function kept(text: string): Trimmed {
  return { text, dropped: [] };
}

function gone(text: string): Trimmed {
  return { text: "", dropped: [text] };
}

function withoutOptional(text: string): string {
  const rest = text.replace(OPTIONAL, "");
  return text.startsWith("Optional") ? capitalised(rest) : rest;
}

function withoutRepetition(text: string, isBlock: boolean, isKnown: (stem: string) => boolean): Trimmed {
  if (RESULT_DESCRIPTION.test(text) || restates(text, isKnown)) return gone(text);
  return kept(isBlock || !SELF_REFERENCE.test(text) ? text : capitalised(text.replace(SELF_REFERENCE, "")));
}

function withoutContents(text: string): Trimmed {
  const clause = READING_VERB.test(text) ? CONTENTS_CLAUSE.exec(text)?.[0] : undefined;
  return clause ? { text: text.replace(clause, ""), dropped: [clause.replace(/^,? /, "")] } : kept(text);
}

/** A docstring's `Args:` section without the entries that the schema repeats, or that restate their name. */
function trimArguments(section: string, schema: SchemaObject, context: Context): Trimmed {
  const [heading, ...lines] = section.split("\n");
  const isRedundant = lines.map((line, index) => {
    const [, name = "", text = ""] = ARGUMENT.exec(line) ?? [];
    const parameter = getOwn(schema.properties, name);
    const next = lines[index + 1];
    const continues = next !== undefined && !ARGUMENT.test(next);
    if (typeof parameter !== "object" || continues) return false;
    return parameter.description === text || (!mayConstrain(text) && restatingTest(parameter, [name], context)(text));
  });
  const remaining = lines.filter((_, index) => !isRedundant[index]);
  return {
    text: remaining.length > 0 ? [heading, ...remaining].join("\n") : "",
    dropped: lines.filter((_, index) => isRedundant[index]).map((line) => line.trim()),
  };
}
