import type { Diagnostic, Manifest, Tool } from "../core/model/index.js";
import { diagnostic, filterTools, formatNumber, LIMITS, memoize, PROMPT_MODES, plural } from "../core/model/index.js";
import type { Compilation } from "./link.js";
import type { BuildOptions } from "./options.js";
import { chosenBundles } from "./settings.js";

const lengthOf = memoize((schema: object) => JSON.stringify(schema).length);

/**
 * Each profile has its own bundles and two snippets for every group, so a small catalog can ask for a huge output. This
 * refuses it before any of it is made.
 */
export function outputTooLarge(manifest: Manifest, options: BuildOptions, compilation: Compilation): Diagnostic[] {
  const { targets, levels } = chosenBundles(options, compilation.settings);
  const profiles = options.profile === undefined ? Object.values(manifest.profiles) : [];
  const groups = Object.keys(manifest.groups).length;
  const bundles = targets.length * levels.length;
  const refusal = (message: string, fix: string) => [
    diagnostic("limit-exceeded", message, {
      ...compilation.locateHeader(profiles.length > 0 ? ["profiles"] : []),
      fix,
    }),
  ];

  const files = (1 + profiles.length) * (bundles + targets.length + PROMPT_MODES.length + 1 + 2 * groups);
  if (files > LIMITS.outputFiles) {
    const cause = `${plural(profiles.length, "profile")} and ${plural(groups, "group")}`;
    return refusal(
      `With ${cause}, the build would write ${formatNumber(files)} files, and the limit is ${formatNumber(LIMITS.outputFiles)}. Each profile has its own bundles, and two snippets for every group.`,
      "Build one profile at a time with --profile, or remove the profiles and filter at run time with `registry.toolset`.",
    );
  }
  // Without profiles, the limits on the input bound the output.
  if (profiles.length === 0) return [];
  let characters = 0;
  for (const filter of [undefined, ...profiles]) characters += bundles * sizeOf(filterTools(manifest, filter).tools);
  if (characters <= LIMITS.bundleCharacters) return [];
  return refusal(
    `The ${plural(bundles, "bundle")} of each of ${plural(profiles.length, "profile")} would hold about ${formatNumber(characters)} characters of definitions, and the limit is ${formatNumber(LIMITS.bundleCharacters)}.`,
    "List fewer `build.targets` and `build.levels`, or build one profile at a time with --profile.",
  );
}

function sizeOf(tools: readonly Tool[]): number {
  return tools.reduce((sum, { description, input_schema }) => sum + description.length + lengthOf(input_schema), 0);
}
