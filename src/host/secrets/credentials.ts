import { nameWords } from "../../core/model/index.js";

/** A piece of a text that looks like a credential. `name` is what it was given under, or empty. */
export interface Credential {
  name: string;
  value: string;
  at: number;
}

export const MASK = "<redacted>";

const SECRET_WORD =
  /^(auth|authorization|bearer|cookie|credentials?|dsn|jwt|pat|pass|passphrase|pwd|sig|signature|key|webhook)$|(apikey|token|secret|passw(or)?d)$/;
const ABOUT_A_SECRET = /^(file|path|dir|sock|url|uri|type|mode|method|name|header|limit)$/;
const OTHER_KEY = /\b(project|space|issue|sort|primary|partition|cache|public) key$/;
const PATH = /^([~.]{0,2}|[a-z]:)[\\/]/i;
const SWITCH_OR_FILE = /^(true|false|yes|no|on|off|none|[01]|([~.]{0,2}|[a-z]:)[\\/][\w \\/.-]*\.\w{2,5})$/i;

const SCHEME = /^(?:bearer|basic|token|api-?key)\s+/i;
/** `--token=abc` or `Authorization: Bearer abc` as a whole argument, whose value may hold any character. */
const ASSIGNMENT = /^-*([\w-]+)(?:=(?!\S*\s)|: +)|^-+([\w-]+)=/;
/**
 * The same inside a query, a connection string, JSON or a shell command, where `--token abc` counts too. The lookahead
 * lets one pair start inside another.
 */
const PAIR = new RegExp(
  String.raw`(?<![\w-])-*([\w-]+)(?=(?:["']?(?:=|: *)|(?<=--[\w-]+) +(?!-))(["']?)(?:(?:bearer|basic|token) +)?` +
    String.raw`((?<=["'])[^"']+(?=\2)|[^\s"'&;]+))`,
  "dgi",
);
const IN_URL = /:\/\/(?:[^\s/:@]*:)?([^\s/]+)@/dg;
/** What follows `@`, `#` or `sha256:` pins a version. */
const LONG_WORD = /(?<![\w+@#-]|sha256:)[\w+-]{20,}=*/g;
const KNOWN_PREFIX = /^(sk-|[sr]k_(live|test)_|AIza|AKIA|hf_|npm_|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|eyJ)/;

export function isSecretName(name: string): boolean {
  const words = nameWords(name);
  // PWD alone is the working directory.
  if (name === "PWD" || OTHER_KEY.test(words.join(" "))) return false;
  return words.some((word) => SECRET_WORD.test(word)) && !ABOUT_A_SECRET.test(words.at(-1) ?? "");
}

const looksRandom = (word: string) => KNOWN_PREFIX.test(word) || (word.match(/\d[a-z]/gi) ?? []).length > 2;

/** The credentials in the value of a variable, header or flag called `name`, in order and without overlap. */
export function credentialsIn(name: string, text: string): Credential[] {
  const found = candidatesIn(name, text).sort((a, b) => a.at - b.at || b.value.length - a.value.length);
  let end = 0;
  return found.filter(({ value, at }) => {
    if (at < end || value === "" || SWITCH_OR_FILE.test(value)) return false;
    end = at + value.length;
    return true;
  });
}

function candidatesIn(name: string, text: string): Credential[] {
  if (isSecretName(name)) {
    const value = text.replace(SCHEME, "");
    return [{ name, value, at: text.length - value.length }];
  }
  const [assignment, word, flag] = ASSIGNMENT.exec(text) ?? [];
  const whole = assignment ? candidatesIn(word ?? flag ?? "", text.slice(assignment.length)) : [];
  // A path or an id may look random, and results have every right to repeat it.
  const mayBeRandom = !assignment && !PATH.test(text) && nameWords(name).at(-1) !== "id";
  const piece = (match: RegExpExecArray, group: number, label: string): Credential => ({
    name: label,
    value: match[group] ?? "",
    at: match.indices?.[group]?.[0] ?? match.index,
  });
  return [
    ...whole.map((one) => ({ ...one, at: one.at + (assignment?.length ?? 0) })),
    ...[...text.matchAll(PAIR)]
      .filter(([, key = ""]) => isSecretName(key) && !key.startsWith("no-"))
      .map((pair) => piece(pair, 3, pair[1] ?? "")),
    ...[...text.matchAll(IN_URL)].filter(([, user]) => user !== "git").map((match) => piece(match, 1, "password")),
    ...[...text.matchAll(LONG_WORD)]
      .filter(([word]) => mayBeRandom && looksRandom(word))
      .map((match) => piece(match, 0, "")),
  ];
}

/** Each argument under the flag before it, as in `--token abc`. */
export function namedArguments(args: readonly string[]): [name: string, text: string][] {
  return args.map((arg, index) => {
    const flag = /^-+([\w-]+)$/.exec(args[index - 1] ?? "")?.[1] ?? "";
    return [arg.startsWith("-") || flag.startsWith("no-") ? "" : flag, arg];
  });
}

/** Splits a command line at spaces outside quotes. */
export function commandWords(command: string): string[] {
  const words = command.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
}

/** `text` with each credential replaced. One that refers to a variable stays. */
export function replaceCredentials(name: string, text: string, replace: (found: Credential) => string): string {
  let [result, end] = ["", 0];
  for (const found of credentialsIn(name, text)) {
    const isReference = found.value.includes("${") || /\$\{[^}]*$/.test(text.slice(0, found.at));
    result += text.slice(end, found.at) + (isReference ? found.value : replace(found));
    end = found.at + found.value.length;
  }
  return result + text.slice(end);
}

/** A line of a file that declares servers, fit to be shown. Its columns stay where they are. */
export function maskLine(line: string): string {
  const mask = ({ value }: Credential) => (value.length < 6 || /^[[{]/.test(value) ? value : "*".repeat(value.length));
  const afterFlag = /(?<=["'\s[]--?([\w-]+)["']?,\s*["']?)[^\s"',\]]+/g;
  const withoutArguments = line.replace(afterFlag, (text, flag: string) => replaceCredentials(flag, text, mask));
  // The space keeps the line from being taken for one assignment.
  return replaceCredentials("", ` ${withoutArguments}`, mask).slice(1);
}
