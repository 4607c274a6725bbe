import { didYouMean, listWords, type Place, type ServerConfig, ToolregError } from "../core/model/index.js";
import { disk } from "../host/files/index.js";
import type { CommonOptions, Project } from "../pipeline/index.js";
import { enabledServers, shownLine, snapshotPaths } from "../sources/index.js";

export interface CatalogOptions extends Omit<CommonOptions, "live"> {
  /** The catalog, or its folder. Default: the catalog of the working directory. */
  from?: string;
}

/** The `servers` of a catalog on this disk, or those of them that `names` asks for. Its tools are not read. */
export async function declaredServers(project: Project, from: string | undefined, names: readonly string[]) {
  const opened = await project.open(from);
  const { workspace, file } = opened;
  if (from === "-" || workspace.tree !== disk) {
    throw new ToolregError("Only a catalog on this disk can start or reach servers.", "Name its file with --from.");
  }
  const { header, locate } = await project.header(opened);
  const errors = workspace.diagnostics.filter(({ severity }) => severity === "error");
  const enabled = enabledServers(header, workspace.root);
  const known = Object.keys(enabled);
  if (errors.length === 0 && known.length === 0) {
    const fix = "Add some under `servers:`, or import a client's config with `toolreg import`.";
    throw new ToolregError(`${file?.name} has no servers.`, fix);
  }
  const unknown = errors.length === 0 ? names.find((name) => !known.includes(name)) : undefined;
  if (unknown !== undefined) {
    const fix = didYouMean(unknown, known) ?? `The servers are ${listWords(known, 10)}.`;
    throw new ToolregError(`${file?.name} has no server "${unknown}" that is switched on.`, fix);
  }
  const chosen = Object.entries(enabled).filter(([name]) => names.length === 0 || names.includes(name));
  return {
    errors,
    servers: Object.fromEntries(chosen) as Record<string, ServerConfig>,
    paths: snapshotPaths(header, workspace.root),
    place: (name: string) => locate(["servers", name]),
    sourceLine: ({ line }: Place) => shownLine(file, line),
  };
}
