import { relative, sep } from "node:path";
import {
  type Diagnostic,
  diagnostic,
  LIMITS,
  type ResultCache,
  type Source,
  type UnreadCode,
} from "../../core/model/index.js";
import type { FileTree } from "../../host/files/index.js";
import { decodeText } from "../../host/files/index.js";
import { SourceFile } from "./source-file.js";

/** The way from one path to another, with forward slashes on every system. */
export function portablePath(from: string, to: string): string {
  return relative(from, to).split(sep).join("/");
}

/** What every reader works in: the files of one compilation, and the diagnostics found so far. */
export class Workspace {
  readonly tree: FileTree;
  /** The catalog's folder. Paths that end up in the manifest are relative to it. */
  readonly root: string;
  readonly diagnostics: Diagnostic[] = [];
  /** Unread code that belongs to no one tool. The rest goes on its tool's declaration. */
  readonly unread: UnreadCode[] = [];
  /** Every file that was opened, by absolute path; without a value if it was refused. */
  readonly files = new Map<string, SourceFile | undefined>();
  /** Every folder that a glob searched. */
  readonly folders = new Set<string>();
  /** For each source, whether its `exclude` names a file that no other source lists. */
  readonly exclusions: ((path: string) => boolean)[] = [];
  /** The first source that lists each file, by its absolute path. */
  readonly sources = new Map<string, Source>();
  readonly cwd: string;
  /** @internal What has been parsed before. */
  cache: ResultCache | undefined;
  readonly #namePrefix: string;

  /** `namePrefix` goes before file names in diagnostics, to tell a git revision from the working tree. */
  constructor(tree: FileTree, root: string, cwd: string, namePrefix = "") {
    this.tree = tree;
    this.root = root;
    this.cwd = cwd;
    this.#namePrefix = namePrefix;
  }

  report(found: Diagnostic): void {
    this.diagnostics.push(found);
  }

  /** An excluded file declares no tool, though it still supplies values to the files that import it. */
  isExcluded(path: string): boolean {
    return this.exclusions.some((excludes) => excludes(path));
  }

  sourceOf(path: string): Source | undefined {
    return this.sources.get(path);
  }

  isFile(path: string): boolean {
    return this.tree.stat(path)?.isDirectory === false;
  }

  /** The same on every machine, so it may be written to the manifest. */
  pathFromRoot(path: string): string {
    return portablePath(this.root, path);
  }

  nameOf(path: string): string {
    return this.#namePrefix + portablePath(this.cwd, path);
  }

  /** Reads a file once. One that is missing gives nothing; one that cannot be read is also reported. */
  load(path: string): SourceFile | undefined {
    if (this.files.has(path)) return this.files.get(path);
    const stats = this.tree.stat(path);
    if (!stats || stats.isDirectory) return undefined;
    const name = this.nameOf(path);
    if (stats.size > LIMITS.fileBytes) return this.#refuse(path, tooLarge(name));
    try {
      return this.add(path, name, this.tree.read(path));
    } catch (error) {
      const cause = (error as NodeJS.ErrnoException).code ?? (error as Error).message;
      const fix = "Check the file's permissions.";
      return this.#refuse(
        path,
        diagnostic("unreadable-file", `${name} cannot be read (${cause}).`, { file: name, fix }),
      );
    }
  }

  /** Takes in bytes that are already at hand, such as standard input. */
  add(path: string, name: string, bytes: Uint8Array): SourceFile | undefined {
    if (bytes.length > LIMITS.fileBytes) return this.#refuse(path, tooLarge(name));
    const decoded = decodeText(bytes);
    if ("problem" in decoded) {
      const { problem, fix, line } = decoded;
      return this.#refuse(path, diagnostic("unreadable-file", `${name} ${problem}.`, { file: name, line, fix }));
    }
    const file = new SourceFile(path, name, decoded.text);
    this.files.set(path, file);
    return file;
  }

  #refuse(path: string, reason: Diagnostic): undefined {
    this.files.set(path, undefined);
    this.report(reason);
    return undefined;
  }
}

function tooLarge(name: string): Diagnostic {
  return diagnostic("limit-exceeded", `${name} is larger than the limit of ${LIMITS.fileBytes / 2 ** 20} MiB.`, {
    file: name,
    fix: "Split it into several files and list them under `sources`.",
  });
}
