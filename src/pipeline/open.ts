import { basename, dirname, join, resolve } from "node:path";
import { didYouMean, LIMITS, ToolregError } from "../core/model/index.js";
import { disk, type FileTree } from "../host/files/index.js";
import { globOf, type OpenedInput, SOURCE_KINDS, SourceFile, type SourceKind, Workspace } from "../sources/index.js";

const DEFAULT_CATALOGS = ["", "catalogs"].flatMap((folder) =>
  ["yaml", "yml", "json"].map((ending) => join(folder, `tool_catalog.${ending}`)),
);

export function findCatalog(cwd: string, tree: FileTree = disk): string | undefined {
  return DEFAULT_CATALOGS.map((name) => resolve(cwd, name)).find((path) => tree.stat(path)?.isDirectory === false);
}

/** Opens a file, a folder, `-` or `git:REF[:PATH]`; without one, the default catalog. */
export async function openInput(input: string | undefined, cwd: string, kinds = SOURCE_KINDS): Promise<OpenedInput> {
  if (input === "-") return openStream(process.stdin, "stdin", cwd);
  const [, ref, path] = /^git:([^:]*)(?::(.*))?$/s.exec(input ?? "") ?? [];
  if (ref === undefined) return openPath(disk, input, cwd, "", kinds);
  const { openRevision } = await import("../host/files/git.js");
  return openPath(openRevision(ref, cwd), path || undefined, cwd, ref, kinds);
}

function openPath(
  tree: FileTree,
  input: string | undefined,
  cwd: string,
  ref: string,
  kinds: readonly SourceKind[],
): OpenedInput {
  const where = ref && ` at ${ref}`;
  const given = resolve(cwd, input ?? ".");
  const stats = tree.stat(given);
  if (!stats && input !== undefined)
    throw new ToolregError(`${input} does not exist${where}.`, suggestInput(tree, input, given));
  const path = stats?.isDirectory === false ? given : findCatalog(given, tree);
  if (path === undefined && input === undefined) {
    const fix = ref ? `Name the file, as in git:${ref}:PATH.` : "Run `toolreg init`, or name a file that holds tools.";
    throw new ToolregError(`There is no tool_catalog.yaml here or in catalogs/${where}.`, fix);
  }
  const workspace = new Workspace(tree, path === undefined ? given : dirname(path), cwd, ref && `${ref}:`);
  if (path !== undefined) return { workspace, path, file: workspace.load(path) };
  // A folder without a catalog stands for the source code in it.
  const standIn = join(given, `${basename(given)}.yaml`);
  const text = JSON.stringify({ sources: [globOf(kinds)] });
  return { workspace, path: standIn, file: new SourceFile(standIn, workspace.nameOf(given) || ".", text) };
}

function suggestInput(tree: FileTree, input: string, path: string): string | undefined {
  if (/^https?:\/\//.test(input)) return "toolreg fetches nothing. Save the file, or use `toolreg import --mcp-url`.";
  return tree.stat(dirname(path))?.isDirectory
    ? didYouMean(basename(path), tree.list(dirname(path)).sort())
    : undefined;
}

async function openStream(stream: NodeJS.ReadStream, name: string, cwd: string): Promise<OpenedInput> {
  if (stream.readableEnded)
    throw new ToolregError("Standard input can be read only once.", "Give the other input as a file.");
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > LIMITS.fileBytes) break;
  }
  return openText(Buffer.concat(chunks), name, cwd);
}

/** An input that is no file. Its sources are relative to the working directory. */
export function openText(text: string | Uint8Array, name: string, cwd: string): OpenedInput {
  const workspace = new Workspace(disk, cwd, cwd);
  const path = join(cwd, name);
  return { workspace, path, file: workspace.add(path, name, Buffer.from(text)) };
}
