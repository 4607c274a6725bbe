import type { Price, SchemaObject, TargetName } from "../../core/model/index.js";
import { type JsonObject, setOwn } from "../../core/model/index.js";
import type { Bundle, Definition } from "../../core/targets/index.js";
import {
  builtInPrice,
  DEFAULT_MODELS,
  definitionValue,
  estimateBilledTokens,
  FORMS,
  type Form,
  familyOf,
  type Provider,
  type Request,
} from "../../core/targets/index.js";
import type { Counters, Encoding } from "../../host/tokenizer/index.js";
import type { Estimate } from "./types.js";

export interface Terms {
  model: string;
  /** Replaces the built-in price of `model`. */
  price?: Price;
  /** In one conversation. Each of them carries the tools again. */
  requests: number;
}

/** Makes estimates, and keeps the prices that it used so that the report can state them. */
export class Billing {
  readonly prices: Record<string, Price> = {};
  private readonly counted: { form: Form; encoding: Encoding; definitions: readonly Definition[]; tokens: number }[] =
    [];

  constructor(
    private readonly terms: Terms,
    private readonly counters: Counters,
  ) {}

  /** Most targets send a level's definitions as they are, so each list is counted once. */
  count(form: Form, encoding: Encoding, definitions: readonly Definition[]): number {
    const known = this.counted.find(
      (one) => one.form === form && one.encoding === encoding && areSame(one.definitions, definitions),
    );
    if (known !== undefined) return known.tokens;
    const tokens =
      form === "json"
        ? this.counters.json(definitions.map(definitionValue))[encoding]
        : this.counters[encoding](FORMS[form](definitions));
    this.counted.push({ form, encoding, definitions, tokens });
    return tokens;
  }

  /** `jsonTokens` stands in for the count of the definitions as JSON. */
  estimate(request: Request & { jsonTokens?: number }, model = this.terms.model): Estimate {
    const family = familyOf(model);
    const countAs = (form: Form) =>
      (form === "json" ? request.jsonTokens : undefined) ?? this.count(form, family.encoding, request.definitions);
    const billed_tokens = estimateBilledTokens(family, request, this.counters[family.encoding], countAs);
    const price = (model === this.terms.model ? this.terms.price : undefined) ?? builtInPrice(model);
    if (price === undefined) return { model, billed_tokens };
    setOwn(this.prices, model, price);
    const dollars = (requests: number) => Math.round(billed_tokens * requests * price.input_per_million * 1e3) / 1e9;
    return { model, billed_tokens, usd_per_request: dollars(1), usd_per_conversation: dollars(this.terms.requests) };
  }

  /** A bundle that the chosen model could not be sent is billed as its own provider's usual model. */
  estimateBundle({ target, tools, instructions }: Bundle): Estimate | undefined {
    const provider = providerOf(target);
    if (provider === undefined) return undefined;
    const { provider: chosen = provider } = familyOf(this.terms.model);
    const definitions = tools.flatMap((entry) => shownDefinitions(entry, provider));
    const request = { definitions, instructions, responses: target.startsWith("openai-responses") };
    return this.estimate(request, chosen === provider ? this.terms.model : DEFAULT_MODELS[provider]);
  }
}

function areSame(first: readonly Definition[], second: readonly Definition[]): boolean {
  const isSame = ({ name, description = "", schema }: Definition, other?: Definition) =>
    name === other?.name && description === (other.description ?? "") && schema === other.schema;
  return first.length === second.length && first.every((definition, i) => isSame(definition, second[i]));
}

function providerOf(target: TargetName): Provider | undefined {
  if (target === "bedrock") return "anthropic";
  return (Object.keys(DEFAULT_MODELS) as Provider[]).find((provider) => target.startsWith(provider));
}

/** The fields that the providers' envelopes have between them. */
interface Entry {
  functionDeclarations?: JsonObject[];
  function?: Entry;
  toolSpec?: Entry;
  name?: string;
  description?: string;
  parameters?: SchemaObject;
  parametersJsonSchema?: SchemaObject;
  input_schema?: SchemaObject;
  inputSchema?: { json: SchemaObject };
  defer_loading?: boolean;
}

/** What a model sees of an entry at the start. Of a deferred tool, OpenAI shows only the name and description. */
function shownDefinitions(envelope: Entry, provider: Provider): Definition[] {
  if (envelope.functionDeclarations) return envelope.functionDeclarations.flatMap((e) => shownDefinitions(e, provider));
  const entry = envelope.function ?? envelope.toolSpec ?? envelope;
  const { name, description, defer_loading } = entry;
  if (name === undefined || (defer_loading && provider !== "openai")) return [];
  const schema = entry.parameters ?? entry.input_schema ?? entry.parametersJsonSchema ?? entry.inputSchema?.json;
  return [{ name, description, schema: defer_loading ? {} : (schema ?? {}) }];
}
