import type { Manifest } from "../core/model/index.js";
import { didYouMean, matchesGlob } from "../core/model/index.js";
import { compile, findCatalog, loadManifest } from "../pipeline/index.js";
import { escapeTerminal } from "../report/index.js";
import type { FilterFlags } from "./options.js";
import { paintMessage, tell, withProgress } from "./output.js";

const warn = (message: string) => tell(`${paintMessage.yellow.bold("warning:")} ${escapeTerminal(message)}`);

/** Loads what `--from` names, and says so if the answer may not be about the tools that the person has in mind. */
export async function loadTools(flags: FilterFlags & { from?: string }) {
  const compilation = await withProgress((onProgress) => loadManifest(flags.from, { onProgress }));
  const { manifest, isManifest } = compilation;
  if (manifest && isManifest && flags.from === undefined) await warnIfStale(manifest);
  if (manifest) warnOfIdleFilters(manifest, flags);
  return compilation;
}

async function warnIfStale({ digest, version }: Manifest): Promise<void> {
  if (findCatalog(process.cwd()) === undefined) return;
  const { manifest } = await withProgress((onProgress) => compile(undefined, { lint: false, onProgress }));
  if (manifest?.digest === digest) return;
  warn(`This is about the build ${version}, and the catalog has changed since. Run \`toolreg build\`, or add --from .`);
}

function warnOfIdleFilters({ tools, groups }: Manifest, flags: FilterFlags): void {
  const ids = tools.map((tool) => tool.tool_id);
  const known = {
    tools: ids,
    exclude: ids,
    groups: Object.keys(groups),
    categories: tools.flatMap((tool) => tool.category ?? []),
    tags: tools.flatMap((tool) => tool.tags ?? []),
  };
  for (const flag of Object.keys(known) as (keyof typeof known)[]) {
    for (const name of flags[flag] ?? []) {
      if (known[flag].some((one) => (known[flag] === ids ? matchesGlob(name, one) : name === one))) continue;
      warn(`--${flag} ${name} matches nothing. ${didYouMean(name, new Set(known[flag])) ?? ""}`.trim());
    }
  }
}
