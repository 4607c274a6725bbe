import type { Part } from "../workspace/index.js";
import type { Api } from "./api.js";
import { branchesOf, keywordOf, layersOf } from "./composition.js";
import type { Placement } from "./inputs.js";

/** Swagger 2's `collectionFormat` as a style. Its `csv` and `multi` are the default style. */
const DELIMITED = new Map(Object.entries({ ssv: "spaceDelimited", tsv: "tabDelimited", pipes: "pipeDelimited" }));

/** How a value is written as text, with the defaults filled in. A plain value in the usual style needs none. */
export function serialisation(api: Api, place: Placement["in"], settings: Part, schema: Part): Partial<Placement> {
  const usual = place === "path" || place === "header" ? "simple" : "form";
  const format = settings.at("collectionFormat").text ?? "csv";
  const style = settings.at("style").text ?? DELIMITED.get(format) ?? usual;
  const explodes = api.version === "2.0" ? format === "multi" : ["form", "cookie", "deepObject"].includes(style);
  return {
    ...((style !== usual || !isPlain(api, schema)) && { style, explode: settings.at("explode").flag ?? explodes }),
    allow_reserved: settings.at("allowReserved").flag || undefined,
  };
}

function isPlain(api: Api, schema: Part): boolean {
  const branches = layersOf(api, schema).flatMap(branchesOf);
  return (branches.length > 0 ? branches : [schema]).every((branch) => {
    const types = keywordOf(api, branch, "type")?.texts();
    return types?.every((type) => !/^(array|object)$/i.test(type));
  });
}

/** Whether the value is a file's content, or a list of such. */
export function isFile(api: Api, schema: Part): boolean {
  return [schema, ...layersOf(api, schema).flatMap(branchesOf)].some((branch) => {
    const value = keywordOf(api, branch, "items") ?? branch;
    const said = (keyword: string) => keywordOf(api, value, keyword)?.text;
    return (
      said("type") === "file" || said("format") === "binary" || (said("contentMediaType") && !said("contentEncoding"))
    );
  });
}

export const isJson = (mediaType: string) => /[/+]json\s*(;|$)/i.test(mediaType);
/** JSON Lines and its kin: a list, written as one JSON value after another. */
export const isJsonSequence = (mediaType: string) =>
  /[/+](x-)?(jsonl|jsonlines|ndjson|json-seq)\s*(;|$)/i.test(mediaType);
export const isBinary = (mediaType: string) =>
  /^(image|audio|video|font)\/|^application\/(octet-stream|pdf|zip|gzip)$/i.test(mediaType);
export const isMultipart = (mediaType: string) => /^multipart\//i.test(mediaType);
export const isUrlEncoded = (mediaType: string) => /^application\/x-www-form-urlencoded/i.test(mediaType);

const PREFERENCES = [
  (type: string) => /^application\/json\s*(;|$)/i.test(type),
  (type: string) => isJson(type) && !type.includes("*"),
  isUrlEncoded,
  isMultipart,
  (type: string) => !type.includes("*"),
];

/** The one that is the easiest to make from JSON arguments. */
export function preferredMediaType(offered: string[]): string | undefined {
  return PREFERENCES.map((isPreferred) => offered.find(isPreferred)).find(Boolean) ?? offered[0];
}
