import { resolve } from "node:path";
import type { AcceptedChange, Budgets, CatalogHeader, Level, TargetName } from "../core/model/index.js";
import { findCatalog, openInput } from "./open.js";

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

/** The settings of the catalog in `cwd`, whatever is wrong with its tools; the defaults if there is none. */
export async function projectSettings(cwd = process.cwd()): Promise<Settings> {
  if (findCatalog(cwd) === undefined) return settingsOf({}, cwd, cwd);
  const input = await openInput(undefined, cwd);
  const { readHeader } = await import("../sources/read.js");
  return settingsOf(await readHeader(input), input.workspace.root, cwd);
}
