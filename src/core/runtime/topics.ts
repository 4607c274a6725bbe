import type { Topic } from "../model/index.js";
import { withoutUndefined } from "../model/index.js";

type Ids = Pick<ReadonlySet<string>, "has" | "size">;

/** A fenced block, or a sentence with the space after it. A line's end also ends a sentence. */
const PASSAGE = /```.*?```\n?|[^\n]*?(?:(?<!\d)[.!?] +|[。！？]|\n|$)/gs;
const NAME = /[\p{L}\p{N}_]+(?:[-./:][\p{L}\p{N}_]+)*/gu;
const PLAIN_WORD = /^\p{Ll}+$/u;

/** A topic is a guide across tools, so it loses the passages that name a hidden one. If nothing is left, it goes too. */
export function visibleTopics(topics: Record<string, Topic>, hidden: Ids): Map<string, Topic> {
  if (hidden.size === 0) return new Map(Object.entries(topics));
  const visible = new Map<string, Topic>();
  for (const [id, topic] of Object.entries(topics)) {
    const isSafe = (passage: string) => !namesOneOf(hidden, passage, topic.related ?? []);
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

/** A plain word such as "search" names a tool only when it is written as code, or the topic lists it as related. */
function namesOneOf(ids: Ids, text: string, related: readonly string[]): boolean {
  return [...text.matchAll(NAME)].some(({ 0: name, index }) => {
    const isCode = text[index - 1] === "`" || text[index + name.length] === "(";
    // Chinese and Japanese put no space around a name.
    const candidates = [name, ...name.split(/[^\w-]+/)];
    return candidates.some((id) => ids.has(id) && (isCode || !PLAIN_WORD.test(id) || related.includes(id)));
  });
}
