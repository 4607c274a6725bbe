import { unescape as unescapeUrl } from "node:querystring";
import { isRecord, type Json, nameWords } from "../../core/model/index.js";
import { endpointOf, type McpServer } from "./server.js";

const MASK = "<redacted>";
const SHORTEST = 4;
const SECRET_WORD =
  /^(auth|authorization|bearer|cookie|credentials?|pat|pass|sig|signature|key)$|(apikey|token|secret|passw(or)?d)$/;
const ABOUT_A_SECRET = /^(file|path|dir|sock|url|uri|type|mode|method|name|header|limit)$/;

type Named = [name: string, value: string];

/** What a server was given to authenticate with, so that none of it is saved or shown if the server repeats it. */
export class Secrets {
  readonly #certain: RegExp | undefined;
  readonly #possible: RegExp | undefined;

  constructor(server: McpServer, environment: NodeJS.ProcessEnv) {
    const given = "url" in server ? givenOverHttp(server.url, server.headers) : givenInCommand(server.command);
    const inherited = "url" in server ? [] : Object.entries(environment).flatMap(secretsOfVariable);
    // A password such as "postgres" is also a word, which a description has every right to use.
    const isWord = (value: string) => /^(\p{Lu}?\p{Ll}{1,11}|\d{1,7})$/u.test(value);
    const named = [...given, ...inherited].filter(([name, value]) => isSecretName(name) || looksRandom(value));
    this.#certain = matcher(named.map(([, value]) => value).filter((value) => !isWord(value)));
    this.#possible = matcher(
      [...("url" in server ? given.filter(([name]) => name !== "") : []), ...named].map(([, value]) => value),
    );
  }

  /** For a message, where hiding too much does no harm. */
  hide(text: string): string {
    return this.#possible ? text.replace(this.#possible, MASK) : text;
  }

  /** For what is saved. */
  removeFrom(value: Json): Json {
    const certain = this.#certain;
    if (!certain) return value;
    if (typeof value === "string") return value.replace(certain, MASK);
    if (Array.isArray(value)) return value.map((item) => this.removeFrom(item));
    if (!isRecord(value)) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, member]) => [key.replace(certain, MASK), this.removeFrom(member)]),
    );
  }
}

function isSecretName(name: string): boolean {
  const words = nameWords(name);
  return words.some((word) => SECRET_WORD.test(word)) && !ABOUT_A_SECRET.test(words.at(-1) ?? "");
}

const looksRandom = (value: string) => /^[\w+=-]{20,}$/.test(value) && (value.match(/\d[a-z]/gi) ?? []).length > 2;

function matcher(values: string[]): RegExp | undefined {
  const forms = values
    .filter((value) => value.length >= SHORTEST)
    .flatMap((value) => [value, encodeURIComponent(value.toWellFormed()), JSON.stringify(value).slice(1, -1)])
    .sort((a, b) => b.length - a.length)
    .map((form) => form.replace(/[^\w\s]/g, "\\$&"));
  return forms.length > 0 ? new RegExp(forms.join("|"), "g") : undefined;
}

function givenOverHttp(address: string, given?: Record<string, string>): Named[] {
  const { url, headers } = endpointOf(address, given);
  const segments = url.pathname.split("/").map((segment): Named => ["", segment]);
  return [...segments, ...url.searchParams, ...passwordsIn(address), ...[...headers].flatMap(withParts)];
}

/** `Bearer abc` and `session=abc; theme=dark` may come back in pieces. */
function withParts([name, value]: Named): Named[] {
  const parts =
    name === "cookie" ? value.split(";").map((pair) => pair.replace(/^[^=]*=/, "")) : [value.replace(/^\w+ +/, "")];
  return [value, ...parts].map((part) => [name, part]);
}

function passwordsIn(text: string): Named[] {
  const passwords = [...text.matchAll(/:\/\/(?:[^\s/:@]*:)?([^\s/@]+)@/g)].map(([, password]) => password as string);
  return passwords.flatMap((password) => [password, unescapeUrl(password)]).map((password) => ["password", password]);
}

/** `--token abc`, `TOKEN=abc`, `--header "Authorization: Bearer abc"` and `?key=abc`. */
function givenInCommand(command: string): Named[] {
  const words = (command.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? []).map((word) => word.replace(/["']/g, ""));
  const named = words.flatMap((word, index): Named[] => {
    const flag = words[index - 1] ?? "";
    const pairs = word
      .split(/[?&]/)
      .concat(word)
      .flatMap((piece): Named[] => {
        const [, name, value] = /^(?:--[\w-]+=(?=[\w-]+[=:].))?([\w-]+)(?:=|: *)(.+)$/s.exec(piece) ?? [];
        return name && value ? withParts([name, value]) : [];
      });
    return word.startsWith("-") ? pairs : [[flag.startsWith("-") ? flag : "", word], ...pairs];
  });
  return [...named, ...passwordsIn(command)];
}

function secretsOfVariable([name, value = ""]: [string, string | undefined]): Named[] {
  return [...(isSecretName(name) && value.length >= 8 ? withParts([name, value]) : []), ...passwordsIn(value)];
}
