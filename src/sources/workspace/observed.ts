import { sha256Hex } from "../../core/model/index.js";
import type { FileTree } from "../../host/files/index.js";
import type { SourceFile } from "./source-file.js";
import { Workspace } from "./workspace.js";

/** All that a reader can learn from a workspace, each as text. */
const QUESTIONS = {
  load(workspace, path) {
    const file = workspace.load(path);
    return file ? sha256Hex(file.text) : "";
  },
  stat(_, path, tree) {
    const stats = tree.stat(path);
    return stats?.isDirectory ? "folder" : String(stats?.size);
  },
  list: (_, path, tree) => sha256Hex(tree.list(path).toSorted().join("/")),
  realPath: (_, path, tree) => tree.realPath(path),
  isExcluded: (workspace, path) => String(workspace.isExcluded(path)),
  sourceOf: (workspace, path) => JSON.stringify(workspace.sourceOf(path) ?? null),
} satisfies Record<string, (workspace: Workspace, path: string, tree: FileTree) => string>;

type Question = keyof typeof QUESTIONS;
export type Observation = [question: Question, path: string, answer: string];

/** Whether a reader would see the same again. Up to the first difference, it opens the files that the reader would. */
export function stillHold(observations: readonly Observation[], workspace: Workspace): boolean {
  try {
    return observations.every(
      ([question, path, answer]) => QUESTIONS[question](workspace, path, workspace.tree) === answer,
    );
  } catch {
    // A folder that was listed is gone.
    return false;
  }
}

/** A view of `outer` that notes what a reader learns from it, and keeps the reader's findings to itself. */
export class ObservedWorkspace extends Workspace {
  readonly #outer: Workspace;
  readonly #tree: FileTree;
  readonly #observations = new Map<string, Observation>();

  constructor(outer: Workspace) {
    const tree = frozen(outer.tree);
    const observed: FileTree = {
      stat: (path) => tree.stat(this.#note("stat", path)),
      list: (path) => tree.list(this.#note("list", path)),
      realPath: (path) => tree.realPath(this.#note("realPath", path)),
      read() {
        throw new Error("A reader opens files with `load`.");
      },
    };
    super(observed, outer.root, outer.cwd);
    this.#outer = outer;
    this.#tree = tree;
  }

  get observations(): Observation[] {
    return [...this.#observations.values()];
  }

  override load(path: string): SourceFile | undefined {
    return this.#outer.load(this.#note("load", path));
  }

  override isExcluded(path: string): boolean {
    return this.#outer.isExcluded(this.#note("isExcluded", path));
  }

  override sourceOf(path: string) {
    return this.#outer.sourceOf(this.#note("sourceOf", path));
  }

  override nameOf(path: string): string {
    return this.#outer.nameOf(path);
  }

  #note(question: Question, path: string): string {
    const key = `${question} ${path}`;
    if (!this.#observations.has(key))
      this.#observations.set(key, [question, path, QUESTIONS[question](this.#outer, path, this.#tree)]);
    return path;
  }
}

/** Asks once about each path, so that what is noted is what the reader was told, even if the disk changes meanwhile. */
function frozen(tree: FileTree): FileTree {
  const once = <T>(ask: (path: string) => T) => {
    const answers = new Map<string, T>();
    return (path: string) => (answers.has(path) ? answers : answers.set(path, ask(path))).get(path) as T;
  };
  return {
    stat: once((path) => tree.stat(path)),
    list: once((path) => tree.list(path)),
    realPath: once((path) => tree.realPath(path)),
    read: (path) => tree.read(path),
  };
}
