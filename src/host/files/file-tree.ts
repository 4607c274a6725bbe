import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";

/** Where input comes from: the disk, or one revision of a git repository. All paths are absolute. */
export interface FileTree {
  /** Follows symbolic links. Nothing when the path leads nowhere. */
  stat(path: string): { isDirectory: boolean; size: number } | undefined;
  /** The names in a folder, in any order. */
  list(directory: string): string[];
  /** Throws when the file cannot be read. */
  read(path: string): Uint8Array;
  /** The path with symbolic links resolved, so that a walk can tell when it is going in circles. */
  realPath(path: string): string;
}

export const disk: FileTree = {
  stat(path) {
    try {
      const stats = statSync(path, { throwIfNoEntry: false });
      return stats && { isDirectory: stats.isDirectory(), size: stats.size };
    } catch {
      // A link that loops, or a file where a folder should be.
      return undefined;
    }
  },
  list: (directory) => readdirSync(directory),
  read: (path) => readFileSync(path),
  realPath: (path) => realpathSync.native(path),
};
