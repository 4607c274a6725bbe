import { isRecord } from "../../core/model/index.js";
import type { Api } from "./api.js";
import type { Part } from "./part.js";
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

/** The properties that only the server sets. One layer may require what another marks so. */
export function readOnlyNames(api: Api, schema: Part): string[] {
  return layersOf(api, schema)
    .flatMap((layer) => layer.at("properties").members())
    .filter((property) => keywordOf(api, property, "readOnly")?.flag)
    .map(({ key }) => key);
}

export function branchesOf(schema: Part): Part[] {
  return [...schema.at("oneOf").items(), ...schema.at("anyOf").items()];
}

/** What a union's `discriminator` has to be for `branch`; nothing when the branch says so itself. */
export function discriminatorValues(api: Api, union: Part, branch: Part): string[] | undefined {
  const property = union.at("discriminator", "propertyName").text;
  const ref = branch.at("$ref").text;
  if (property === undefined || ref === undefined) return undefined;
  const name = ref.slice(ref.lastIndexOf("/") + 1);
  const mapped = union
    .at("discriminator", "mapping")
    .members()
    .filter(({ text }) => text === ref || text === name);
  const declared = layersOf(api, branch).flatMap((layer) => layer.at("properties", property).items());
  const fixed = declared.flatMap((part) => keywordOf(api, part, "const") ?? keywordOf(api, part, "enum") ?? []);
  const isText = declared.every((part) => (keywordOf(api, part, "type")?.text ?? "string") === "string");
  const values = mapped.length > 0 ? mapped.map(({ key }) => key) : [name];
  // A list that all the branches inherit does not tell them apart.
  const isOpen = fixed.every((list) => list.items().length > values.length && list.texts().includes(values[0] ?? ""));
  return isText && isOpen ? values : undefined;
}
