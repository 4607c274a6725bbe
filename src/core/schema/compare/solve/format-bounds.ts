/**
 * Formats are code, so they are reasoned about through two patterns: every text that matches `inner` has the format,
 * and every text that has the format matches `outer`.
 */
export interface FormatBounds {
  inner: string;
  outer: string;
  /** Formats that accept all that this one does. */
  within?: string[];
}

const whole = (inner: string, outer = inner, ...within: string[]) => ({
  inner: `^(?:${inner})$`,
  outer: `^(?:${outer})$`,
  within,
});

const ANY = "[^]*";
const HEX = "[0-9a-fA-F]";
const MONTH = "(?:0[1-9]|1[0-2])";
const DATE = String.raw`\d{4}-(?:${MONTH}-(?:0[1-9]|1\d|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31)`;
const ANY_DATE = String.raw`(?:${DATE}|\d{4}-02-29)`;
const CLOCK = String.raw`(?:[01]\d|2[0-3]):[0-5]\d`;
const TIME = String.raw`${CLOCK}:[0-5]\d(?:\.\d{1,9})?`;
const ANY_TIME = String.raw`\d\d:\d\d:\d\d(?:\.\d+)?`;
const ZONE = `(?:[zZ]|[+-]${CLOCK})`;
const ANY_ZONE = String.raw`(?:[zZ]|[+-]\d\d(?::?\d\d)?)`;
const OCTET = String.raw`(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)`;
const LABEL = "[a-zA-Z0-9](?:[a-zA-Z0-9-]*[a-zA-Z0-9])?";
const ATOM = "[a-zA-Z0-9!#$%&'*+/=?^_`{|}~-]+";
const PATH = String.raw`(?:/[\w.~-]*)*(?:\?[\w=&]*)?(?:#\w*)?`;
const URI = String.raw`[a-zA-Z][a-zA-Z0-9+.-]*:(?://[\w.-]+(?::\d+)?|[\w@:.-]+)${PATH}`;
const POINTER = "(?:/(?:[^~/]|~0|~1)*)*";
const BASE64 = "[A-Za-z0-9+/]";

export const FORMAT_BOUNDS: ReadonlyMap<string, FormatBounds> = new Map(
  Object.entries({
    date: whole(DATE, ANY_DATE),
    time: whole(TIME + ZONE, ANY_TIME + ANY_ZONE, "iso-time"),
    "iso-time": whole(`${TIME}${ZONE}?`, `${ANY_TIME}${ANY_ZONE}?`),
    "date-time": whole(
      `${DATE}[Tt ]${TIME}${ZONE}`,
      String.raw`${ANY_DATE}[Tt\s]${ANY_TIME}${ANY_ZONE}`,
      "iso-date-time",
    ),
    "iso-date-time": whole(`${DATE}[Tt ]${TIME}${ZONE}?`, String.raw`${ANY_DATE}[Tt\s]${ANY_TIME}${ANY_ZONE}?`),
    duration: whole(String.raw`P(?:\d+[YMDW]|(?:\d+D)?T\d+[HMS])`, String.raw`P[\dYMDTHSW]+[YMDHSW]`),
    uri: whole(URI, "[a-zA-Z][a-zA-Z0-9+.-]*:[!-~]*", "uri-reference"),
    "uri-reference": whole(String.raw`${URI}|[\w.-]*${PATH}`, "[!-~]*"),
    "uri-template": whole(String.raw`(?:[\w/:.?=&-]|\{\w+\})*`, String.raw`[^\x00-\x20]*`),
    url: whole(String.raw`(?:https?|ftp)://[a-z]+\.[a-z]{2,}(?:/[!-~é]*)?`, "[^:]{3,5}://[^]+"),
    email: whole(String.raw`${ATOM}(?:\.${ATOM})*@(?:${LABEL}\.)+${LABEL}`),
    hostname: whole("[a-zA-Z0-9]{1,40}(?:[.-][a-zA-Z0-9]{1,5}){0,3}", "[a-zA-Z0-9][a-zA-Z0-9.-]{0,253}"),
    ipv4: whole(String.raw`(?:${OCTET}\.){3}${OCTET}`),
    ipv6: whole(
      `(?:${HEX}{1,4}:){7}${HEX}{1,4}|(?:${HEX}{1,4})?::(?:${HEX}{1,4})?`,
      "[0-9a-fA-F]{0,4}:[0-9a-fA-F:.]{1,43}",
    ),
    regex: whole(String.raw`[\w .-]*`, ANY),
    uuid: whole(`(?:[uU][rR][nN]:[uU][uU][iI][dD]:)?${HEX}{8}-(?:${HEX}{4}-){3}${HEX}{12}`),
    "json-pointer": whole(POINTER),
    "json-pointer-uri-fragment": whole(String.raw`#(?:/\w*)*`, "#(?:/[!-~]*)?"),
    "relative-json-pointer": whole(`(?:0|[1-9][0-9]*)(?:#|${POINTER})`),
    byte: whole(`(?:${BASE64}{4})*(?:${BASE64}{2}==|${BASE64}{3}=)?`, ANY),
  }),
);
