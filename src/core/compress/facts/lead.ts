import { append, cached, type Manifest, memoize, memoizeText, type Tool } from "../../model/index.js";
import { contentStems, fullPhraseOf, stems, withoutFiller } from "../prose/index.js";
import { summaryOf } from "../summary.js";
import { FORM, HARM } from "./cues.js";
import { Masked } from "./literals.js";

/** A longer summary says enough to stand on its own. */
const LONGEST_TWIN = 8;
/** A word in this share of the tools' opening sentences names the product, and tells none of them apart. */
const COMMON_SHARE = 0.25;
const FEWEST_FOR_COMMON = 5;
const LONGEST_OPENING = 600;

/** A remark in brackets, or a clause about the result. */
const ASIDE =
  / \((?:[^()]|\([^()]*\))*\)|,? and returns? .*|(?<=^(?:Get|List|Retrieve|Return)s? .*)(?<! such) as .*?(?= for |$)/g;
/** Where a modifier or a clause starts. */
const BOUNDARY =
  /(?<! such)(?=,? (?:in|such as|from|for|by|with|within|using|via|as|based on|including|specified|ensuring) )|(?=[;:] | [-–—] |, (?:which|so|but|such as) )/;
/** A phrase that ends in one of these is waiting for its next word. */
const UNFINISHED = /\b(?:\w{2,}(?:ed|ing)|and|or|it|them|search|look|check|wait|ask|log|sign|is|are|that|available)$/i;
const IDLE_WORDS = new Set(stems("id name current existing new providing optionally"));
const IDLE_ADJECTIVE = /(?<=^Creates? )new |(?<=^(?:Update|Replace|Delete|Edit)s? )existing /;
const LISTING = /^(?:Get|Retrieve|Return|Fetch|Provide)e?s? list(?:ing)? of /;
const RESTRICTION = /\b(?:only|not|never|except|without|instead)\b/i;

const openingStems = memoizeText((description) =>
  cached(["opening stems", description], () => [...new Set(stems(fullPhraseOf(description)))]),
);

const wordsOf = memoizeText((summary) =>
  [...new Set([...contentStems(summary), ...stems(summary).filter((stem) => stem === "list")])].sort(),
);

/** What is known of a catalog as a whole, so that a tool reads the same in every subset. */
const surveyOf = memoize((tools: readonly Tool[]) => {
  const bySummary = new Map<string, string[]>();
  const withOneMore = new Set<string>();
  const uses = new Map<string, number>();
  for (const tool of tools) {
    for (const stem of openingStems(tool.description)) uses.set(stem, (uses.get(stem) ?? 0) + 1);
    const words = wordsOf(summaryOf({ tools }, tool));
    if (words.length > LONGEST_TWIN) continue;
    append(bySummary, words.join(), tool.tool_id);
    for (const word of words) withOneMore.add(words.filter((other) => other !== word).join());
  }
  const least = Math.max(FEWEST_FOR_COMMON, COMMON_SHARE * tools.length);
  return {
    alike: new Set([...bySummary.values()].flatMap((ids) => (ids.length > 1 ? ids : []))),
    /** Those, and the tools whose summary is another's but for one word. */
    twins: new Set([...bySummary].flatMap(([words, ids]) => (ids.length > 1 || withOneMore.has(words) ? ids : []))),
    common: new Set([...uses].flatMap(([stem, count]) => (count >= least ? stem : []))),
  };
});

export function commonStems(tools: readonly Tool[]): string[] {
  return [...surveyOf(tools).common].sort();
}

/** All that the other tools mean for this one's description. */
export interface Standing {
  summary: string;
  /** Whether another tool's summary has the same words. */
  isAlike: boolean;
  /** The same, or but for one word. */
  isTwin: boolean;
  isCommon(stem: string): boolean;
}

export function standingOf(manifest: Manifest, tool: Tool): Standing {
  const { alike, twins, common } = surveyOf(manifest.tools);
  return {
    summary: summaryOf(manifest, tool),
    isAlike: alike.has(tool.tool_id),
    isTwin: twins.has(tool.tool_id),
    isCommon: (stem) => common.has(stem),
  };
}

/**
 * The summary, without the modifiers that repeat the parameters or the product. It gains those parts of the opening
 * sentence that warn, restrict, give a format, or tell the tool from its twin.
 */
export function leadOf(tool: Tool, { summary, isTwin, isCommon }: Standing): string {
  const opening = new Masked(fullPhraseOf(tool.description).slice(0, LONGEST_OPENING));
  if (tool.summary) {
    const addsWarning = isWarning(opening.text) && !isWarning(summary);
    return addsWarning ? `${summary.replace(/\.$/, "")}. ${opening.restore(opening.text)}` : summary;
  }
  const named = new Set(stems(tool.tool_id));
  const [verb = ""] = stems(opening.text);
  // In `get_edges`, "Loads a graph and returns its edges" says what the tool is for only in the aside.
  const isPurpose = (aside: string) =>
    aside.includes("and return") && !named.has(verb) && stems(aside).some((stem) => named.has(stem));
  const [head = "", ...modifiers] = opening.text
    .replace(ASIDE, (aside) => (isWarning(aside) || isPurpose(aside) ? aside : ""))
    .split(BOUNDARY);
  const inHead = new Set(stems(head));
  const inSummary = new Set(stems(summary));
  const parameters = new Set(Object.keys(tool.input_schema.properties ?? {}).flatMap(stems));
  const isIdle = (stem: string) =>
    named.has(stem) ? inHead.has(stem) : parameters.has(stem) || isCommon(stem) || IDLE_WORDS.has(stem);
  const isNeeded = (modifier: string) => {
    const words = contentStems(opening.restore(modifier));
    if (isWarning(modifier) || (isTwin && /\ball\b/.test(modifier))) return true;
    if (words.every(isIdle)) return false;
    return (
      isTwin ||
      words.every((stem) => inSummary.has(stem)) ||
      (/^,? (?:in|specified|ensuring) /.test(modifier) && FORM.test(modifier))
    );
  };

  let lead = head;
  for (const [index, modifier] of modifiers.entries()) {
    const isWaiting = !lead.includes(" ") || contentStems(lead).length === 0 || UNFINISHED.test(lead);
    if (!isWaiting && !modifiers.slice(index).some(isNeeded)) break;
    // A later modifier may hang on this one, as in "for logins from abroad".
    if (isWaiting || isNeeded(modifier) || !contentStems(modifier).every(isIdle)) lead += modifier;
  }
  // The summary is shorter where it was cut at a place that `BOUNDARY` does not know.
  const isSummaryEnough =
    lead === "" ||
    (lead.length > summary.length &&
      !isWarning(lead) &&
      modifiers.filter(isNeeded).every((one) => summary.includes(one)));
  const text = withoutFiller(isSummaryEnough ? summary : opening.restore(lead)).replace(LISTING, "List ");
  return text
    .replace(IDLE_ADJECTIVE, "")
    .replace(isTwin ? /(?<= all )the / : /(?<=^Lists? )all (?:the |available )?/, "");
}

function isWarning(text: string): boolean {
  return HARM.test(text) || RESTRICTION.test(text);
}
