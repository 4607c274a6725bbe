import { resolve } from "node:path";
import type { Place } from "../core/model/index.js";
import { disk, repositoryRoot } from "../host/files/index.js";
import { portablePath } from "../sources/index.js";

/** GitHub finds a file by its path from the repository's root, and a diagnostic names it from the working directory. */
export function fromRepositoryRoot(inputs: readonly (string | undefined)[]): <T extends Place>(place: T) => T {
  const cwd = disk.realPath(process.cwd());
  const root = repositoryRoot(cwd);
  const revisions = inputs.flatMap((input) => /^git:([^:]+)/.exec(input ?? "")?.[1]?.concat(":") ?? []);
  return (place) => {
    const { file } = place;
    if (file === undefined || (file === "stdin" && inputs.includes("-"))) return place;
    const name = file.slice(revisions.find((revision) => file.startsWith(revision))?.length);
    return { ...place, file: portablePath(root, resolve(cwd, name)) || "." };
  };
}
