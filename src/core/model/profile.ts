import { ToolregError } from "./diagnostic.js";
import { getOwn } from "./json.js";
import type { ManifestHeader, Profile } from "./manifest.js";
import { didYouMean } from "./spelling.js";
import { listWords } from "./text.js";

/** Nothing when no name is given. An unknown name throws, since falling back would offer every tool. */
export function profileOf({ profiles }: Pick<ManifestHeader, "profiles">, name?: string): Profile | undefined {
  const profile = name === undefined ? undefined : getOwn(profiles, name);
  if (name === undefined || profile) return profile;
  const names = Object.keys(profiles);
  const choices = names.length > 0 ? `The profiles are ${listWords(names, 10)}.` : "The catalog has no `profiles`.";
  throw new ToolregError(`There is no profile named "${name}".`, didYouMean(name, names) ?? choices);
}
