import type { Bundle as AnyBundle, TargetName, WireTool } from "../targets/index.js";

export type { WireTool };

export interface Bundle<Target extends string = TargetName> extends Omit<AnyBundle, "target" | "tools"> {
  target: Target;
  /** Exactly the value that the provider's request takes. */
  tools: WireTool<Target>[];
}
