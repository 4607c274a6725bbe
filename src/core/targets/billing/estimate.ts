import type { ModelFamily } from "./models.js";
import { type Definition, OPENAI_LIST, openaiDeclaration } from "./openai-text.js";

export interface BilledRequest {
  /** The tokens of the definitions in the family's form and encoding; zero if there are none. */
  shown: number;
  /** The tokens of the instructions. */
  said?: number;
  api?: "responses";
}

/** The forms in which providers show tools to a model, as far as they are known. */
export const FORMS = {
  openai: { ...OPENAI_LIST, item: openaiDeclaration },
  json: { open: "[", separator: ",", close: "]", item: (one: Definition) => JSON.stringify(definitionValue(one)) },
};
export type Form = keyof typeof FORMS;

export function shownText(form: Form, definitions: readonly Definition[]): string {
  const { open, separator, close, item } = FORMS[form];
  return open + definitions.map(item).join(separator) + close;
}

/** The input tokens that a provider is likely to bill for a request's tools. */
export function estimateBilledTokens(family: ModelFamily, { shown, said = 0, api }: BilledRequest): number {
  if (shown === 0) return Math.round(family.factor * said);
  const overhead = (api === "responses" ? family.responsesOverhead : undefined) ?? family.overhead;
  return Math.round(family.factor * (shown + said)) + overhead;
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
