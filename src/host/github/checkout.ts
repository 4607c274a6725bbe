import { resolve } from "node:path";
import { ToolregError } from "../../core/model/index.js";
import type { FileTree } from "../files/index.js";
import type { WorkflowRun } from "./runner.js";

const { git, openRevision } = await import("../files/git.js");

/** The job's clone, which by default holds one commit. What is missing is fetched, and no branch or file changes. */
export class Checkout {
  readonly head: string;
  readonly #cwd: string;
  readonly #run: WorkflowRun;

  constructor(cwd: string, run: WorkflowRun) {
    this.#cwd = cwd;
    this.#run = run;
    const { ok, bytes, complaint } = git(cwd, ["rev-parse", "--verify", "HEAD"]);
    if (!ok) {
      throw new ToolregError(
        `There is no git checkout here. ${complaint.split("\n")[0]}`,
        "Run actions/checkout before this step. In a container, install git before that.",
      );
    }
    this.head = bytes.toString().trim();
  }

  /** Read from the commit itself, since in a shallow clone `HEAD^1` does not exist. */
  get parents(): string[] {
    const [header = ""] = this.#ask("cat-file", "commit", this.head)?.split("\n\n") ?? [];
    return header.match(/(?<=^parent )\w+$/gm) ?? [];
  }

  /** The commit that a branch, a tag or a hash names. */
  commit(name: string): string {
    return this.#resolve(name) ?? this.#fetch(name.replace(/^origin\//, ""), "--depth=1");
  }

  /** Where the checkout left the history of `name` on the remote. It takes the whole history of both. */
  mergeBase(name: string): string | undefined {
    const other = this.#fetch(name, "--unshallow");
    return this.#ask("merge-base", other, this.head);
  }

  contains(commit: string): boolean {
    return this.#ask("merge-base", "--is-ancestor", commit, this.head) !== undefined;
  }

  files(commit: string): FileTree {
    return openRevision(commit, this.#cwd);
  }

  /** Where the file at the absolute `path` was in `commit`, if git sees that it has been moved since. */
  formerPath(path: string, commit: string): string | undefined {
    const root = resolve(this.#cwd, this.#ask("rev-parse", "--show-cdup") ?? "");
    const moves = this.#ask("diff-tree", "-r", "-z", "-M", "--name-status", "--diff-filter=R", commit, this.head) ?? "";
    const [, from] =
      [...moves.matchAll(/R\d+\0([^\0]+)\0([^\0]+)/g)].find(([, , to = ""]) => resolve(root, to) === path) ?? [];
    return from && resolve(root, from);
  }

  #resolve(name: string): string | undefined {
    return this.#ask("rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`);
  }

  /** `depth` is only for a shallow clone: a full one must stay full for the job's later steps. */
  #fetch(name: string, depth: "--depth=1" | "--unshallow"): string {
    const isShallow = this.#ask("rev-parse", "--is-shallow-repository") === "true";
    const options = ["--quiet", "--no-tags", "--no-recurse-submodules", "--refmap=", ...(isShallow ? [depth] : [])];
    const attempt = (env = {}) =>
      git(this.#cwd, ["fetch", ...options, "--", "origin", name], { env: { GIT_TERMINAL_PROMPT: "0", ...env } });
    let fetched = attempt();
    if (!fetched.ok && this.#run.token) fetched = attempt(credentials(this.#run));
    const commit = fetched.ok && this.#resolve("FETCH_HEAD");
    if (commit) return commit;
    throw new ToolregError(
      `The base ${name} could not be fetched. git says: ${fetched.complaint.split("\n")[0]}`,
      "Check that it exists, and that the job has the permission `contents: read`.",
    );
  }

  #ask(...args: string[]): string | undefined {
    const { ok, bytes } = git(this.#cwd, args);
    return ok ? bytes.toString().trim() : undefined;
  }
}

/** For a checkout with `persist-credentials: false`. The token goes only to GitHub, and is written nowhere. */
function credentials({ serverUrl, token }: WorkflowRun): Record<string, string> {
  const key = `http.${serverUrl}/.extraheader`;
  return {
    GIT_CONFIG_COUNT: "2",
    // An empty value drops the headers set so far. GitHub refuses a request with two.
    GIT_CONFIG_KEY_0: key,
    GIT_CONFIG_VALUE_0: "",
    GIT_CONFIG_KEY_1: key,
    GIT_CONFIG_VALUE_1: `Authorization: Basic ${btoa(`x-access-token:${token}`)}`,
  };
}
