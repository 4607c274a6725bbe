import { join, parse, resolve } from "node:path";
import type { Change } from "../core/diff/index.js";
import { propertyPath } from "../core/diff/index.js";
import { fromPointer, listWords, type Place, parseVersion, ToolregError } from "../core/model/index.js";
import { disk } from "../host/files/index.js";
import { archivedVersions, archivePath, MANIFEST_FILE } from "../host/store/index.js";
import type { Compilation, Project, Settings } from "../pipeline/index.js";
import { DATA_ENDINGS, hasEnding, portablePath } from "../sources/index.js";

export interface Side extends Compilation {
  /** What a report calls it: a manifest's version, or else the input as it was given. */
  label: string;
  /** The file that was opened first, as diagnostics name it. */
  file: string;
  /** It is named after its file, which says nothing about the tools. */
  isNameless: boolean;
  /** It is a running server, or YAML and JSON that was read in full: there is no code on this side. */
  isList: boolean;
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
    isList:
      !isManifest && compilation.unread.length === 0 && inputs.files.every((path) => hasEnding(path, DATA_ENDINGS)),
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

/** What the next build is numbered against. */
export function lastVersion({ out, versioning }: Settings, cwd: string): string {
  const released = versioning === "release" ? archivedVersions(out).at(-1) : undefined;
  const path = join(out, released ? archivePath(released) : MANIFEST_FILE);
  if (disk.stat(path)) return path;
  throw new ToolregError(
    `There is no build to compare with: ${shown(path, cwd)} does not exist.`,
    "Run `toolreg build`, or name the old side, as in `toolreg diff git:HEAD`.",
  );
}

/** Where on the new side a change was made. What is gone gets the file that held it, if that is still there. */
export function changeLocator(before: Side, after: Side, changes: readonly Change[], cwd: string) {
  const tools = new Map(after.manifest?.tools.map((tool) => [tool.tool_id, tool]));
  const newIds = new Map(
    changes.filter(({ kind }) => kind === "tool-renamed").map((each) => [each.tool, each.renamed_to]),
  );
  const files = new Set(after.inputs.files.map((path) => shown(path, cwd)));
  const formerly = ({ file = "" }: Place): Place => {
    const withoutRevision = file.replace(/^[^:]*:/, "");
    return { file: files.has(withoutRevision) ? withoutRevision : after.file };
  };
  return ({ tool: id, kind, path, renamed_to, definition, place }: Change): Place => {
    if (place && files.has(place.file ?? "")) return place;
    const tool = tools.get(newIds.get(id) ?? id ?? "");
    if (tool === undefined) return formerly(place ?? before.locate(id ?? ""));
    const steps = path === "/" ? [] : fromPointer(renamed_to ?? path);
    const field = kind.startsWith("parameter-") ? "input_schema" : kind.startsWith("output-") && "output_schema";
    if (!field) return after.locate(tool.tool_id, steps);
    const inSchema = propertyPath(tool[field] ?? {}, steps);
    const isInDefinition = definition === undefined || (inSchema[0] === "$defs" && inSchema[1] === definition);
    return after.locate(tool.tool_id, [field, ...(isInDefinition ? inSchema : ["$defs", definition])]);
  };
}
