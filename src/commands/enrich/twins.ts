import { append, nameWords, type Tool } from "../../core/model/index.js";

const MOST_TWINS = 3;
const LEAST_SIMILARITY = 0.2;
const NAME_WEIGHT = 3;
/** What a tool does is said first. */
const LEAD_LENGTH = 200;

/** Finds the tools that one is most easily confused with, by the TF-IDF cosine of their names and descriptions. */
export function twinFinder(tools: readonly Tool[]): (tool: Tool) => Tool[] {
  const counts = new Map(tools.map((tool) => [tool, wordCounts(tool)]));
  const holders = new Map<string, Tool[]>();
  for (const [tool, words] of counts) for (const word of words.keys()) append(holders, word, tool);
  const vectors = new Map<Tool, Map<string, number>>();
  for (const [tool, words] of counts) {
    const rarity = (word: string) => Math.log(1 + tools.length / (holders.get(word)?.length ?? 1));
    const weights = [...words].map(([word, count]) => [word, count * rarity(word)] as const);
    const length = Math.hypot(...weights.map(([, weight]) => weight));
    vectors.set(tool, new Map(weights.map(([word, weight]) => [word, weight / length])));
  }
  return (tool) => {
    const cosines = new Map<Tool, number>();
    for (const [word, weight] of vectors.get(tool) ?? []) {
      for (const other of holders.get(word) ?? []) {
        cosines.set(other, (cosines.get(other) ?? 0) + weight * (vectors.get(other)?.get(word) ?? 0));
      }
    }
    return [...cosines]
      .filter(([other, cosine]) => other !== tool && cosine >= LEAST_SIMILARITY)
      .sort(([, a], [, b]) => b - a)
      .slice(0, MOST_TWINS)
      .map(([other]) => other);
  };
}

function wordCounts({ tool_id, description }: Tool): Map<string, number> {
  const counts = new Map(nameWords(description.slice(0, LEAD_LENGTH)).map((word) => [word, 1]));
  for (const word of nameWords(tool_id)) counts.set(word, NAME_WEIGHT);
  return counts;
}
