import type { Schema, SchemaObject } from "../../model/index.js";
import { resolveRef } from "../../schema/index.js";

export interface Definition {
  name: string;
  description?: string;
  schema: SchemaObject;
}

/** Definitions inside definitions are followed this far. */
const MAX_REFS_DEEP = 32;

/** The TypeScript-like text that OpenAI's models are shown in place of the JSON, as far as it is known. */
export function openaiText(definitions: readonly Definition[]): string {
  return `namespace functions {\n\n${definitions.map(declaration).join("")}} // namespace functions`;
}

function declaration({ name, description, schema }: Definition): string {
  const hasParameters = Object.keys(schema.properties ?? {}).length > 0;
  const parameters = hasParameters ? `_: ${comment(schema.description)}${new TypePrinter(schema).type(schema)}` : "";
  return `${comment(description)}type ${name} = (${parameters}) => any;\n\n`;
}

function comment(text: string | undefined): string {
  return text ? `// ${text}\n` : "";
}

class TypePrinter {
  private readonly printed = new Set(["#"]);
  private refsDeep = 0;

  constructor(private readonly root: SchemaObject) {}

  type(schema: Schema | undefined): string {
    if (typeof schema !== "object") return "any";
    if (schema.$ref !== undefined) return this.definition(schema.$ref);
    const literals = schema.const === undefined ? schema.enum : [schema.const];
    if (literals) return literals.map((literal) => JSON.stringify(literal)).join(" | ");
    const parts = schema.properties ? undefined : (schema.anyOf ?? schema.oneOf ?? schema.allOf);
    if (parts) return parts.map((part) => this.type(part)).join(" | ");
    const { type = schema.properties ? "object" : "any" } = schema;
    return typeof type === "string" ? this.named(type, schema) : type.map((one) => this.named(one, schema)).join(" | ");
  }

  private named(type: string, { items, properties, required }: SchemaObject): string {
    if (type === "array") return `${this.type(items)}[]`;
    if (type !== "object" || properties === undefined) return type === "integer" ? "number" : type;
    const needed = new Set(required);
    let text = "{\n";
    for (const [key, property] of Object.entries(properties)) {
      const { description, default: fallback } = typeof property === "object" ? property : ({} as SchemaObject);
      const note = fallback === undefined ? "" : ` // default: ${JSON.stringify(fallback)}`;
      text += `${comment(description)}${key}${needed.has(key) ? "" : "?"}: ${this.type(property)},${note}\n`;
    }
    return `${text}}`;
  }

  /** How the hosted models show a reference is not known. Each definition is taken to be paid for once. */
  private definition(ref: string): string {
    if (this.printed.has(ref) || this.refsDeep >= MAX_REFS_DEEP) return "any";
    this.printed.add(ref);
    this.refsDeep++;
    const schema = resolveRef(this.root, ref);
    const text = comment(typeof schema === "object" ? schema.description : undefined) + this.type(schema);
    this.refsDeep--;
    return text;
  }
}
