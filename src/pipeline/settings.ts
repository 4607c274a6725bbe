import { resolve } from "node:path";
import type { AcceptedChange, Budgets, CatalogHeader, Level } from "../core/model/index.js";
import type { TargetName } from "../core/targets/index.js";

export const DEFAULT_OUT = "dist-manifests";

/** A catalog's `build` section and waivers, with the defaults filled in. */
export interface Settings {
  /** Absolute. */
  out: string;
  targets: TargetName[];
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
    targets: [...new Set<TargetName>(build.targets ?? ["openai-chat", "anthropic", "mcp"])],
    levels: [...new Set<Level>(build.levels ?? ["lossless", "lean", "minimal"])],
    model: build.model,
    price: build.price,
    budgets: build.budgets,
    acceptedChanges: accepted_changes,
  };
}
