import { spawnSync } from "node:child_process";
import { basename, dirname, extname, join, posix, relative, resolve, sep } from "node:path";
import { ToolregError } from "../../core/model/index.js";
import type { FileTree } from "./file-tree.js";

interface Blob {
  id: string;
  size: number;
  isLink: boolean;
}

/** Starting git costs more than reading a megabyte, so a read also takes the files of its kind that follow it. */
const READ_AHEAD = { files: 2000, bytes: 4 * 1024 * 1024 };
const MAX_LINKS = 40;

export function git(cwd: string, args: string[], { input = "", env = {} } = {}) {
  const options = { cwd, input, env: { ...process.env, ...env }, maxBuffer: 2 ** 30 };
  const { status, stdout, stderr, error } = spawnSync("git", args, options);
  return {
    ok: status === 0,
    bytes: stdout,
    complaint: String(stderr ?? "").trim(),
    started: !error || status !== null,
  };
}

/** The files of one revision, under the paths that they have in the working tree, which is never touched. */
export function openRevision(ref: string, cwd: string): FileTree {
  if (ref === "" || ref.startsWith("-") || /\p{Cc}/u.test(ref)) {
    throw new ToolregError(
      `"${ref}" is not a git revision.`,
      "Write git:REF or git:REF:PATH, such as git:origin/main.",
    );
  }
  const repository = git(cwd, ["rev-parse", "--is-shallow-repository", "--show-cdup"]);
  if (!repository.started) throw new ToolregError(`git:${ref} needs git, which was not found.`, "Install git.");
  if (!repository.ok) {
    throw new ToolregError(`git:${ref} cannot be read here. git says: ${repository.complaint.split("\n")[0]}`);
  }
  const [shallow, up = ""] = repository.bytes.toString().split("\n");
  const revision = git(cwd, ["rev-parse", "--verify", "--quiet", `${ref}^{tree}`]);
  if (!revision.ok) throw missingRevision(ref, shallow === "true", cwd);
  // In a partial clone, asking for sizes would otherwise download every file.
  const listing = git(cwd, ["ls-tree", "-r", "-l", "-z", "--full-tree", revision.bytes.toString().trim()], {
    env: { GIT_NO_LAZY_FETCH: "1" },
  });
  const complete = listing.ok ? listing : git(cwd, ["ls-tree", "-r", "-z", "--full-tree", `${ref}^{tree}`]);
  if (!complete.ok) throw new ToolregError(`git cannot list the files of ${ref}: ${complete.complaint}`);
  return new Revision(resolve(cwd, up), complete.bytes.toString());
}

function missingRevision(ref: string, isShallow: boolean, cwd: string): ToolregError {
  const message = `git has no revision "${ref}"${isShallow ? " in this shallow clone" : ""}.`;
  const remotes = git(cwd, ["remote"]).bytes.toString().split("\n").filter(Boolean);
  if (remotes.length === 0)
    return new ToolregError(message, "Check the name. This repository has no remote to fetch from.");
  const named = remotes.find((remote) => ref.startsWith(`${remote}/`));
  const remote = named ?? (remotes.includes("origin") ? "origin" : (remotes[0] as string));
  if (!named && git(cwd, ["rev-parse", "--verify", "--quiet", `${remote}/${ref}`]).ok) {
    return new ToolregError(message, `Did you mean git:${remote}/${ref}?`);
  }
  const name = named ? ref.slice(remote.length + 1) : ref;
  const fetch = `git fetch ${isShallow ? "--depth=1 " : ""}${remote}`;
  let command = `${fetch} ${name}:${named ? `refs/remotes/${ref}` : name}`;
  if (/^[\da-f]{40,64}$/.test(ref)) command = `${fetch} ${ref}`;
  else if (/[~^@]|^[\da-f]{7,}$/.test(ref)) command = `git fetch ${isShallow ? "--unshallow " : ""}${remote}`;
  else if (/^v?\d+\.\d/.test(ref)) command = `${fetch} tag ${ref}`;
  const inActions = isShallow ? " In GitHub Actions, give actions/checkout `fetch-depth: 0`." : "";
  return new ToolregError(message, `Check the name, or fetch it: \`${command}\`.${inActions}`);
}

