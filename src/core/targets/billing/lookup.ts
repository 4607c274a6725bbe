import { getOwn, type Price } from "../../model/index.js";
import {
  FAMILIES,
  type ModelFamily,
  NEEDS_RESPONSES,
  PLAIN_JSON,
  PRICE_LISTS,
  PROVIDERS,
  type Provider,
} from "./models.js";

const UNKNOWN: ModelFamily = {
  ...PLAIN_JSON,
  caveat: "is not a model that toolreg knows, so its estimate is just the count of the JSON",
};

/** A fine-tuned model counts as its base does, though it has a price of its own. */
const familyName = (model: string) => baseName(model.replace(/^ft:([^:]*).*/, "$1"));

/** The provider goes by the name alone, so a model that is too new to have a family still has one. */
export function familyOf(model: string): ModelFamily & { provider?: Provider } {
  const name = familyName(model);
  const match = <T>(rows: [RegExp, T][]) => rows.find(([pattern]) => pattern.test(name))?.[1];
  return { ...(match(FAMILIES) ?? UNKNOWN), provider: match(PROVIDERS) };
}

export const needsResponses = (model: string) => NEEDS_RESPONSES.test(familyName(model));

export function builtInPrice(model: string): Price | undefined {
  for (const { prices, ...origin } of PRICE_LISTS) {
    const input_per_million = getOwn(prices, baseName(model));
    if (input_per_million !== undefined) return { input_per_million, ...origin };
  }
  return undefined;
}

/** Without a gateway's prefix or a snapshot's date: `us.anthropic.claude-opus-4.1-20250805-v1:0` is `claude-opus-4-1`. */
function baseName(model: string): string {
  const name = model
    .toLowerCase()
    .replace(/^.*(\/|anthropic\.|openai\.)/, "")
    .replace(/[-@](\d{4}-?\d\d-?\d\d|latest).*|-v\d+(:\d+)?$/, "");
  return name.startsWith("claude") ? name.replaceAll(".", "-") : name;
}
