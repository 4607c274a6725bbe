import { resolve } from "node:path";
import {
  type AcceptedChange,
  type Budgets,
  type Catalog,
  type CatalogHeader,
  type Diagnostic,
  diagnostic,
  didYouMean,
  type GatePolicy,
  type Level,
  type Versioning,
} from "../core/model/index.js";
import type { Target } from "../core/targets/index.js";
import { gateOf, versioningOf } from "./gate-settings.js";
import type { BundleChoice } from "./options.js";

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
  versioning: Versioning;
  acceptedChanges: AcceptedChange[];
  gate?: GatePolicy;
}

export function settingsOf(header: CatalogHeader, root: string, cwd: string): Settings {
  const { build = {}, accepted_changes = [] } = header;
  return {
    out: build.out === undefined ? resolve(cwd, DEFAULT_OUT) : resolve(root, build.out.replaceAll("\\", "/")),
    targets: [...new Set(build.targets ?? ["openai-responses", "openai-chat", "anthropic", "mcp"])],
    levels: [...new Set<Level>(build.levels ?? ["lossless", "lean", "compact", "minimal"])],
    model: build.model,
    price: build.price,
    budgets: build.budgets,
    versioning: versioningOf(header),
    acceptedChanges: accepted_changes,
    gate: gateOf(header),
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

/** The targets and levels to make: those that were asked for, or else the catalog's. */
export function chosenBundles(choice: BundleChoice, settings: Settings): Pick<Settings, "targets" | "levels"> {
  return { targets: choice.targets ?? settings.targets, levels: choice.levels ?? settings.levels };
}
