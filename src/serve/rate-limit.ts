import { LruCache } from "../core/select/index.js";

const MINUTE = 60_000;
const MAX_CLIENTS = 10_000;

/** A token bucket for each client. It holds a minute's allowance and refills steadily. */
export class RateLimit {
  readonly #perMinute: number;
  readonly #buckets = new LruCache<{ level: number; at: number }>(MAX_CLIENTS);

  constructor(perMinute: number) {
    this.#perMinute = perMinute;
  }

  /** Counts a request. Gives 0 if it may go on, or else the seconds until the next one may. */
  take(client: string, now = performance.now()): number {
    const rate = this.#perMinute / MINUTE;
    const bucket = this.#buckets.get(client);
    const level = Math.min(this.#perMinute, bucket ? bucket.level + (now - bucket.at) * rate : this.#perMinute);
    this.#buckets.set(client, { level: level >= 1 ? level - 1 : level, at: now });
    return level >= 1 ? 0 : Math.ceil((1 - level) / rate / 1000);
  }
}
