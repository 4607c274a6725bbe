import { summaryOf } from "../compress/index.js";
import { closest, getOwn, groupOf, looseName, nameWords, plural, type Tool, withoutUndefined } from "../model/index.js";
import {
  type Address,
  type IndexPage,
  indexPage,
  type ListPage,
  listPage,
  type ToolPage,
  type TopicPage,
  toolPage,
  topicPage,
} from "./help-pages.js";
import { MAX_GOAL_LENGTH } from "./help-tools.js";
import type { Scope } from "./scope.js";
import { CUSTOM_TOOLS } from "./sections.js";

const MAX_MATCHES = 8;
const MIN_SIMILARITY = 0.3;

type Kind = Parameters<Address>[0];

export interface Match {
  /** What to give `help` for this page. */
  topic: string;
  kind: Kind;
  summary?: string;
}

type Page = ToolPage | ListPage | TopicPage;

export type HelpReply =
  | ({ success: true } & (IndexPage | { kind: "matches"; matches: Match[] }))
  // `see_also` leads to the other pages of the same name.
  | ({ success: true; see_also?: string[] } & Page)
  | { success: false; error: string; suggestions: string[] };

/** Something that has a page. */
interface Subject {
  kind: Kind;
  id: string;
  /** Its id, and its display name if it has one. */
  names: string[];
  tools: Tool[];
}

/** Finds the page for what a model typed. It knows only what is in scope, so a hidden tool is an unknown topic. */
export class Help {
  readonly #scope: Scope;
  readonly #search: (text: string, limit: number) => string[];
  /** By `kind:id`. Where a name is shared, the earlier kind has it. */
  readonly #subjects = new Map<string, Subject>();

  constructor(scope: Scope, search: (text: string, limit: number) => string[]) {
    this.#scope = scope;
    this.#search = search;
    const { manifest, tools } = scope;
    for (const tool of tools) this.#add("tool", tool.tool_id, tool.title, tool);
    for (const tool of tools) {
      const { category } = tool;
      if (category !== undefined) this.#add("category", category, getOwn(manifest.categories, category)?.name, tool);
    }
    for (const tool of tools) {
      const group = groupOf(manifest, tool) ?? CUSTOM_TOOLS;
      this.#add("group", group, getOwn(manifest.groups, group)?.name, tool);
    }
    for (const id of scope.topics.keys()) this.#add("topic", id);
  }

