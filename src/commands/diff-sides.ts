import { join, parse, resolve } from "node:path";
import type { Change } from "../core/diff/index.js";
import { propertyPath } from "../core/diff/index.js";
import { fromPointer, listWords, type Path, type Place, parseVersion, ToolregError } from "../core/model/index.js";
import { disk } from "../host/files/index.js";
import { archivedVersions, archivePath, MANIFEST_FILE } from "../host/store/index.js";
import type { Compilation, Project } from "../pipeline/index.js";
import { portablePath } from "../sources/index.js";

export interface Side extends Compilation {
  /** What a report calls it: a manifest's version, or else the input as it was given. */
  label: string;
  /** The file that was opened first, as diagnostics name it. */
  file: string;
  /** It is named after its file, which says nothing about the tools. */
  isNameless: boolean;
}

/** Reads an INPUT, an output folder or an archived version; without one, the catalog. A file wins over a version. */
export async function readSide(given: string | undefined, project: Project): Promise<Side> {
  const { cwd } = project;
  const version = given === undefined || disk.stat(resolve(cwd, given)) ? undefined : parseVersion(given);
  const input = version
    ? archived(version, (await project.settings()).out, cwd)
    : given && (await project.manifestInput(given));
  const compilation = await project.compile(input, { lint: false });
  const { manifest, isManifest, inputs } = compilation;
  const file = shown(inputs.files[0] ?? cwd, cwd);
  const stems = [file, resolve(cwd, input ?? ".")].map((path) => parse(path).name);
  return {
    ...compilation,
    label: isManifest && manifest ? manifest.version : given === undefined || given === "-" ? file : given,
    file,
    isNameless: !isManifest && stems.some((stem) => stem === manifest?.name),
  };
}

function shown(path: string, cwd: string): string {
  return portablePath(cwd, path) || ".";
}

function archived(version: string, out: string, cwd: string): string {
  const path = join(out, archivePath(version));
  if (disk.stat(path)) return path;
  const versions = archivedVersions(out).toReversed();
  throw new ToolregError(
    `There is no version ${version} in ${shown(join(out, "versions"), cwd)}.`,
    versions.length > 0 ? `It holds ${listWords(versions, 10)}.` : "For a git tag, put git: before its name.",
  );
}

export function lastBuild(out: string, cwd: string): string {
  const path = join(out, MANIFEST_FILE);
  if (disk.stat(path)) return path;
  throw new ToolregError(
    `There is no build to compare with: ${shown(path, cwd)} does not exist.`,
    "Run `toolreg build`, or name the old side, as in `toolreg diff git:HEAD`.",
  );
}

/** Where on the new side a change was made. What is gone gets the place that held it. */
export function changeLocator({ manifest, locate, file }: Side): (change: Change) => Place {
  const tools = new Map(manifest?.tools.map((tool) => [tool.tool_id, tool]));
  return ({ tool: id = "", kind, path }) => {
    const tool = tools.get(id);
    if (tool === undefined) return { file };
    const steps = path === "/" ? [] : fromPointer(path);
    let field: Path = steps;
    if (kind.startsWith("parameter-")) field = ["input_schema", ...propertyPath(tool.input_schema, steps)];
    if (kind.startsWith("output-")) field = ["output_schema", ...propertyPath(tool.output_schema ?? {}, steps)];
    return locate(id, field);
  };
}
