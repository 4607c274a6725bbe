import { compareText, nameWords } from "../../core/model/index.js";
import type { Operation } from "./api.js";
import { Names } from "./names.js";

const BOILERPLATE = /^(api|rest|v\d+(\.\d+)*)$/i;

/** A distinct id for each operation. The order in which the document lists them has no say. */
export function toolIds(operations: Operation[]): Map<Operation, string> {
  const sorted = operations.toSorted((a, b) => compareText(a.path, b.path) || compareText(a.method, b.method));
  const names = new Names();
  const ids = new Map<Operation, string>();
  for (const operation of sorted) {
    const id = givenId(operation);
    if (id && names.claim(id)) ids.set(operation, id);
  }
  for (const operation of sorted.filter((unnamed) => !ids.has(unnamed))) {
    const short = shortId(operation);
    const id = names.claim(short) ? short : names.claimLike(idFrom(operation.method, segmentsOf(operation.path)));
    ids.set(operation, id);
    if (!givenId(operation)) continue;
    const written = operation.part.at("operationId");
    const message = `Another operation also has the id "${givenId(operation)}", so this one is called "${id}".`;
    operation.found.push(written.diagnostic("repaired-openapi", message, "Give each operation an id of its own."));
  }
  return ids;
}

/** `repos/get` becomes `repos_get`. */
function givenId({ part }: Operation): string {
  const words = part.at("operationId").text?.match(/[\p{L}\p{M}\p{N}_.-]+/gu) ?? [];
  return words.join("_");
}

const segmentsOf = (path: string) => path.split("/").filter(Boolean);
const isParameter = (segment: string) => /^\{[^{}]*\}$/.test(segment);

/** Without a leading `/api/v1`, and with only the parameters that end the path. */
function shortId({ method, path }: Operation): string {
  const all = segmentsOf(path);
  const start = all.findIndex((segment) => !BOILERPLATE.test(segment));
  const segments = all.slice(Math.max(start, 0));
  const lastWord = segments.findLastIndex((segment) => !isParameter(segment));
  const telling = segments.filter((segment, index) => index > lastWord || !isParameter(segment));
  return idFrom(method, telling);
}

function idFrom(method: string, segments: string[]): string {
  const words = segments.flatMap((segment, index) => {
    const link = isParameter(segments[index - 1] ?? "") ? "and" : "by";
    return isParameter(segment) ? [link, ...nameWords(segment)] : nameWords(segment);
  });
  return [...nameWords(method), ...(words.length > 0 ? words : ["root"])].join("_");
}