  answer(topic: string): HelpReply {
    const asked = topic.trim().slice(0, MAX_GOAL_LENGTH);
    if (asked === "") {
      const groups = this.#all().filter(({ kind }) => kind === "group");
      const ids = groups.map(({ id }) => id);
      return { success: true, ...indexPage(this.#scope, ids, this.#address) };
    }
    const subject = this.#withId(asked)[0] ?? this.#subjects.get(asked) ?? this.#looselyNamed(asked);
    if (!subject) return this.#guess(asked);
    const others = this.#withId(subject.id).filter((other) => other !== subject);
    const see_also = others.length > 0 ? others.map(({ kind, id }) => this.#address(kind, id)) : undefined;
    // A copy, so that a caller who edits the reply does not edit the manifest.
    return structuredClone(withoutUndefined({ success: true, ...this.#page(subject), see_also }));
  }

  #add(kind: Kind, id: string, name?: string, tool?: Tool): void {
    const subject = this.#subjects.get(`${kind}:${id}`) ?? { kind, id, names: name ? [id, name] : [id], tools: [] };
    if (tool) subject.tools.push(tool);
    this.#subjects.set(`${kind}:${id}`, subject);
  }

  #all(): Subject[] {
    return [...this.#subjects.values()];
  }

  #withId(id: string): Subject[] {
    return ["tool", "category", "group", "topic"].flatMap((kind) => this.#subjects.get(`${kind}:${id}`) ?? []);
  }

  readonly #address: Address = (kind, id) => (this.#withId(id)[0]?.kind === kind ? id : `${kind}:${id}`);

  /** Takes another letter case, other separators (as in a name that a target made legal) and display names. */
  #looselyNamed(asked: string): Subject | undefined {
    const [, kind, name = asked] = /^(tool|category|group|topic):(.+)$/i.exec(asked) ?? [];
    const key = (text: string) => nameWords(text).join("");
    const wanted = key(name);
    const found = this.#all().filter(
      (subject) => (!kind || subject.kind === kind.toLowerCase()) && subject.names.some((own) => key(own) === wanted),
    );
    return wanted !== "" && found.every(({ id }) => id === found[0]?.id) ? found[0] : undefined;
  }

  #page({ kind, id, tools }: Subject): Page {
    if (kind === "topic") return topicPage(this.#scope, id);
    if (kind === "tool") return toolPage(this.#scope, tools[0] as Tool, this.#address);
    return listPage(this.#scope, kind, id, tools);
  }

  #guess(asked: string): HelpReply {
    const words = nameWords(asked);
    const all = this.#all();
    const nearest = closest(
      asked,
      all.flatMap(({ names }) => names),
    );
    const misspelt = all.filter(({ names }) => nearest && names.some((name) => looseName(name) === looseName(nearest)));
    const named = words.length === 0 ? [] : all.filter((subject) => this.#mentions(subject, words));
    const searched = this.#search(asked, MAX_MATCHES).flatMap((id) => this.#subjects.get(`tool:${id}`) ?? []);
    const isNamed = new Set(named);
    const namedFirst = [...named.filter(({ kind }) => kind !== "tool"), ...searched.filter((one) => isNamed.has(one))];
    const found = [...new Set([...misspelt, ...namedFirst, ...named, ...searched])].slice(0, MAX_MATCHES);

    // A made-up identifier often shares a word with some tool. That makes the tool a suggestion, not a match.
    const isIdentifier = words.length > 1 && !/\s/.test(asked);
    if (misspelt.length + named.length > 0 || (found.length > 0 && !isIdentifier)) {
      return { success: true, kind: "matches", matches: found.map((subject) => this.#match(subject)) };
    }
    const broad = [...all.filter(({ kind }) => kind !== "tool"), ...all];
    const suggestions = [...new Set([...alike(asked, all), ...found, ...broad])].slice(0, MAX_MATCHES);
    return {
      success: false,
      error: "There is no such tool or topic. Try a suggestion, or give no topic for the index.",
      suggestions: suggestions.map(({ kind, id }) => this.#address(kind, id)),
    };
  }

  /** Whether each of `words` begins a word of the subject's names, or of a topic's summary. */
  #mentions({ kind, id, names }: Subject, words: readonly string[]): boolean {
    const summary = kind === "topic" ? this.#scope.topics.get(id)?.summary : undefined;
    const own = nameWords([...names, summary ?? ""].join(" "));
    return words.every((word) => own.some((part) => (word.length < 3 ? part === word : part.startsWith(word))));
  }

  #match({ kind, id, tools }: Subject): Match {
    const { manifest, topics } = this.#scope;
    const topic = this.#address(kind, id);
    if (kind === "topic") return withoutUndefined({ topic, kind, summary: topics.get(id)?.summary });
    return {
      topic,
      kind,
      summary: kind === "tool" ? summaryOf(manifest, tools[0] as Tool) : plural(tools.length, "tool"),
    };
  }
}

/** The few subjects whose ids have the most trigrams in common with `asked`. */
function alike(asked: string, subjects: readonly Subject[]): Subject[] {
  const trigramsOf = (name: string) => {
    const letters = looseName(name);
    return new Set(Array.from({ length: letters.length - 2 }, (_, start) => letters.slice(start, start + 3)));
  };
  const wanted = trigramsOf(asked);
  const similarity = (trigrams: Set<string>) =>
    [...trigrams].filter((run) => wanted.has(run)).length / Math.max(trigrams.size, wanted.size);
  return subjects
    .map((subject) => ({ subject, share: similarity(trigramsOf(subject.id)) }))
    .filter(({ share }) => share >= MIN_SIMILARITY)
    .sort((a, b) => b.share - a.share)
    .slice(0, MAX_MATCHES / 2)
    .map(({ subject }) => subject);
}
