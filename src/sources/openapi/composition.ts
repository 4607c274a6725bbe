import { type Diagnostic, isRecord } from "../../core/model/index.js";
import type { Part } from "../workspace/index.js";
import type { Api } from "./api.js";
import { isReference } from "./references.js";

/** The schemas that all describe one value: `schema`, and what it reaches by `$ref` and `allOf`. Bases come first. */
export function layersOf({ references }: Api, schema: Part): Part[] {
  const layers: Part[] = [];
  const seen = new Set<unknown>();
  const pending = [{ part: schema, isOpened: false }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { part, isOpened } = next;
    if (isOpened) layers.push(part);
    if (seen.has(part.value) || !isRecord(part.value)) continue;
    seen.add(part.value);
    pending.push({ part, isOpened: true });
    const target = isReference(part) ? references.target(part) : undefined;
    const bases = [...(target ? [target] : []), ...part.at("allOf").items()];
    for (const base of bases.reverse()) pending.push({ part: base, isOpened: false });
  }
  return layers;
}

/** The outermost layer's value for `keyword`. */
export function keywordOf(api: Api, schema: Part, keyword: string): Part | undefined {
  return layersOf(api, schema)
    .map((layer) => layer.at(keyword))
    .findLast(({ exists }) => exists);
}

/** A schema's own properties. No version lets `properties` be a reference, but bundlers follow one, so authors write it. */
export function propertiesOf({ references }: Api, schema: Part, found: Diagnostic[] = []): Part[] {
  const written = schema.at("properties");
  if (!isReference(written)) return written.members();
  const borrowed = references.follow(written, found)?.members() ?? [];
  const message = '"properties" may not be a reference. It is followed, though other tools may refuse it.';
  found.push(written.at("$ref").diagnostic("repaired-openapi", message, "Refer to a whole schema, from `allOf`."));
  const own = written.members().filter(({ key }) => key !== "$ref");
  return [...borrowed.filter(({ key }) => !written.at(key).exists), ...own];
}

/** The properties that only one side sends. One layer may require what another marks so. */
export function namesMarked(api: Api, schema: Part, mark: "readOnly" | "writeOnly"): string[] {
  return layersOf(api, schema)
    .flatMap((layer) => propertiesOf(api, layer))
    .filter((property) => keywordOf(api, property, mark)?.flag)
    .map(({ key }) => key);
}

export function branchesOf(schema: Part): Part[] {
  return [...schema.at("oneOf").items(), ...schema.at("anyOf").items()];
}
