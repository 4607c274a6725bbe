import { dirname, resolve } from "node:path";
import type { Filter, Manifest } from "../core/model/index.js";
import { helpPrefix, plural, ToolregError } from "../core/model/index.js";
import { Registry, type RegistryOptions, trustedManifest } from "../core/runtime/index.js";
import { untilChanged } from "../host/files/index.js";
import { archivedVersions, MANIFEST_FILE, readArchived, readHistory } from "../host/store/index.js";
import { type CommonOptions, type Compilation, Project } from "../pipeline/index.js";
import { SERVE_LIMITS } from "./limits.js";

export interface LiveOptions extends CommonOptions {
  /** Any INPUT; by default the built manifest. */
  from?: string;
  profile?: string;
  filter?: Filter;
  /** A history file, which is read again with each build. */
  history?: string;
  /** Read the catalog and never a built manifest, since only a catalog says how to call its tools. */
  needsCatalog?: boolean;
  registry?: RegistryOptions;
  /** Takes a sentence for the operator. */
  log(message: string): void;
}

/** The input has errors. */
export class InvalidInput extends ToolregError {
  readonly compilation: Compilation;

  constructor(compilation: Compilation) {
    const [first] = compilation.diagnostics.filter(({ severity }) => severity === "error");
    super([[first?.file, first?.line].filter(Boolean).join(":"), first?.message].join(": "));
    this.compilation = compilation;
  }
}

/** The registry of the last good build. A request keeps the one that it started with. */
export class LiveRegistry {
  /** Whether what is on disk now could not be loaded. */
  isStale = false;
  /** Called when a new build has been loaded. */
  onLoad: (() => void) | undefined;
  readonly #options: LiveOptions;
  #registry: Registry | undefined;
  #compilation: Compilation | undefined;
  /** What has been served or archived, the current one first. */
  #manifests: Manifest[] = [];
  #isBuilt = false;
  /** What a new build would touch, and when it was last read. */
  readonly #paths = new Set<string>();
  #readAt = 0;

  private constructor(options: LiveOptions) {
    this.#options = options;
  }

  static async open(options: LiveOptions): Promise<LiveRegistry> {
    const live = new LiveRegistry(options);
    await live.#load();
    return live;
  }

  get current(): Registry {
    return this.#registry as Registry;
  }

  get compilation(): Compilation {
    return this.#compilation as Compilation;
  }

  /** Loads each new build until `signal` says to stop. */
  async follow(signal: AbortSignal): Promise<void> {
    const { from } = this.#options;
    if (from === "-" || from?.startsWith("git:")) return;
    while (!signal.aborted) {
      await untilChanged([...this.#paths], this.#readAt, signal)();
      if (!signal.aborted) await this.#reload();
    }
  }

  async #reload(): Promise<void> {
    const { log } = this.#options;
    const { version, digest } = this.current;
    try {
      await this.#load();
      this.onLoad?.();
      if (this.isStale || this.current.digest !== digest) log(`Now serving ${describe(this.current)}.`);
      this.isStale = false;
    } catch (error) {
      this.isStale = true;
      log(`Still serving ${version}, because the new build cannot be used. ${(error as Error).message}`);
    }
  }

  async #load(): Promise<void> {
    const { from, profile, filter, needsCatalog, registry } = this.#options;
    this.#readAt = Date.now();
    // Only the first load shows its progress.
    const project = new Project({ ...this.#options, ...(this.#registry && { onProgress: undefined }) });
    const input = needsCatalog ? from : await project.manifestInput(from);
    const compilation = await (needsCatalog ? project.compile(input) : project.load(input));
    // Until there is a build, the catalog stands in for it.
    const built =
      compilation.isManifest || needsCatalog
        ? []
        : [resolve(project.cwd, from ?? compilation.settings.out, MANIFEST_FILE)];
    for (const path of [...compilation.inputs.files, ...compilation.inputs.folders, ...built]) this.#paths.add(path);

    const manifest = this.#accept(compilation);
    const archived =
      compilation.isManifest && input !== undefined ? this.#readArchive(dirname(resolve(project.cwd, input))) : [];
    const known = [manifest, ...this.#manifests, ...archived].filter(({ name }) => name === manifest.name);
    const distinct = new Map(known.map((one) => [`${one.version} ${one.digest}`, one]));
    const previous = [...distinct.values()].slice(1, 1 + SERVE_LIMITS.versions);
    this.#registry = Registry.from(manifest, { ...registry, profile, filter, previous, history: this.#readHistory() });
    this.#manifests = [manifest, ...previous];
    this.#isBuilt = compilation.isManifest;
    this.#compilation = compilation;
  }

  #accept(compilation: Compilation): Manifest {
    if (!compilation.manifest) throw new InvalidInput(compilation);
    if (this.#isBuilt && !compilation.isManifest) throw new ToolregError("The built manifest is gone.");
    const [served] = this.#manifests;
    if (served && helpPrefix(served) !== helpPrefix(compilation.manifest)) {
      throw new ToolregError("It renames the four tools, and a server's list is fixed. Restart the server.");
    }
    return trustedManifest(compilation.manifest);
  }

  /** The newest first. A damaged one only means that its callers get a full list. */
  #readArchive(out: string): Manifest[] {
    const held = new Set(this.#manifests.map(({ version }) => version));
    const versions = archivedVersions(out).slice(-SERVE_LIMITS.versions - 1);
    return versions.reverse().flatMap((version) => {
      try {
        const manifest = held.has(version) ? undefined : readArchived(out, version);
        return manifest ? trustedManifest(manifest) : [];
      } catch (error) {
        this.#options.log(`Version ${version} is left out. ${(error as Error).message}`);
        return [];
      }
    });
  }

  #readHistory() {
    const { history, log } = this.#options;
    if (history === undefined) return undefined;
    const { events, skipped } = readHistory(resolve(this.#options.cwd ?? "", history));
    const unread = skipped > 0 ? `, and skipped ${plural(skipped, "unreadable line")}` : "";
    log(`Read ${plural(events.length, "event")} from ${history}${unread}.`);
    return events;
  }
}

export function describe({ name, version, toolIds }: Registry): string {
  return `${name} ${version} (${plural(toolIds.length, "tool")})`;
}
