import type { ToolsOptions } from "../commands/index.js";
import { type Filter, withoutUndefined } from "../core/model/index.js";
import type { BundleChoice } from "../pipeline/index.js";
import { progressLine, warn } from "./output.js";

/** The flags that are not spelt as their options are. Every other flag is passed on under its own name. */
interface RespeltFlags extends Filter {
  target?: BundleChoice["targets"];
  level?: BundleChoice["levels"];
}

/** A command's flags: its options, and how to print the result. */
export type FlagsOf<Options, Format = "text" | "json"> = Options & RespeltFlags & { format: Format };

/** The one way from flags to the options of a library call. */
export function optionsFrom<Flags extends RespeltFlags>(
  flags: Flags,
  onProgress?: (status: string) => void,
): Flags & BundleChoice & ToolsOptions {
  const { tools, groups, categories, tags, metadata, exclude, context, readOnly, target, level } = flags;
  const filter = withoutUndefined({ tools, groups, categories, tags, metadata, exclude, context, read_only: readOnly });
  return { ...flags, filter, targets: target, levels: level, onProgress, onWarning: warn };
}

/** Makes a library call under a progress line, whose clock starts now. */
export async function withOptions<Flags extends RespeltFlags, Result>(
  flags: Flags,
  call: (options: Flags & BundleChoice & ToolsOptions) => Promise<Result>,
): Promise<Result> {
  const progress = progressLine();
  progress.report("");
  try {
    return await call(optionsFrom(flags, progress.report));
  } finally {
    progress.clear();
  }
}
