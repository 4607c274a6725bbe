import { unescape as unescapeUrl } from "node:querystring";
import { type Binding, getOwn, type Json, type JsonObject, ToolregError } from "../../core/model/index.js";
import type { Endpoint } from "./endpoint.js";
import {
  contentOf,
  expansionOf,
  formText,
  jsonText,
  type Placed,
  type Placement,
  pairsOf,
  percentEncoded,
  plainText,
  unescaped,
} from "./serialise.js";

export interface HttpRequest extends Endpoint {
  method: string;
  body?: string | Blob | FormData;
}

/** These decide where a request goes, or how it is framed. */
const RESERVED_HEADER = /^(host|content-length|transfer-encoding|connection|upgrade|expect|keep-alive)$/i;
const DATA_URL = /^data:([^;,]*)(?:;[^;,]+)*?;base64,([\w+/=\s-]*)$/;

/** The request for a call of an OpenAPI tool. What `base` sets, no argument can replace. */
export function requestFor(binding: Binding, args: JsonObject, base: Endpoint): HttpRequest {
  const places = (binding.parameters ?? {}) as unknown as Record<string, Placement>;
  const placed = Object.entries(args).map(
    ([argument, value]): Placed => [getOwn(places, argument) ?? placeOfExtra(argument, binding), value],
  );
  const at = (where: string) => placed.filter(([place]) => place.in === where);

  const [template = "", fixedQuery] = String(binding.path).replace(/#.*/, "").split("?");
  const url = new URL(base.url);
  url.pathname = `${url.pathname.replace(/\/$/, "")}/${pathOf(template.replace(/^\//, ""), at("path"))}`;
  url.search = queryOf([url.search.slice(1), fixedQuery].filter(Boolean).join("&"), at("query"), at("querystring"));
  const headers = headersOf(base.headers, at("header"), at("cookie"));
  if (typeof binding.accept === "string" && !headers.has("accept")) headers.set("accept", binding.accept);
  const type = String(binding.content_type ?? "application/json");
  const body = at("body").length > 0 || binding.body_required ? bodyOf(type, at("body")) : undefined;
  // A form's type names its boundary, so `fetch` writes that one.
  const isTyped = body instanceof FormData || (body instanceof Blob && type.includes("*"));
  if (body !== undefined && !isTyped)
    headers.set("content-type", type.includes("*") ? "application/octet-stream" : type);
  return { method: String(binding.method), url, headers, body };
}

/** A body of named fields may be open to further ones. Any other argument would be lost. */
function placeOfExtra(name: string, { parameters = {}, content_type }: Binding): Placement {
  const places = Object.values(parameters as unknown as Record<string, Placement>);
  if (content_type && !places.some((place) => place.in === "body" && place.name === undefined))
    return { in: "body", name };
  throw new ToolregError(`The argument "${name}" has no place in the request.`, "Leave it out.");
}

function pathOf(template: string, parameters: Placed[]): string {
  const filled = template.replace(/\{([^{}]+)\}/g, (_, name: string) => {
    const parameter = parameters.find(([place]) => place.name === name);
    const keepSlashes = (text: string) => percentEncoded(text).replace(/%(2F|3A|40)/g, decodeURIComponent);
    const text = parameter ? expansionOf(parameter, parameter[0].allow_reserved ? keepSlashes : percentEncoded) : "";
    // An empty segment would name the collection instead of one of its members.
    if (text === "" || text.split("/").includes(""))
      throw new ToolregError(`The argument "${name}" leaves a part of the path empty.`);
    return text;
  });
  // Some servers decode a path before they resolve its dots, and some do it twice or drop `;…` first.
  const segments = unescapeUrl(unescapeUrl(filled)).split(/[/\\]/);
  if (segments.some((segment) => /^\.\.?(;|$)/.test(segment)))
    throw new ToolregError('A path argument may not hold "." or ".." as a segment.');
  return filled;
}

function queryOf(fixed: string, parameters: Placed[], whole: Placed[]): string {
  const keepReserved = (text: string) =>
    percentEncoded(text).replace(/%(2F|3A|3F|40|24|2C|5B|5D)/g, decodeURIComponent);
  const pairs = parameters.flatMap((one) =>
    pairsOf(one, percentEncoded, one[0].allow_reserved ? keepReserved : percentEncoded).map((pair) => pair.join("=")),
  );
  const texts = whole.map((one) =>
    (/urlencoded/.test(one[0].content_type ?? "") ? unescaped : percentEncoded)(contentOf(...one)),
  );
  const given = [...pairs, ...texts].join("&");
  const taken = new URLSearchParams(fixed);
  const repeated = [...new URLSearchParams(given).keys()].find((name) => taken.has(name));
  if (repeated !== undefined) throw new ToolregError(`The query parameter "${repeated}" is fixed.`, "Leave it out.");
  return [fixed, given].filter(Boolean).join("&");
}

function headersOf(fixed: Headers, parameters: Placed[], cookies: Placed[]): Headers {
  const headers = new Headers(fixed);
  for (const parameter of parameters) {
    const [{ name = "" }, value] = parameter;
    if (value === null || fixed.has(name) || RESERVED_HEADER.test(name)) continue;
    const text = expansionOf(parameter, unescaped);
    if (/[^\t\x20-\x7e\xa0-\xff]/.test(text))
      throw new ToolregError(`The argument "${name}" has a character that a header cannot carry.`);
    headers.set(name, text);
  }
  const taken = (fixed.get("cookie") ?? "").split(/; */).filter(Boolean);
  const keepSafe = (text: string) => text.replace(/[^!-~]|;/gu, percentEncoded);
  const pairs = cookies
    .flatMap((cookie) => pairsOf(cookie, percentEncoded, cookie[0].style === "cookie" ? keepSafe : percentEncoded))
    .filter(([name]) => !taken.some((cookie) => cookie.startsWith(`${name}=`)));
  if (pairs.length > 0) headers.set("cookie", [...taken, ...pairs.map((pair) => pair.join("="))].join("; "));
  return headers;
}

function bodyOf(type: string, fields: Placed[]): HttpRequest["body"] {
  const whole = fields.find(([{ name }]) => name === undefined)?.[1];
  if (/jsonl|ndjson|json-seq/.test(type) && Array.isArray(whole)) {
    return whole.map((item) => `${type.includes("json-seq") ? "\x1e" : ""}${jsonText(item)}\n`).join("");
  }
  if (/json/.test(type))
    return jsonText(whole === undefined ? Object.fromEntries(fields.map(([{ name }, value]) => [name, value])) : whole);
  if (typeof whole === "string") return DATA_URL.test(whole) ? fileOf(whole) : plainText(whole);
  const parts =
    whole === undefined
      ? fields
      : Object.entries(whole ?? {}).map(([name, value]): Placed => [{ in: "body", name }, value]);
  return type.startsWith("multipart/") ? multipartOf(parts) : formText(parts);
}

function multipartOf(fields: Placed[]): FormData {
  const form = new FormData();
  for (const [place, value] of fields) {
    const { name = "", content_type: type } = place;
    if (place.file) for (const file of [value].flat()) form.append(name, fileOf(file, type), name);
    else if (place.style || type) for (const pair of pairsOf([place, value], unescaped)) form.append(...pair);
    else for (const item of [value ?? []].flat()) form.append(name, plainText(item));
  }
  return form;
}

/** The content is the argument itself, or the bytes of a `data:` URL. No file on this machine is ever read. */
function fileOf(value: Json, declared?: string): Blob {
  const [, type, base64] = DATA_URL.exec(plainText(value)) ?? [];
  const content = base64 === undefined ? plainText(value) : Buffer.from(base64, "base64");
  return new Blob([content], { type: type || (/[*,]/.test(declared ?? "") ? undefined : declared) });
}
