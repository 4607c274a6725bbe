import type { Tool } from "../model/index.js";
import { compareText, listWords, memoize, memoizeText, nameWords } from "../model/index.js";
import { defineRule } from "./rule.js";

interface Described {
  tool: Tool;
  words: readonly string[];
}

const WORD = /\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{M}\p{N}])+/gu;
const FILLERS = new Set(["a", "an", "the", "that", "which"]);
/** Below this, one word is the whole difference between two honest descriptions. */
const FEWEST_WORDS = 6;

export const similarDescriptions = defineRule({
  code: "similar-descriptions",
  severity: "warning",
  description: "Descriptions are the same, or differ by a word or two that the tools' names do not explain.",
  catalog(context) {
    const described = context.manifest.tools
      .filter((tool) => !tool.internal && tool.enabled !== false && tool.stability !== "deprecated")
      .map((tool) => ({ tool, words: wordsOf(tool.description) }))
      .filter(({ words }) => words.length > 0);
    for (const cluster of clusters(described)) {
      const [first, second] = cluster.sort((a, b) => compareText(a.tool_id, b.tool_id)) as [Tool, Tool];
      const names = listWords(
        cluster.map(({ tool_id }) => `"${tool_id}"`),
        4,
      );
      context.report(second, ["description"], `The descriptions of ${names} are the same, or nearly.`, {
        fix: "Say what sets each apart: a model chooses between them by this text.",
        related: [{ message: `"${first.tool_id}" is here.`, ...context.locate(first, ["description"]) }],
      });
    }
  },
});

const wordsOf = memoizeText((description): readonly string[] => {
  // The ends of a very long text tell as much as the whole.
  const ends = description.length > 4000 ? description.slice(0, 2000) + description.slice(-2000) : description;
  const text = ends.toLowerCase();
  const words = text.match(/[\u0080-\uffff]/.test(text) ? WORD : /[a-z\d]+/g) ?? [];
  return words.filter((word) => !FILLERS.has(word));
});

const forwards = memoize((words: readonly string[]) => words.join(" "));
const backwards = memoize((words: readonly string[]) => words.toReversed().join(" "));

/** Near-twins share a long beginning or a long end, so sorting both ways makes them neighbours. */
function clusters(described: Described[]): Tool[][] {
  const clusterOf = new Map<Tool, Tool[]>();
  for (const keyOf of [forwards, backwards]) {
    const sorted = described
      .map(({ tool, words }) => ({ tool, words, key: keyOf(words) }))
      .sort((a, b) => compareText(a.key, b.key));
    for (const [index, one] of sorted.entries()) {
      const previous = sorted[index - 1];
      if (!previous) continue;
      const [a, b] = [clusterOf.get(previous.tool) ?? [previous.tool], clusterOf.get(one.tool) ?? [one.tool]];
      if (a === b || !(one.key === previous.key || areNearTwins(previous, one))) continue;
      const [larger, smaller] = a.length >= b.length ? [a, b] : [b, a];
      for (const tool of smaller) larger.push(tool);
      for (const tool of [larger[0] as Tool, ...smaller]) clusterOf.set(tool, larger);
    }
  }
  return [...new Set(clusterOf.values())];
}

/** They differ by a word or two, and by none that is in a tool's name, where it would be the very distinction. */
function areNearTwins(a: Described, b: Described): boolean {
  const length = Math.min(a.words.length, b.words.length);
  if (length < FEWEST_WORDS || Math.abs(a.words.length - b.words.length) > 2) return false;
  const [onlyA, onlyB] = [distinctive(a, b), distinctive(b, a)];
  // The same words in another order may well mean the opposite.
  if (onlyA.length + onlyB.length === 0 || onlyA.length + onlyB.length > 6) return false;
  const isInflection = (word: string, others: string[]) =>
    others.some((other) => isStartOf(word, other) || isStartOf(other, word));
  const differing = [
    ...onlyA.filter((word) => !isInflection(word, onlyB)),
    ...onlyB.filter((word) => !isInflection(word, onlyA)),
  ];
  const named = [a, b].flatMap(({ tool }) => nameWords(tool.tool_id));
  const isNamed = (word: string) => named.includes(word) || isInflection(word, named);
  return differing.length <= (length < 10 ? 1 : 2) && !differing.some(isNamed);
}

const isStartOf = (stem: string, word: string) => stem.length >= 3 && word.startsWith(stem);

function distinctive({ words }: Described, other: Described): string[] {
  const shared = new Set(other.words);
  return words.filter((word) => !shared.has(word));
}
