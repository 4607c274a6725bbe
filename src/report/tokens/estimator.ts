import { type Encoding, type Price, setOwn } from "../../core/model/index.js";
import type { BilledRequest, Bundle, Definition, Form, Target } from "../../core/targets/index.js";
import {
  builtInPrice,
  DEFAULT_MODELS,
  definitionValue,
  estimateBilledTokens,
  FORMS,
  familyOf,
} from "../../core/targets/index.js";
import type { Counters } from "../../host/tokenizer/index.js";
import type { Estimate } from "./types.js";

export interface Pricing {
  model: string;
  /** Replaces the built-in price of `model`. */
  price?: Price;
  /** In one conversation. Each of them carries the tools again. */
  requests: number;
}

/** Makes estimates, and keeps the prices that it used so that the report can state them. */
export class Estimator {
  readonly prices: Record<string, Price> = {};
  readonly #counted: { form: Form; encoding: Encoding; definitions: readonly Definition[]; tokens: number }[] = [];
  readonly #pricing: Pricing;
  readonly #counters: Counters;

  constructor(pricing: Pricing, counters: Counters) {
    this.#pricing = pricing;
    this.#counters = counters;
  }

  /** Most targets send a level's definitions as they are, so each list is counted once. */
  count(form: Form, encoding: Encoding, definitions: readonly Definition[]): number {
    const known = this.#counted.find(
      (one) => one.form === form && one.encoding === encoding && areSame(one.definitions, definitions),
    );
    if (known !== undefined) return known.tokens;
    const tokens =
      form === "json"
        ? this.#counters.json(definitions.map(definitionValue))[encoding]
        : this.#counters[encoding](FORMS[form](definitions));
    this.#counted.push({ form, encoding, definitions, tokens });
    return tokens;
  }

  /** `jsonTokens` stands in for the count of the definitions as JSON. */
  estimate(request: BilledRequest & { jsonTokens?: number }, model = this.#pricing.model): Estimate {
    const family = familyOf(model);
    const countAs = (form: Form) =>
      (form === "json" ? request.jsonTokens : undefined) ?? this.count(form, family.encoding, request.definitions);
    const billed_tokens = estimateBilledTokens(family, request, this.#counters[family.encoding], countAs);
    const price = (model === this.#pricing.model ? this.#pricing.price : undefined) ?? builtInPrice(model);
    if (price === undefined) return { model, billed_tokens };
    setOwn(this.prices, model, price);
    const dollars = (requests: number) => Math.round(billed_tokens * requests * price.input_per_million * 1e3) / 1e9;
    return { model, billed_tokens, usd_per_request: dollars(1), usd_per_conversation: dollars(this.#pricing.requests) };
  }

  /** A bundle that the chosen model could not be sent is billed as its own provider's usual model. */
  estimateBundle({ tools, instructions }: Bundle, { billing }: Target): Estimate | undefined {
    if (billing === undefined) return undefined;
    const { provider, api } = billing;
    const { provider: chosen = provider } = familyOf(this.#pricing.model);
    const request = { definitions: tools.flatMap((item) => billing.shown(item)), instructions, api };
    return this.estimate(request, chosen === provider ? this.#pricing.model : DEFAULT_MODELS[provider]);
  }
}

function areSame(first: readonly Definition[], second: readonly Definition[]): boolean {
  const isSame = ({ name, description = "", schema, examples }: Definition, other?: Definition) =>
    name === other?.name &&
    description === (other.description ?? "") &&
    schema === other.schema &&
    examples === other.examples;
  return first.length === second.length && first.every((definition, i) => isSame(definition, second[i]));
}
