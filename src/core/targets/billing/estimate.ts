import type { CountTokens } from "../../model/index.js";
import type { ModelFamily } from "./models.js";
import { type Definition, openaiText } from "./openai-text.js";

export interface BilledRequest {
  definitions: readonly Definition[];
  instructions?: string;
  api?: "responses";
}

/** The forms in which providers show tools to a model, as far as they are known. */
export const FORMS = { openai: openaiText, json: definitionsJson };
export type Form = keyof typeof FORMS;

/**
 * The input tokens that a provider is likely to bill for a request's tools. `count` is in the family's encoding.
 * A caller that may have counted the definitions before can pass its own `countAs`.
 */
export function estimateBilledTokens(
  family: ModelFamily,
  { definitions, instructions = "", api }: BilledRequest,
  count: CountTokens,
  countAs = (form: Form) => count(FORMS[form](definitions)),
): number {
  if (definitions.length === 0) return Math.round(family.factor * count(instructions));
  const shown = countAs(family.form);
  const overhead = (api === "responses" ? family.responsesOverhead : undefined) ?? family.overhead;
  return Math.round(family.factor * (shown + count(instructions))) + overhead;
}

/** The form in which tools are weighed where no provider is meant: the minified name, description and schema. */
export function definitionValue({ name, description, schema, examples }: Definition): object {
  return {
    name,
    description: description || undefined,
    input_schema: schema,
    ...(examples && { input_examples: examples }),
  };
}

export function definitionsJson(definitions: readonly Definition[]): string {
  return JSON.stringify(definitions.map(definitionValue));
}
