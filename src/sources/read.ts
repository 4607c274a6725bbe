import { parse, resolve } from "node:path";
import type { Catalog, Declaration } from "../core/model/index.js";
import { cachedByPair, diagnostic, hasErrors } from "../core/model/index.js";
import { mergeHeaders } from "./header.js";
import type { SourceKind } from "./kinds/index.js";
import type { OpenedInput } from "./opened-input.js";
import { Readers } from "./readers.js";
import { readServers, snapshotPaths } from "./servers/index.js";
import { SourceReader } from "./sources.js";

/** A command may ask for a catalog's settings first, and for its tools later. */
const parseOnce = cachedByPair(async ({ workspace, file }: OpenedInput, kinds: readonly SourceKind[]) => {
  const readers = new Readers(workspace, kinds);
  return { readers, parts: file ? await readers.read(file) : [] };
});

/** Reads an input and everything that it lists under `sources`. Findings go to the input's workspace. */
export async function readCatalog(
  input: OpenedInput,
  kinds: readonly SourceKind[],
  defaultOut: string,
  onProgress?: (status: string) => void,
): Promise<Catalog> {
  const { workspace, path, file } = input;
  const { readers, parts } = await parseOnce(input, kinds);

  const out = parts.find(({ header }) => header.build?.out)?.header.build?.out;
  const outFolder = out === undefined ? defaultOut : resolve(workspace.root, out);
  const ownFiles = [path, ...parts.flatMap(({ header }) => [...snapshotPaths(header, workspace.root).values()])];
  const sources = new SourceReader(workspace, readers, { ownFiles, outFolder, onProgress });
  const fromSources: Declaration[][] = [];
  for (const part of parts) fromSources.push(await sources.read(part, workspace.root));

  const [ofInput, ofSources] = [parts.flatMap(({ declarations }) => declarations), fromSources.flat()];
  const modelGoals = [...ofInput, ...ofSources].filter(({ isModelWritten }) => isModelWritten);
  const own = ofInput.filter(({ isModelWritten }) => !isModelWritten);
  const sourced = ofSources.filter(({ isModelWritten }) => !isModelWritten);
  const { header, locate } = mergeHeaders(parts, sources.parts, workspace);
  const hasOtherTools = own.length > 0 || sourced.length > 0;
  const served = header.servers && readServers({ header, locate }, workspace, hasOtherTools);
  if (served) header.groups = served.groups;
  const imported = [...sourced, ...(served?.declarations ?? [])];
  const routes = new Map([...sources.routes, ...(served?.routes ?? [])]);
  if (file && own.length + imported.length === 0 && !hasErrors(workspace.diagnostics)) {
    const isOnPurpose = parts.some(({ listsTools }) => listsTools) || Object.keys(header.servers ?? {}).length > 0;
    const severity = isOnPurpose ? "warning" : "error";
    // A reader that has said so knows better what is missing.
    const said = workspace.diagnostics.find((found) => found.code === "no-tools" && found.file === file.name);
    const fix = "Put tools under `tools:`, or mark functions with `/** @tool */` or `# @tool`.";
    if (said) said.severity = severity;
    else
      workspace.report(
        diagnostic("no-tools", `No tools were found in ${file.name}.`, { file: file.name, severity, fix }),
      );
  }
  return { header: { ...header, name: header.name ?? parse(path).name }, own, imported, modelGoals, routes, locate };
}

/** What an input says about itself, without following its sources. */
export async function readHeader(
  input: OpenedInput,
  kinds: readonly SourceKind[],
): Promise<ReturnType<typeof mergeHeaders>> {
  return mergeHeaders((await parseOnce(input, kinds)).parts, []);
}
