const NAME = /[\p{L}\p{N}_]+(?:[-./:][\p{L}\p{N}_]+)*/gu;
const PLAIN_WORD = /^\p{Lu}?\p{Ll}+$/u;

/** A place where a text names a tool. */
export interface Mention {
  id: string;
  start: number;
  end: number;
}

/** `known` are ids that the text is known to speak of. */
export type FindMentions = (text: string, known?: readonly string[]) => Mention[];

/**
 * Finds `ids` in prose, in any letter case. An id that is a plain word, such as `search`, counts only where it is
 * written as code. A name that is exactly one of `others` is not a mention.
 */
export function mentionsOf(ids: Iterable<string>, others: { has(name: string): boolean }): FindMentions {
  const byLowerCase = new Map([...ids].map((id) => [id.toLowerCase(), id]));
  if (byLowerCase.size === 0) return () => [];
  return (text, known = []) =>
    [...text.matchAll(NAME)].flatMap(({ 0: whole, index }) => {
      if (others.has(whole)) return [];
      const isCode = text[index - 1] === "`" || text[index + whole.length] === "(";
      const mention = (name: string, start: number): Mention[] => {
        const id = others.has(name) ? undefined : byLowerCase.get(name.toLowerCase());
        if (id === undefined) return [];
        const isProse = PLAIN_WORD.test(id) && !isCode && !known.includes(id);
        const isProperName = name === id && id !== id.toLowerCase();
        return isProse && !isProperName ? [] : [{ id, start, end: start + name.length }];
      };
      const found = mention(whole, index);
      // Chinese and Japanese put no space around a name.
      return found.length > 0
        ? found
        : [...whole.matchAll(/[\w-]+/g)].flatMap((part) => mention(part[0], index + part.index));
    });
}
