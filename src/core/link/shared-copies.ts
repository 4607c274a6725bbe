import type { DeclaredFields, Diagnostic, Place, SchemaObject, Tool } from "../model/index.js";
import { diagnostic, formatNumber, LIMITS, memoize, plural } from "../model/index.js";
import { walkSchema } from "../schema/index.js";

const sizeOf = memoize((schema: SchemaObject) => {
  let schemas = 0;
  walkSchema(schema, () => schemas++);
  return { schemas, characters: JSON.stringify(schema).length };
});

/**
 * Counts what the catalog's `$defs` add to its tools. Each tool gets a copy of every definition that it reaches, so
 * definitions that all reach one another make the output grow with the square of the input.
 */
export class SharedCopies {
  readonly #mostSchemas: number;
  #tools = 0;
  #schemas = 0;
  #characters = 0;

  constructor(toolCount: number) {
    this.#mostSchemas = LIMITS.sharedSchemas + LIMITS.sharedSchemasForEachTool * toolCount;
  }

  add(declared: DeclaredFields, tool: Tool): void {
    this.#tools++;
    for (const field of ["input_schema", "output_schema"] as const) {
      const [authored, linked] = [declared[field], tool[field]];
      if (!authored || !linked?.$defs) continue;
      this.#schemas += sizeOf(linked).schemas - sizeOf(authored).schemas;
      this.#characters += sizeOf(linked).characters - sizeOf(authored).characters;
    }
  }

  get isOverLimit(): boolean {
    return this.#schemas > this.#mostSchemas || this.#characters > LIMITS.fileBytes;
  }

  refusal(place: Place): Diagnostic {
    const limit =
      this.#schemas > this.#mostSchemas
        ? plural(this.#mostSchemas, "schema")
        : `${formatNumber(LIMITS.fileBytes)} characters`;
    const message = `Each tool gets its own copy of the shared definitions that it reaches, and after ${plural(this.#tools, "tool")} the copies are over the limit of ${limit}.`;
    const fix =
      "Let each tool reach fewer: where one definition refers to another that a call need not spell out, use its id.";
    return diagnostic("limit-exceeded", message, { ...place, fix });
  }
}
