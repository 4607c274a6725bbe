import { availableParallelism } from "node:os";
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from "node:worker_threads";
import type { Manifest, ResultCache } from "../../core/model/index.js";
import { PREFETCH_SCRIPT } from "../version.js";
import type { BuildCache } from "./results.js";

/** What the thread is given. It posts lists of keys and results. */
export interface PrefetchJob {
  manifest: Manifest;
  /** Indexes of the manifest's tools. */
  wanted: number[];
  port: MessagePort;
}

/**
 * A cache that a second thread fills ahead of the build. The build never waits for it: what has not arrived, the build
 * computes itself. So the thread changes no result, and a build on one core, or whose thread fails, only takes longer.
 */
export class PrefetchingCache implements ResultCache {
  readonly #cache: BuildCache;
  #thread: { worker: Worker; port: MessagePort } | undefined;

  constructor(cache: BuildCache) {
    this.#cache = cache;
  }

  prefetch(manifest: Manifest, wanted: number[]): void {
    if (availableParallelism() < 2) return;
    const { port1, port2 } = new MessageChannel();
    try {
      const workerData: PrefetchJob = { manifest, wanted, port: port2 };
      const worker = new Worker(PREFETCH_SCRIPT, { workerData, transferList: [port2], execArgv: [] });
      this.#thread = { worker: worker.on("error", () => {}), port: port1 };
    } catch {
      // Node's permission model may forbid threads.
      port1.close();
    }
  }

  get(key: string): unknown {
    let value = this.#cache.get(key);
    while (value === undefined && this.#receive()) value = this.#cache.get(key);
    return value;
  }

  set(key: string, value: unknown): void {
    this.#cache.set(key, value);
  }

  save(): void {
    this.#cache.save();
  }

  /** Ends the thread. */
  stop(): void {
    void this.#thread?.worker.terminate();
    this.#thread?.port.close();
    this.#thread = undefined;
  }

  #receive(): boolean {
    const received = this.#thread && receiveMessageOnPort(this.#thread.port);
    for (const [key, value] of JSON.parse(received?.message ?? "[]") as [string, unknown][]) {
      if (this.#cache.get(key) === undefined) this.#cache.set(key, value);
    }
    return received !== undefined;
  }
}
