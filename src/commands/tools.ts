import { didYouMean, type Filter, type Manifest, matchesGlob } from "../core/model/index.js";
import { type CommonOptions, type Compilation, Project } from "../pipeline/index.js";

/** Which of the tools a command is about. The filter narrows the profile. */
export interface ToolChoice {
  profile?: string;
  filter?: Filter;
}

/** For the commands that use the tools as the runtime would. */
export interface ToolsOptions extends CommonOptions, ToolChoice {
  /** Any INPUT, or an output folder. Default: the built manifest, or the catalog if there has been no build. */
  from?: string;
  /** Told when the answer may not be about the tools that you mean: the build is stale, or a filter matches nothing. */
  onWarning?: (message: string) => void;
}

export async function loadTools(options: ToolsOptions): Promise<Compilation> {
  const { from, filter = {}, onWarning } = options;
  const project = new Project(options);
  const compilation = await project.load(from);
  const { manifest, isManifest } = compilation;
  if (!manifest || !onWarning) return compilation;
  const isLastBuild = isManifest && from === undefined && project.hasCatalog;
  if (isLastBuild && (await project.compile(undefined, { lint: false })).manifest?.digest !== manifest.digest) {
    const fix = "Run `toolreg build`, or add --from .";
    onWarning(`This is about the build ${manifest.version}, and the catalog has changed since. ${fix}`);
  }
  for (const warning of unmatchedFilters(manifest, filter)) onWarning(warning);
  return compilation;
}

export function* unmatchedFilters({ tools, groups }: Manifest, filter: Filter): Generator<string> {
  const ids = tools.map((tool) => tool.tool_id);
  const known = {
    tools: ids,
    exclude: ids,
    groups: Object.keys(groups),
    categories: tools.flatMap((tool) => tool.category ?? []),
    tags: tools.flatMap((tool) => tool.tags ?? []),
  };
  for (const key of Object.keys(known) as (keyof typeof known)[]) {
    for (const name of filter[key] ?? []) {
      if (known[key].some((one) => (known[key] === ids ? matchesGlob(name, one) : name === one))) continue;
      yield `--${key} ${name} matches nothing. ${didYouMean(name, new Set(known[key])) ?? ""}`.trim();
    }
  }
}
