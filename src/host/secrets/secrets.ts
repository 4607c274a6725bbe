import { unescape as unescapeUrl } from "node:querystring";
import { isRecord, type Json } from "../../core/model/index.js";
import { credentialsIn, MASK } from "./credentials.js";

const SHORTEST = 4;
/** Renewed tokens pile up in a gateway that runs for months. */
const MOST_KEPT = 500;

/** A password such as "postgres" is also a word, which a description has every right to use. */
const isWord = (value: string) => /^(\p{Lu}?\p{Ll}{1,11}|\p{Lu}{1,7}|\d{1,7})$/u.test(value);

/** What a server was given to authenticate with, so that none of it is saved or shown if the server repeats it. */
export class Secrets {
  readonly #certain = new Set<string>();
  readonly #possible = new Set<string>();
  #patterns: { certain?: RegExp; possible?: RegExp } | undefined;

  /** Takes in the credentials in the value of a variable, header or flag. */
  add(name: string, text: string): void {
    for (const { value } of credentialsIn(name, text)) {
      // `session=abc; theme=dark` may come back in pieces, and a URL's password decoded.
      const cookies = /^cookie$/i.test(name) ? value.split(";").map((pair) => pair.replace(/^[^=]*=/, "")) : [];
      for (const form of [value, unescapeUrl(value), ...cookies]) {
        this.suspect(form);
        if (!isWord(form)) keep(this.#certain, form);
      }
    }
  }

  /** Takes in a value that is kept out of messages, but left in results. */
  suspect(value: string): void {
    keep(this.#possible, value);
    this.#patterns = undefined;
  }

  /** For a message, where hiding too much does no harm. */
  hide(text: string): string {
    const { possible } = this.#compiled();
    return possible ? text.replace(possible, MASK) : text;
  }

  /** For what is saved or passed on. */
  removeFrom<T>(value: T): T {
    const { certain } = this.#compiled();
    return certain ? (masked(value as Json, certain) as T) : value;
  }

  #compiled() {
    this.#patterns ??= { certain: matcher(this.#certain), possible: matcher(this.#possible) };
    return this.#patterns;
  }
}

function keep(values: Set<string>, value: string): void {
  if (value.length >= SHORTEST) values.add(value);
  // The first half holds what the configuration gave, which stays.
  if (values.size > MOST_KEPT) values.delete([...values][MOST_KEPT / 2] as string);
}

function masked(value: Json, pattern: RegExp): Json {
  if (typeof value === "string") return value.replace(pattern, MASK);
  if (Array.isArray(value)) return value.map((item) => masked(item, pattern));
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [key.replace(pattern, MASK), masked(member, pattern)]),
  );
}

function matcher(values: Set<string>): RegExp | undefined {
  const forms = [...values]
    .flatMap((value) => [value, encodeURIComponent(value.toWellFormed()), JSON.stringify(value).slice(1, -1)])
    .sort((a, b) => b.length - a.length)
    .map((form) => form.replace(/[^\w\s]/g, "\\$&"));
  return forms.length > 0 ? new RegExp([...new Set(forms)].join("|"), "g") : undefined;
}
