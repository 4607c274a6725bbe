import type { Manifest } from "../model/index.js";
import { memoize, parseVersion } from "../model/index.js";
import { manifestForHosts } from "./publish.js";
import { type Narrowing, Scope } from "./scope.js";

/** The current manifest and the older ones, each seen through the registry's bounds. */
export class Versions {
  readonly current: Scope;
  /** The current one first. */
  readonly manifests: readonly Manifest[];
  readonly #bounds: readonly Narrowing[];

  constructor(manifest: Manifest, previous: readonly Manifest[], bounds: readonly Narrowing[]) {
    this.manifests = [manifest, ...previous];
    this.#bounds = bounds;
    this.current = this.#bounded(manifest, manifest);
  }

  /** By digest or version. A version that stands for two contents, as after `--amend`, says nothing for sure. */
  find(label: string): Manifest | undefined {
    const asked = label.trim();
    const digest = /^(?:sha256:)?([\da-f]{64})$/.exec(asked)?.[1];
    if (digest) {
      const isIt = (manifest: Manifest) => manifest.digest === `sha256:${digest}`;
      return this.manifests.find(isIt) ?? this.manifests.find((manifest) => isIt(this.published(manifest)));
    }
    const found = this.manifests.filter(({ version }) => version === (parseVersion(asked) ?? asked));
    return found.every(({ digest }) => digest === found[0]?.digest) ? found[0] : undefined;
  }

  /** What a model was offered when `manifest` was current. It may hold tools that are hidden now. */
  readonly offered = memoize((manifest: Manifest): Scope => {
    const { current } = this;
    return manifest === current.manifest ? current : this.#bounded(manifest, current.manifest);
  });

  /** The part of that which may still be shown: hiding a tool also hides its past. */
  readonly stillVisible = memoize((manifest: Manifest): Scope => {
    const offered = this.offered(manifest);
    const exclude = offered.tools.map((tool) => tool.tool_id).filter((id) => this.current.hidden.has(id));
    return exclude.length === 0 ? offered : offered.narrowedBy({ exclude });
  });

  readonly published = memoize((manifest: Manifest) => manifestForHosts(this.stillVisible(manifest)));

  #bounded(manifest: Manifest, current: Manifest): Scope {
    return this.#bounds.reduce((scope, bound) => scope.narrowedBy(bound, current), new Scope(manifest));
  }
}
