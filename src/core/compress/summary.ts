import { cached, groupBy, memoize, nameWords, type Tool } from "../model/index.js";
import { capitalised, phrasesOf } from "./prose/index.js";

interface Candidate {
  tool: Tool;
  choices: string[];
}

const summariesOf = memoize(deriveSummaries);

/**
 * The authored summary, or a phrase from the description that no other tool has. It is settled against the whole
 * manifest, so a tool's summary is the same in every subset.
 */
export function summaryOf(manifest: { tools: readonly Tool[] }, tool: Tool): string {
  if (tool.summary) return tool.summary;
  return summariesOf(manifest.tools).get(tool.tool_id) ?? choicesFor(tool)[0] ?? tool.tool_id;
}

/**
 * Tools that want the same phrase move on to longer ones, since it tells none of them apart. If only one has nothing
 * longer, it keeps the phrase. Tools that the description cannot tell apart are told apart by name.
 */
function deriveSummaries(tools: readonly Tool[]): Map<string, string> {
  const derived = new Map<string, string>();
  const taken = new Set(tools.flatMap(({ summary }) => (summary ? comparable(summary) : [])));
  const settle = (tool: Tool, summary: string) => {
    derived.set(tool.tool_id, summary);
    taken.add(comparable(summary));
  };
  let unsettled: Candidate[] = tools
    .filter(({ summary }) => !summary)
    .map((tool) => ({ tool, choices: choicesFor(tool) }));
  for (let round = 0; unsettled.length > 0; round++) {
    const byPhrase = groupBy(unsettled, ({ choices }) => comparable(choices[round] ?? ""));
    const hasLonger = ({ choices }: Candidate) => round + 1 < choices.length;
    for (const [phrase, candidates] of byPhrase) {
      const ending =
        candidates.length === 1 && !taken.has(phrase)
          ? candidates
          : candidates.filter((candidate) => !hasLonger(candidate));
      const isFree = ending.length === 1 && !taken.has(phrase);
      for (const { tool, choices } of ending) {
        settle(tool, isFree ? (choices[round] ?? "") : `${choices[0]} (${tool.tool_id})`);
      }
    }
    unsettled = unsettled.filter(({ tool }) => !derived.has(tool.tool_id));
  }
  return derived;
}

/** From the preferred phrase to the longest. Never empty. */
function choicesFor(tool: Tool): string[] {
  for (const text of [tool.description, tool.title, tool.usage]) {
    const phrases = text ? cached(["phrases", text], () => phrasesOf(text)) : [];
    if (phrases.length > 0) return phrases;
  }
  return [capitalised(nameWords(tool.tool_id).join(" ")) || tool.tool_id];
}

function comparable(summary: string): string {
  return summary.toLowerCase().replace(/[.。]$/, "");
}
