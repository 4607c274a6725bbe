/** Quoted text, code, JSON and links. An apostrophe inside a word opens and closes nothing. */
const LITERALS =
  /``.+?``|`[^`]*`|(?<![\p{L}\p{N}])'(?:[^']|(?<=\p{L})'(?=\p{L}))*'(?!\p{L})|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}|\[(?:[^[\]]|\[[^[\]]*\])*\]|"[^"]*"|“[^”]*”|\bhttps?:\/\/[^\s)]*[^\s).,;]|[\ue000-\uf8ff\ufdd0-\ufdef]/gu;

/** For a regular expression: the one character that stands for a literal. */
export const LITERAL = "[\\ue000-\\uf8ff]";
const PLACEHOLDERS = new RegExp(LITERAL, "g");
const FIRST_PLACEHOLDER = 0xe000;
const MOST_LITERALS = 0x1900;

/** A sentence in which each literal is one character, so that no rule can cut one or read a word inside it. */
export class Masked {
  readonly text: string;
  readonly #literals: string[] = [];

  constructor(sentence: string) {
    this.text = sentence.replace(LITERALS, (literal) =>
      this.#literals.length < MOST_LITERALS
        ? String.fromCharCode(FIRST_PLACEHOLDER + this.#literals.push(literal) - 1)
        : literal,
    );
  }

  /** `part` with its literals back. Backticks around a plain name or a quoted string go. */
  restore(part: string): string {
    return part.replace(PLACEHOLDERS, (placeholder) => {
      const literal = this.#literals[placeholder.charCodeAt(0) - FIRST_PLACEHOLDER] ?? "";
      return tightJson(literal)
        .replace(/^``?("[^`]*"|'[^`]*'|[A-Za-z][\w-]*\w)``?$/, "$1")
        .replace(/^``([^`]+)``$/, "`$1`");
    });
  }

  /** The literals in `part`, without their quotes. */
  valuesIn(part: string): string[] {
    return (part.match(PLACEHOLDERS) ?? []).map((one) => this.restore(one).replace(/^["'`“]+|["'`”]+$/g, ""));
  }
}

/** JSON without the spaces between its tokens. Any other text is left as it is. */
export function tightJson(text: string): string {
  return /^[{[][\s{]*"/.test(text) ? text.replace(/("(?:[^"\\]|\\.)*")|\s+/g, "$1") : text;
}
