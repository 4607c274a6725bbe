import type { FindMentions, Topic } from "../model/index.js";
import { withoutUndefined } from "../model/index.js";

/** A fenced block, or a sentence with the space after it. A line's end also ends a sentence. */
const PASSAGE = /```.*?```\n?|[^\n]*?(?:(?<!\d)[.!?] +|[。！？]|\n|$)/gs;

/** A topic is a guide across tools, so it loses the passages that name a hidden one. If nothing is left, it goes too. */
export function visibleTopics(topics: Record<string, Topic>, hiddenIn: FindMentions): Map<string, Topic> {
  const visible = new Map<string, Topic>();
  for (const [id, topic] of Object.entries(topics)) {
    const isSafe = (passage: string) => hiddenIn(passage, topic.related).length === 0;
    const scrub = (text: string) => (isSafe(text) ? text : keepPassages(text, isSafe));
    const content = scrub(topic.content);
    if ((content === "" && topic.content !== "") || !isSafe(id)) continue;
    const summary = scrub(topic.summary ?? "") || undefined;
    visible.set(id, withoutUndefined({ ...topic, summary, content }));
  }
  return visible;
}

function keepPassages(text: string, isKept: (passage: string) => boolean): string {
  const kept = text.replace(PASSAGE, (passage, index: number) => {
    const endsLongerLine = passage.endsWith("\n") && index > 0 && text[index - 1] !== "\n";
    return isKept(passage) ? passage : endsLongerLine ? "\n" : "";
  });
  return kept.trim();
}
