import type { Tool } from "../model/index.js";
import { allWords, isStopWord, stem } from "./words.js";

/** The few things that tools of any domain do, with the verbs that people use for each. The first names the family. */
const FAMILIES = [
  "get fetch retrieve read show view display obtain grab",
  "list enumerate browse",
  "search find look lookup locate",
  "create add make new setup spinup",
  "update edit modify change replace tweak",
  "delete remove erase wipe purge nuke rid",
  "run execute trigger launch kickoff",
].map((family) => family.split(" "));

export const COMMON_VERBS = FAMILIES.flat();

const FAMILY_OF = new Map(FAMILIES.flatMap((family) => family.map((verb) => [stem(verb), family] as const)));

/** Words that come after a verb and before its object. */
export const DETERMINERS = new Set(
  "a an the all any each every my our your their its his her this these those some it them me us".split(" "),
);

/** The same for all verbs of one family, and for all forms of one verb. */
export function actionKey(verb: string): string {
  return FAMILY_OF.get(stem(verb))?.[0] ?? stem(verb);
}

/** The stems of the other verbs that mean much the same. */
export function verbSynonyms(verb: string): string[] {
  return (FAMILY_OF.get(stem(verb)) ?? []).map(stem).filter((other) => other !== stem(verb));
}

export function isCommonAction(word: string): boolean {
  return FAMILY_OF.has(stem(word));
}

/** The verb that a description opens with, if grammar or the tool's name shows that it is one. */
export function openingVerb(tool: Tool): string | undefined {
  const [first, second = ""] = allWords(tool.description.slice(0, 80));
  if (first === undefined || isStopWord(first)) return undefined;
  const name = allWords(tool.tool_id);
  const leadsName = name.length > 1 && stem(name[0] as string) === stem(first);
  return leadsName || isCommonAction(first) || DETERMINERS.has(second) ? first : undefined;
}
