import { resolve } from "node:path";
import {
  type AcceptedChange,
  type Budgets,
  type Catalog,
  type CatalogHeader,
  type Diagnostic,
  diagnostic,
  didYouMean,
  type Level,
} from "../core/model/index.js";
import type { Target } from "../core/targets/index.js";

export const DEFAULT_OUT = "dist-manifests";

/** A catalog's `build` section and waivers, with the defaults filled in. */
export interface Settings {
  /** Absolute. */
  out: string;
  targets: string[];
  levels: Level[];
  model?: string;
  /** Dollars per million input tokens. */
  price?: number;
  budgets?: Budgets;
  acceptedChanges: AcceptedChange[];
}

export function settingsOf({ build = {}, accepted_changes = [] }: CatalogHeader, root: string, cwd: string): Settings {
  return {
    out: build.out === undefined ? resolve(cwd, DEFAULT_OUT) : resolve(root, build.out.replaceAll("\\", "/")),
    targets: [...new Set(build.targets ?? ["openai-responses", "openai-chat", "anthropic", "mcp"])],
    levels: [...new Set<Level>(build.levels ?? ["lossless", "lean", "minimal"])],
    model: build.model,
    price: build.price,
    budgets: build.budgets,
    acceptedChanges: accepted_changes,
  };
}

/** The catalog's schema cannot list the targets, since a plug-in may add one. */
export function unknownTargets({ header, locate }: Catalog, targets: readonly Target[]): Diagnostic[] {
  const names = targets.map(({ name }) => name);
  return (header.build?.targets ?? []).flatMap((name, index) => {
    if (names.includes(name)) return [];
    const fix = didYouMean(name, names) ?? `Choose from ${names.join(", ")}, or load its plug-in with --plugin.`;
    return diagnostic("invalid-value", `There is no target "${name}".`, {
      ...locate(["build", "targets", index]),
      fix,
    });
  });
}
