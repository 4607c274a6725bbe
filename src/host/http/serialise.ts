import { isRecord, type Json, restoreNumbers } from "../../core/model/index.js";

/** Where an argument goes, as docs/reference/json.md describes an entry of a binding's `parameters`. */
export interface Placement {
  in: string;
  name?: string;
  style?: string;
  explode?: boolean;
  allow_reserved?: boolean;
  content_type?: string;
  file?: boolean;
}

export type Placed = [Placement, Json];
type Escape = (text: string) => string;

const DELIMITERS: Record<string, string> = { spaceDelimited: " ", pipeDelimited: "|", tabDelimited: "\t" };

export const jsonText = (value: unknown) => restoreNumbers(JSON.stringify(value));

/** Text as it is, and anything else as JSON. A protected number is a string too, and loses its quotes. */
export function plainText(value: Json): string {
  const json = jsonText(value);
  return typeof value === "string" && json.startsWith('"') ? value : json;
}

export const unescaped: Escape = (text) => text;
export const percentEncoded: Escape = (text) => encodeURIComponent(text.toWellFormed());

/** The value in its own media type. */
export function contentOf({ content_type = "" }: Placement, value: Json): string {
  if (/x-www-form-urlencoded/.test(content_type) && isRecord(value)) {
    return formText(Object.entries(value).map(([name, member]) => [{ in: "body", name }, member]));
  }
  return /json/.test(content_type) ? jsonText(value) : plainText(value);
}

/** The escaped name and value pairs of a query, a cookie or a form. */
export function pairsOf([place, value]: Placed, escapeName: Escape, escapeValue = escapeName): [string, string][] {
  const { name = "", style = "form", explode = style === "form" || style === "cookie" } = place;
  const pair = (key: string, member: Json): [string, string] => [escapeName(key), escapeValue(plainText(member))];
  if (place.content_type) return [[escapeName(name), escapeValue(contentOf(place, value))]];
  if (value === null) return [];
  if (typeof value !== "object") return [pair(name, value)];
  if (style === "deepObject") return bracketed(name, value).map((one) => pair(...one));
  if (explode)
    return Array.isArray(value)
      ? value.map((item) => pair(name, item))
      : Object.entries(value).map((one) => pair(...one));
  const delimiter = DELIMITERS[style];
  return [[escapeName(name), itemsOf(value, false, escapeValue).join(delimiter ? escapeName(delimiter) : ",")]];
}

export function formText(fields: Placed[]): string {
  return fields.flatMap((field) => pairsOf(field, percentEncoded).map((pair) => pair.join("="))).join("&");
}

/** A path segment or a header, in the styles `simple`, `label` and `matrix`. */
export function expansionOf([place, value]: Placed, encode: Escape): string {
  const { name = "", style, explode = false } = place;
  const items = place.content_type ? [encode(contentOf(place, value))] : itemsOf(value, explode, encode);
  if (style === "label") return `.${items.join(explode ? "." : ",")}`;
  if (style !== "matrix") return items.join(DELIMITERS[style ?? ""] ? encode(DELIMITERS[style ?? ""] ?? "") : ",");
  if (!explode) return `;${encode(name)}=${items.join(",")}`;
  return items.map((item) => (isRecord(value) ? `;${item}` : `;${encode(name)}=${item}`)).join("");
}

function itemsOf(value: Json, explode: boolean, encode: Escape): string[] {
  const text = (item: Json) => encode(plainText(item));
  if (!isRecord(value)) return (Array.isArray(value) ? value : value === null ? [] : [value]).map(text);
  return Object.entries(value).flatMap((entry) => (explode ? entry.map(text).join("=") : entry.map(text)));
}

/** `a[b][0]=c`. OpenAPI defines one level, and the APIs that use this style take any depth. */
function bracketed(name: string, value: Json): [string, Json][] {
  if (typeof value !== "object" || value === null) return [[name, value ?? ""]];
  return Object.entries(value).flatMap(([key, member]) => bracketed(`${name}[${key}]`, member));
}
