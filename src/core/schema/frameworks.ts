import { getOwn } from "../model/index.js";
import { matchesFormat } from "./formats.js";
import { patternProblem } from "./pattern/index.js";

// Frameworks publish a standard format's name, but accept more than the standard does. A call that the tool would take
// must not be refused on its way there. test/interop/calls.test.ts holds these to the real Pydantic and Zod.

/** The language of the code that will run a tool. */
export type Language = "python" | "javascript" | "unknown";

type Test = (text: string) => boolean;

function isUrl(text: string): boolean {
  // `URL.canParse` misreads Latin-1 text in some versions of Node 20.
  try {
    return Boolean(new URL(text));
  } catch {
    return false;
  }
}

const asAscii = (text: string) => text.replace(/[^\0-\x7f\s]/gu, "a");

/** With or without seconds and a zone. */
const isTime: Test = (text) => matchesFormat("iso-time", text.replace(/^\d\d:\d\d(?!:)/, "$&:00").replace(",", "."));

const isDateTime: Test = (text) =>
  matchesFormat("date", text.slice(0, 10)) && /^[Tt _]$/.test(text.charAt(10)) && isTime(text.slice(11));

const AMOUNT = String.raw`[-+]?\d+(?:[.,]\d+)?`;
const DURATION = new RegExp(`^[-+]?P(?=.*\\d)(?:${AMOUNT}[YMWD])*(?:T(?:${AMOUNT}[HMS])*)?$`);
const TIMEDELTA = /^[-+]?(?=\d)(?:\d+ ?[dD](?:ays?)?(?:,? ?(?=\d)|$))?(?:\d+:[0-5]\d(?::[0-5]\d(?:[.,]\d+)?)?)?$/;

const COMMON: Record<string, Test> = {
  "date-time": isDateTime,
  time: isTime,
  duration: (text) => DURATION.test(text),
  uri: isUrl,
  url: isUrl,
  "uri-reference": (text) => matchesFormat("uri-reference", asAscii(text).replace(/[[\]|]/g, "a")),
  email: (text) => matchesFormat("email", asAscii(text)),
};

const PYDANTIC: Record<string, Test> = {
  "date-time": (text) => matchesFormat("date", text),
  date: (text) => isDateTime(text) && /^.{11}00:00(?::00(?:\.0+)?)?(?:$|[Zz+-])/.test(text),
  duration: (text) => TIMEDELTA.test(text),
  email: (text) => matchesFormat("email", asAscii(/^[^<>]*<([^<>]+)>$/.exec(text)?.[1] ?? "")),
  uuid: (text) => /^[\da-f]{32}$/i.test(text) || matchesFormat("uuid", text.replace(/^\{(.*)\}$/, "$1")),
  ipv6: (text) => matchesFormat("ipv6", text.replace(/%[^%/]+$/, "")),
  regex: (text) => patternProblem(text) === undefined,
};

/** Whether a framework of that language takes `text`, which the standard format does not. */
export function frameworkAccepts(language: Language, format: string, text: string): boolean {
  const tables = language === "python" ? [COMMON, PYDANTIC] : [COMMON];
  return tables.some((table) => getOwn(table, format)?.(text));
}
