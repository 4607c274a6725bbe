import { canonicalJson, nameWords, type SchemaObject, type Tool } from "../core/model/index.js";
import { countRefs, definitionName, resolveRef } from "../core/schema/index.js";
import { type Type, TypeReader } from "./types.js";

/** A type with a name. `nameOf` gives the name of each reference in it. */
export interface NamedType {
  name: string;
  description?: string;
  type: Type;
  nameOf(ref: string): string;
}

export interface TypedTool {
  tool: Tool;
  argumentsType: string;
  /** Absent without an output schema. */
  resultType?: string;
}

/** Hands out identifiers, each once. */
export class Names {
  readonly #taken: Set<string>;

  constructor(reserved: Iterable<string>) {
    this.#taken = new Set(reserved);
  }

  take(wanted: string): string {
    let name = wanted;
    for (let count = 2; this.#taken.has(name); count++) name = `${wanted}_${count}`;
    this.#taken.add(name);
    return name;
  }
}

/** The words of a name, in the letters that every language takes in an identifier. */
export function identifierWords(name: string): string[] {
  const words = nameWords(name.normalize("NFKD").replace(/\p{M}/gu, "")).flatMap((w) => w.match(/[a-z\d]+/g) ?? []);
  return /^[a-z]/.test(words[0] ?? "") ? words : ["tool", ...words];
}

export const pascalCase = (name: string) =>
  identifierWords(name)
    .map((word) => word.charAt(0).toUpperCase() + word.slice(1))
    .join("");

/** Names the types of the tools' schemas. A definition that several tools repeat is declared once. */
export function declareTypes(tools: readonly Tool[], names: Names): { tools: TypedTool[]; types: NamedType[] } {
  const types: NamedType[] = [];
  const shared = new Map<string, string>();

  const declare = (root: SchemaObject, rootName: string, description?: string) => {
    const reader = new TypeReader(root);
    const byRef = new Map([["#", rootName]]);
    const nameOf = (ref: string) => byRef.get(ref) ?? rootName;
    const refs = [...countRefs(root).keys()];
    for (const ref of refs.filter((one) => one !== "#")) {
      const key = identityOf(ref, root, rootName);
      const name = shared.get(key) ?? names.take(pascalCase(definitionName(ref) ?? ""));
      byRef.set(ref, name);
      if (shared.has(key)) continue;
      shared.set(key, name);
      const definition = reader.definition(ref);
      const description = typeof definition === "object" ? definition.description : undefined;
      types.push({ name, description, type: reader.typeOf(definition), nameOf });
    }
    types.push({ name: rootName, description, type: reader.typeOf(root), nameOf });
    return rootName;
  };

  // Tools are named first, so that no definition can take a tool's name.
  const named = tools.map((tool) => ({
    tool,
    argumentsType: names.take(`${pascalCase(tool.tool_id)}Arguments`),
    resultType: tool.output_schema && names.take(`${pascalCase(tool.tool_id)}Result`),
  }));
  for (const { tool, argumentsType, resultType } of named) {
    declare(tool.input_schema, argumentsType, tool.description);
    if (tool.output_schema && resultType) declare(tool.output_schema, resultType, tool.output_schema.description);
  }
  return { tools: named, types };
}

/** Equal for two definitions that have one name and mean the same, with all that they refer to. */
function identityOf(ref: string, root: SchemaObject, rootName: string): string {
  const reached = [...countRefs({ $ref: ref, $defs: root.$defs }).keys()];
  return canonicalJson(reached.map((one) => [one, one === "#" ? rootName : resolveRef(root, one)]));
}
