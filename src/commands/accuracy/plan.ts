import { approximateTokens, type Price, sha256Hex } from "../../core/model/index.js";
import type { ModelClient } from "../../host/model/index.js";
import type { RequestPlan } from "../../report/index.js";
import { firstRequest } from "./attempt.js";
import type { Case, Setup } from "./case.js";

/** A search, a look at its results, and the call; each request repeats the ones before. */
const USUAL_TURNS = 3;

/** What a run will send. Equal requests are sent once, and cached ones not at all. */
export function planOf(
  cases: readonly Case[],
  setups: readonly Setup[],
  client: ModelClient,
  price?: Price,
): RequestPlan {
  const plan: RequestPlan = { model: client.model, url: client.address, requests: 0, cached: 0, input_tokens: 0 };
  const seen = new Set<string>();
  for (const setup of setups) {
    for (const one of cases) {
      const request = firstRequest(one, setup, client);
      const body = client.bodyOf(request);
      // With search, the first request is the same at every level, and the later ones are not.
      const key = sha256Hex(setup.mode === "all" ? body : setup.level + body);
      if (seen.has(key)) continue;
      seen.add(key);
      const turns = setup.mode === "all" ? 1 : USUAL_TURNS;
      if (client.cached(request)) plan.cached += turns;
      else {
        plan.requests += turns;
        plan.input_tokens += turns * approximateTokens(body);
      }
    }
  }
  return price ? { ...plan, dollars: (plan.input_tokens * price.input_per_million) / 1e6 } : plan;
}
