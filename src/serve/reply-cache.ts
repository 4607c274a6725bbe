import { type EtaggedBody, withEtag } from "./reply.js";

const MAX_BYTES = 32 * 1024 * 1024;
const MAX_REPLIES = 1000;

/** One build's replies by address, since clients poll with the same few. It starts afresh when it is full. */
export class ReplyCache {
  readonly #replies = new Map<string, EtaggedBody>();
  #bytes = 0;

  async reply(address: string, compute: () => unknown): Promise<EtaggedBody> {
    const known = this.#replies.get(address);
    if (known) return known;
    const reply = withEtag(await compute());
    if (this.#bytes > MAX_BYTES || this.#replies.size >= MAX_REPLIES) {
      this.#replies.clear();
      this.#bytes = 0;
    }
    this.#replies.set(address, reply);
    this.#bytes += address.length + reply.body.length;
    return reply;
  }
}
