import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type JsonObject, oneLine, sha256Hex, ToolregError, valueAt } from "../../core/model/index.js";
import { defaultCacheFolder } from "../cache/index.js";
import { writeAtomically } from "../store/index.js";
import { type Answer, APIS, type ApiName, type Conversation } from "./apis.js";
import { Endpoint, RequestFailure, type Response } from "./http.js";

export interface ModelOptions {
  model: string;
  /** The default is `messages` for a Claude model, `responses` at OpenAI, and `chat` anywhere else. */
  api?: ApiName;
  /** The default is OPENAI_BASE_URL or ANTHROPIC_BASE_URL, or else the provider's own. */
  baseUrl?: string;
  /** More fields for every request, such as `{ temperature: 0 }`. */
  extraBody?: JsonObject;
  timeoutSeconds?: number;
  /** False asks again and keeps no replies. Text names a folder for them, in place of the user's cache folder. */
  cache?: boolean | string;
  /** Sends nothing: a request whose reply is not in the cache fails. */
  offline?: boolean;
  signal?: AbortSignal;
}

export interface Reply extends Answer {
  cached: boolean;
}

const DEFAULT_TIMEOUT_SECONDS = 600;
const LONGEST_ERROR = 300;
/** Local servers are given a word such as "ollama" for a key, and that may occur in a reply. */
const SHORTEST_KEY = 8;

/** Asks one model. A `RequestFailure` concerns one request; a `ToolregError` means that none will work. */
export class ModelClient {
  readonly model: string;
  readonly api: ApiName;
  readonly #options: ModelOptions;
  readonly #key: string | undefined;
  readonly #endpoint: Endpoint;
  readonly #cache: string | false;
  readonly #isOfficial: boolean;
  /** Equal requests that overlap share one reply, as they would through the cache. */
  readonly #underWay = new Map<string, Promise<Reply>>();
  #hasConnected = false;

  constructor(options: ModelOptions) {
    const { model, baseUrl, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS, cache = true, signal } = options;
    if (!model) throw new ToolregError("No model is named.", "Give its name as the API knows it.");
    const isElsewhere = Boolean(baseUrl ?? process.env.OPENAI_BASE_URL);
    this.model = model;
    this.api = options.api ?? (/^claude/i.test(model) ? "messages" : isElsewhere ? "chat" : "responses");
    const { keyVariable, urlVariable, defaultUrl, path, headers } = APIS[this.api];
    const url = parseBaseUrl(baseUrl ?? (process.env[urlVariable]?.trim() || defaultUrl));
    const base = url.pathname.replace(/\/+$/, "");
    url.pathname = base + path(base);
    this.#key = process.env[keyVariable]?.trim() || undefined;
    if (/[^ -~]/.test(this.#key ?? "")) {
      throw new ToolregError(`${keyVariable} holds a character that no key has.`, "Copy the key again.");
    }
    this.#options = options;
    this.#endpoint = new Endpoint(url, { headers: headers(this.#key), timeoutSeconds, signal });
    this.#cache = cache === true ? join(defaultCacheFolder(), "replies") : cache;
    this.#isOfficial = url.origin === new URL(defaultUrl).origin;
  }

  /** The bundle target whose `tools` the API takes. */
  get target() {
    return APIS[this.api].target;
  }

  /** Without the password or query that the URL may have. */
  get address(): string {
    return this.#endpoint.url.origin + this.#endpoint.url.pathname;
  }

  /** The JSON that `ask` would send. */
  bodyOf({ tools, ...rest }: Conversation): string {
    const request = APIS[this.api].request({ ...rest, tools: tools?.length ? tools : undefined });
    return JSON.stringify({ model: this.model, ...request, ...this.#options.extraBody });
  }

  /** The reply that an equal request got. An entry that cannot be read counts as absent. */
  cached(conversation: Conversation): Reply | undefined {
    const file = this.#cacheFile(this.bodyOf(conversation));
    try {
      const answer = file && this.#read(readFileSync(file, "utf8"));
      return answer ? { ...answer, cached: true } : undefined;
    } catch {
      return undefined;
    }
  }

  /** A cached reply that `isUsable` refuses is asked for again. */
  async ask(conversation: Conversation, isUsable = (_answer: Answer) => true): Promise<Reply> {
    const known = this.cached(conversation);
    if (known && (this.#options.offline || isUsable(known))) return known;
    if (this.#options.offline) throw new RequestFailure("The reply is not in the cache.");
    const body = this.bodyOf(conversation);
    const reply = this.#underWay.get(body) ?? this.#request(body).finally(() => this.#underWay.delete(body));
    this.#underWay.set(body, reply);
    return reply;
  }

  async #request(body: string): Promise<Reply> {
    const response = await this.#post(body);
    const text = this.#withoutKey(response.text);
    const answer = response.status < 300 ? this.#read(text) : undefined;
    if (!answer) throw this.#failure({ ...response, text });
    const file = this.#cacheFile(body);
    if (file) writeAtomically(file, text);
    return { ...answer, cached: false };
  }

  async #post(body: string): Promise<Response> {
    if (this.#isOfficial && !this.#key) {
      const fix = "Set it, or name another server with --base-url.";
      throw new ToolregError(`${APIS[this.api].keyVariable} is not set, and ${this.address} needs a key.`, fix);
    }
    try {
      const response = await this.#endpoint.post(body);
      this.#hasConnected = true;
      return response;
    } catch (error) {
      if (error instanceof RequestFailure || this.#options.signal?.aborted) throw error;
      const { message, code } = error as NodeJS.ErrnoException;
      const problem = `The connection to ${this.address} failed: ${oneLine(message) || code}.`;
      if (this.#hasConnected || code === "ECONNRESET") throw new RequestFailure(problem);
      throw new ToolregError(problem, "Check that the server is running, and check --base-url.");
    }
  }

  #read(text: string): Answer | undefined {
    return APIS[this.api].read(parsed(text));
  }

  #failure({ status, text }: Response): Error {
    const body = parsed(text);
    const said = [["error", "message"], ["error"], ["message"]].map((path) => valueAt(body, path));
    const detail = oneLine(said.find((one) => typeof one === "string") ?? text).slice(0, LONGEST_ERROR);
    const what = status < 300 ? `something that is no reply of the ${this.api} API` : status;
    const message = `${this.address} answered with ${what}${detail ? `: ${detail}` : "."}`;
    if (status === 401 || status === 403) {
      return new ToolregError(message, `${this.#key ? "Check" : "Set"} ${APIS[this.api].keyVariable}.`);
    }
    if (status === 404 || status === 405 || (status >= 300 && status < 400)) {
      return new ToolregError(message, "Check --model, --api and --base-url, which usually ends in /v1.");
    }
    return new RequestFailure(message);
  }

  #cacheFile(body: string): string | undefined {
    return this.#cache === false ? undefined : join(this.#cache, `${sha256Hex(`${this.address}\n${body}`)}.json`);
  }

  /** Servers repeat a key that they refuse. */
  #withoutKey(text: string): string {
    const key = this.#key ?? "";
    if (key.length < SHORTEST_KEY) return text;
    return [key, key.replaceAll("/", "\\/")].reduce((rest, form) => rest.replaceAll(form, "<redacted>"), text);
  }
}

function parseBaseUrl(text: string): URL {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text);
  throw new ToolregError("The base URL is no http or https URL.", "Write it as http://127.0.0.1:11434/v1.");
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
