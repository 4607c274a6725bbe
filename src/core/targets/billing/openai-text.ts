import { memoize, type Schema, type SchemaObject } from "../../model/index.js";
import { resolveRef } from "../../schema/index.js";

export interface Definition {
  name: string;
  description?: string;
  schema: SchemaObject;
  examples?: readonly object[];
}

/** Definitions inside definitions are followed this far. */
const MAX_REFS_DEEP = 32;

export const OPENAI_LIST = { open: "namespace functions {\n\n", separator: "", close: "} // namespace functions" };

/** One tool in the TypeScript-like text that OpenAI's models are shown in place of the JSON, as far as it is known. */
export function openaiDeclaration({ name, description, schema }: Definition): string {
  return `${comment(description)}type ${name} = (${parametersOf(schema)}) => any;\n\n`;
}

const parametersOf = memoize((schema: SchemaObject) =>
  Object.keys(schema.properties ?? {}).length > 0
    ? ["_: ", comment(schema.description), printType(schema)].join("")
    : "",
);

function comment(text: string | undefined): string {
  return text ? `// ${text}\n` : "";
}

function printType(root: SchemaObject): string {
  const printed = new Set(["#"]);

  function type(schema: Schema | undefined, refsDeep: number): string {
    if (typeof schema !== "object") return "any";
    if (schema.$ref !== undefined) return definition(schema.$ref, refsDeep);
    const literals = schema.const === undefined ? schema.enum : [schema.const];
    if (literals) return literals.map((literal) => JSON.stringify(literal)).join(" | ");
    const parts = schema.properties ? undefined : (schema.anyOf ?? schema.oneOf ?? schema.allOf);
    if (parts) return parts.map((part) => type(part, refsDeep)).join(" | ");
    const names = [schema.type ?? (schema.properties ? "object" : "any")].flat();
    return names.map((name) => named(name, schema, refsDeep)).join(" | ");
  }

  function named(name: string, { items, properties, required }: SchemaObject, refsDeep: number): string {
    if (name === "array") return `${type(items, refsDeep)}[]`;
    if (name !== "object" || properties === undefined) return name === "integer" ? "number" : name;
    const needed = new Set(required);
    let text = "{\n";
    for (const [key, property] of Object.entries(properties)) {
      const { description, default: fallback } = typeof property === "object" ? property : ({} as SchemaObject);
      const note = fallback === undefined ? "" : ` // default: ${JSON.stringify(fallback)}`;
      text += `${comment(description)}${key}${needed.has(key) ? "" : "?"}: ${type(property, refsDeep)},${note}\n`;
    }
    return `${text}}`;
  }

  /** How the hosted models show a reference is not known. Each definition is taken to be paid for once. */
  function definition(ref: string, refsDeep: number): string {
    if (printed.has(ref) || refsDeep >= MAX_REFS_DEEP) return "any";
    printed.add(ref);
    const schema = resolveRef(root, ref);
    return comment(typeof schema === "object" ? schema.description : undefined) + type(schema, refsDeep + 1);
  }

  return type(root, 0);
}
