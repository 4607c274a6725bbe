import type { SchemaObject } from "../../core/model/index.js";
import type { Part } from "../workspace/index.js";
import type { Api } from "./api.js";
import { branchesOf, keywordOf, layersOf, propertiesOf } from "./composition.js";

/** What a union's `discriminator` says about `branch`, as JSON Schema; nothing when the branch says so itself. */
export function discriminatorSchema(api: Api, union: Part, branch: Part): SchemaObject | undefined {
  const name = union.at("discriminator", "propertyName").text;
  if (name === undefined || !branch.at("$ref").exists) return undefined;
  const defaultMapping = union.at("discriminator", "defaultMapping");
  if (isNamedBy(defaultMapping, branch)) {
    // The default branch also stands for a value that is absent, or that no other branch has.
    const others = branchesOf(union).filter((other) => other.value !== branch.value && other.at("$ref").exists);
    const taken = others.flatMap((other) => tagOf(api, union, other, name).values);
    return taken.length > 0 ? { properties: { [name]: { not: { enum: taken } } } } : undefined;
  }
  const { values, isDeclared } = tagOf(api, union, branch, name);
  if (!isDeclared) return { properties: { [name]: { type: "string", enum: values } }, required: [name] };
  return defaultMapping.exists ? { required: [name] } : undefined;
}

const lastSegment = (ref = "") => ref.slice(ref.lastIndexOf("/") + 1);

function isNamedBy({ text }: Part, branch: Part): boolean {
  const ref = branch.at("$ref").text;
  return text === ref || text === lastSegment(ref);
}

/** The values that choose `branch`, and whether its own schema already holds the property to them. */
function tagOf(api: Api, union: Part, branch: Part, name: string) {
  const mapped = union
    .at("discriminator", "mapping")
    .members()
    .filter((mapping) => isNamedBy(mapping, branch));
  const values = mapped.length > 0 ? mapped.map(({ key }) => key) : [lastSegment(branch.at("$ref").text)];
  const declared = layersOf(api, branch).flatMap((layer) => propertiesOf(api, layer).filter(({ key }) => key === name));
  const isText = declared.every((part) => (keywordOf(api, part, "type")?.text ?? "string") === "string");
  // A list that all the branches inherit does not tell them apart.
  const fixed = declared
    .flatMap((part) => keywordOf(api, part, "const") ?? keywordOf(api, part, "enum") ?? [])
    .findLast((list) => list.items().length <= values.length || !list.texts().includes(values[0] ?? ""));
  return {
    values: fixed?.items().map(({ value = null }) => value) ?? values,
    isDeclared: !isText || fixed !== undefined,
  };
}
