import { DETERMINERS } from "./actions.js";
import { isInformative } from "./query.js";
import type { Steps } from "./steps.js";
import type { GoalAnalysis } from "./types.js";
import type { Vocabulary } from "./vocabulary.js";
import { allWords, contentWords, isStopWord, stem } from "./words.js";

/** A bound or a restriction, up to the end of its phrase. */
const CONSTRAINT = new RegExp(
  String.raw`\b(?:(?:at (?:most|least)|(?:no )?(?:more|less|fewer) than|up to|under|over|within|between|before|after|` +
    String.raw`since|top|(?:the )?(?:last|past|next)) [$€£]?\d|(?:only|except|excluding|without) \S)` +
    String.raw`(?:(?! (?:and (?!\d)|but |then ))(?:[^,.;!?\n]|[,.]\d)){0,60}`,
  "gi",
);

/** Sorts a goal's words by what the catalog uses them for. Each word goes to the first list that knows it. */
export function analyseGoal({ steps, prohibitions }: Steps, vocabulary: Vocabulary): GoalAnalysis {
  const taken = new Set<string>();
  const take = (words: readonly string[]) =>
    words.filter((word) => {
      const isNew = !taken.has(stem(word));
      taken.add(stem(word));
      return isNew;
    });
  const words = steps.flatMap(contentWords).filter(isInformative);
  const known = (stems: ReadonlySet<string>) => take(words.filter((word) => stems.has(stem(word))));

  const actions = take(steps.flatMap((step) => commandOf(step) ?? vocabulary.actionIn(step) ?? []));
  const outputs = known(vocabulary.outputs);
  const domains = known(vocabulary.domains);
  const features = known(vocabulary.features);
  const bounds = steps.flatMap((step) => step.match(CONSTRAINT) ?? []).map((phrase) => phrase.trim());
  const constraints = [...new Set([...bounds, ...prohibitions])];
  const isModerate = steps.length === 2 || constraints.length > 1;
  const complexity = steps.length > 2 ? "complex" : isModerate ? "moderate" : "simple";
  return { actions, domains, outputs, features, constraints, complexity, steps };
}

/** The word that opens "Pull the logs" is a verb, whatever else the catalog uses it for. */
function commandOf(step: string): string | undefined {
  const [first = "", second = ""] = allWords(step.replace(/^please /i, ""));
  return DETERMINERS.has(second) && !isStopWord(first) && isInformative(first) ? first : undefined;
}