/** Whether the current commit has a file at `path`. False outside a repository. */
export function isCommitted(path: string): boolean {
  return git(dirname(path), ["cat-file", "-e", `HEAD:./${basename(path)}`]).ok;
}

class Revision implements FileTree {
  readonly #root: string;
  /** By path from the root, with forward slashes. */
  readonly #files = new Map<string, Blob>();
  readonly #folders = new Map<string, string[]>([[".", []]]);
  readonly #contents = new Map<string, Buffer>();

  constructor(root: string, listing: string) {
    this.#root = root;
    for (const entry of listing.split("\0")) {
      const tab = entry.indexOf("\t");
      const [mode, type, id = "", size] = entry.slice(0, tab).split(/ +/);
      if (type !== "blob") continue;
      const name = entry.slice(tab + 1);
      this.#files.set(name, { id, size: Number(size) || 0, isLink: mode === "120000" });
      this.#enter(name);
    }
  }

  stat(path: string): { isDirectory: boolean; size: number } | undefined {
    const name = this.#find(path);
    if (name === undefined) return undefined;
    return { isDirectory: this.#folders.has(name), size: this.#files.get(name)?.size ?? 0 };
  }

  list(directory: string): string[] {
    return [...(this.#folders.get(this.#find(directory) ?? "") ?? [])];
  }

  read(path: string): Uint8Array {
    return this.#contentOf(this.#find(path) ?? "");
  }

  realPath(path: string): string {
    const name = this.#find(path);
    return name === undefined ? path : join(this.#root, name);
  }

  #enter(name: string): void {
    const folder = posix.dirname(name);
    if (!this.#folders.has(folder)) {
      this.#folders.set(folder, []);
      this.#enter(folder);
    }
    this.#folders.get(folder)?.push(posix.basename(name));
  }

  /** The entry that `path` leads to, through any symbolic links that stay inside the repository. */
  #find(path: string): string | undefined {
    const steps = relative(this.#root, path).split(sep);
    let name = ".";
    let links = 0;
    for (let step = steps.shift(); step !== undefined; step = steps.shift()) {
      const next = posix.join(name, step);
      if (this.#files.get(next)?.isLink) {
        const target = this.#contentOf(next).toString();
        if (target.startsWith("/") || ++links > MAX_LINKS) return undefined;
        steps.unshift(...target.split("/"));
      } else if (this.#folders.has(next) || this.#files.has(next)) {
        name = next;
      } else {
        return undefined;
      }
    }
    return name;
  }

  #contentOf(name: string): Buffer {
    const id = this.#files.get(name)?.id;
    if (id !== undefined && !this.#contents.has(id)) this.#load(this.#batchFrom(name));
    const content = this.#contents.get(id ?? "");
    if (content === undefined) throw new Error("git does not have its content");
    return content;
  }

  #batchFrom(first: string): string[] {
    const ids: string[] = [];
    let bytes = 0;
    for (const [name, { id, size }] of this.#files) {
      // A size of 0 may be a file that a partial clone would have to download.
      const follows = ids.length > 0 && size > 0 && extname(name) === extname(first) && !this.#contents.has(id);
      if (name !== first && !follows) continue;
      bytes += size;
      if (follows && (bytes > READ_AHEAD.bytes || ids.length === READ_AHEAD.files)) break;
      ids.push(id);
    }
    return ids;
  }

  #load(ids: string[]): void {
    const { bytes } = git(this.#root, ["cat-file", "--batch"], { input: `${ids.join("\n")}\n` });
    for (let at = 0, end = bytes.indexOf("\n"); end >= 0; end = bytes.indexOf("\n", at)) {
      const [id = "", type, size] = bytes.toString("latin1", at, end).split(" ");
      at = end + 1;
      if (type !== "blob") continue;
      this.#contents.set(id, bytes.subarray(at, at + Number(size)));
      at += Number(size) + 1;
    }
  }
}
