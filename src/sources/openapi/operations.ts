import type { Diagnostic } from "../../core/model/index.js";
import { closest } from "../../core/model/index.js";
import type { Part } from "../workspace/index.js";
import { type Api, mapAt, type Operation } from "./api.js";
import { isReference } from "./references.js";

const METHODS = ["get", "put", "post", "delete", "options", "head", "patch", "trace", "query"];
const ITEM_KEYS = ["$ref", "summary", "description", "servers", "parameters", "additionalOperations"];
const OPERATION_KEYS = `tags summary description externalDocs operationId parameters requestBody responses callbacks
  deprecated security servers consumes produces schemes`.split(/\s+/);

const isExtension = ({ key }: Part) => /^x-/i.test(key);

export function operationsOf(api: Api, found: Diagnostic[]): Operation[] {
  // Azure keeps the paths that differ only in their query under a key of its own.
  return ["paths", "x-ms-paths"]
    .flatMap((key) => mapAt(api, api.root.at(key), `"${key}"`, found)?.members() ?? [])
    .filter((written) => !isExtension(written))
    .flatMap((written) => {
      const own: Diagnostic[] = [];
      const operations = operationsAt(api, written, own);
      // The path stands in for the id of the tool that an error costs.
      for (const one of own) found.push(one.severity === "error" ? { ...one, tool: written.key } : one);
      return operations;
    });
}

function operationsAt(api: Api, written: Part, found: Diagnostic[]): Operation[] {
  const path = written.key;
  const item = mapAt(api, written, `The path "${path}"`, found);
  if (!item) return [];
  // A path item may have operations of its own beside a `$ref`.
  const members = [...item.members(), ...(isReference(written) ? written.members() : [])];
  const methods = new Map(
    item
      .at("additionalOperations")
      .members()
      .map((part) => [part.key.toUpperCase(), part]),
  );
  for (const member of members) {
    if (METHODS.includes(member.key.toLowerCase())) methods.set(member.key.toUpperCase(), member);
    else if (!ITEM_KEYS.includes(member.key) && !isExtension(member)) found.push(strayKey(member, path));
  }
  const shared = written.at("parameters").exists ? written : item;
  return [...methods].flatMap(([method, member]) => {
    const part = member.exists ? mapAt(api, member, `The operation ${method} ${path}`, found) : member;
    return part ? { method, path, part, item: shared, found: misspeltKeys(part) } : [];
  });
}

function strayKey(member: Part, path: string): Diagnostic {
  const meant = closest(member.key, [...METHODS, ...ITEM_KEYS]);
  const fix = meant ? `Did you mean "${meant}"?` : "Check its indentation, or start it with x-.";
  return member.diagnostic("misspelt-key", `"${member.key}" under "${path}" is no HTTP method, and is ignored.`, fix);
}

function misspeltKeys(operation: Part): Diagnostic[] {
  return operation.members().flatMap((member) => {
    const meant = OPERATION_KEYS.includes(member.key) || isExtension(member) ? "" : closest(member.key, OPERATION_KEYS);
    return meant
      ? member.diagnostic("misspelt-key", `Unknown key "${member.key}"; it is ignored.`, `Did you mean "${meant}"?`)
      : [];
  });
}
