import { append, cachedForEach, mapSlices, type Price, type Slice, setOwn } from "../../core/model/index.js";
import type { Definition, Form, SlicedBundle, Target } from "../../core/targets/index.js";
import {
  builtInPrice,
  DEFAULT_MODELS,
  definitionValue,
  estimateBilledTokens,
  FORMS,
  familyOf,
} from "../../core/targets/index.js";
import { type Abridged, type Counters, type ExactCounts, joinAbridged } from "../../host/tokenizer/index.js";
import type { Estimate } from "./types.js";

export interface Pricing {
  model: string;
  /** Replaces the built-in price of `model`. */
  price?: Price;
  /** In one conversation. Each of them carries the tools again. */
  requests: number;
}

export type Definitions = readonly Slice<Definition[]>[];

interface Request {
  definitions: Definitions;
  instructions: string;
  api?: "responses";
  /** Stands in for `definitions` where a model is shown JSON. */
  asJson?: Definitions;
}

/** Makes estimates, and keeps the prices that it used so that the report can state them. */
export class Estimator {
  readonly prices: Record<string, Price> = {};
  /** By the name of the first definition. */
  readonly #known = new Map<string | undefined, { form: Form; definitions: Definition[]; ends: Abridged }[]>();
  readonly #pricing: Pricing;
  readonly #counters: Counters;

  constructor(pricing: Pricing, counters: Counters) {
    this.#pricing = pricing;
    this.#counters = counters;
  }

  /** Of the definitions as one list. */
  countAsJson(definitions: Definitions): ExactCounts {
    return this.#countList("json", this.#parts("json", definitions));
  }

  estimate({ definitions, instructions, api, asJson = definitions }: Request, model = this.#pricing.model): Estimate {
    const family = familyOf(model);
    const { form, encoding } = family;
    const parts = this.#parts(form, form === "json" ? asJson : definitions);
    const shown = parts.length === 0 ? 0 : this.#countList(form, parts)[encoding];
    const billed_tokens = estimateBilledTokens(family, {
      shown,
      said: this.#counters.both(instructions)[encoding],
      api,
    });
    const price = (model === this.#pricing.model ? this.#pricing.price : undefined) ?? builtInPrice(model);
    if (price === undefined) return { model, billed_tokens };
    setOwn(this.prices, model, price);
    const dollars = (requests: number) => Math.round(billed_tokens * requests * price.input_per_million * 1e3) / 1e9;
    return { model, billed_tokens, usd_per_request: dollars(1), usd_per_conversation: dollars(this.#pricing.requests) };
  }

  /** A bundle that the chosen model could not be sent is billed as its own provider's usual model. */
  estimateBundle({ tools, instructions }: SlicedBundle, { billing }: Target): Estimate | undefined {
    if (billing === undefined) return undefined;
    const { provider, api } = billing;
    const { provider: chosen = provider } = familyOf(this.#pricing.model);
    const definitions = mapSlices(tools, "shown", (items) => items.flatMap((item) => billing.shown(item)));
    const model = chosen === provider ? this.#pricing.model : DEFAULT_MODELS[provider];
    return this.estimate({ definitions, instructions, api }, model);
  }

  #countList(form: Form, parts: readonly Abridged[]): ExactCounts {
    const { separator, open, close } = FORMS[form];
    return this.#counters.abridged(joinAbridged(parts, separator, open, close));
  }

  /** One for each slice that has any definitions. */
  #parts(form: Form, definitions: Definitions): Abridged[] {
    return cachedForEach(definitions, form, (some) => this.#endsOf(form, some)).filter(({ rest }) => rest !== "");
  }

  /** Most targets send a level's definitions as they are, so each list is counted once. */
  #endsOf(form: Form, definitions: Definition[]): Abridged {
    const first = definitions[0]?.name;
    const known = this.#known.get(first)?.find((one) => one.form === form && areSame(one.definitions, definitions));
    if (known) return known.ends;
    const ends =
      form === "json"
        ? this.#counters.endsOfItems(definitions.map(definitionValue))
        : this.#counters.endsOf(definitions.map(FORMS[form].item).join(FORMS[form].separator));
    append(this.#known, first, { form, definitions, ends });
    return ends;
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
