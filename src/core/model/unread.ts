import type { Place } from "./diagnostic.js";
import type { ToolDefinition } from "./manifest.js";

/**
 * Source code that a reader could not evaluate. A diff cannot say what it means, only whether it is still the same.
 * It is part of no digest, so it never changes which tool or version a manifest holds.
 */
export interface UnreadCode extends Place {
  /** The tool that it belongs to. None if it may add, remove or rename any tool, as a registration does. */
  tool?: string;
  /** The field that it decides. None if it may decide any, or whether the tool is offered at all. */
  field?: keyof ToolDefinition;
  /** A clause without a full stop: "`PRESETS` comes from a package". */
  reason: string;
  /** Of its tokens and those of all that it depends on in the project. Comments, layout and paths stay out. */
  digest: string;
}
