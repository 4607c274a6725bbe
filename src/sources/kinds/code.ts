import type { Declaration, Diagnostic, Path, UnreadCode } from "../../core/model/index.js";
import { compactCopy, jsonEqual, keyOf, memoize } from "../../core/model/index.js";
import { type Observation, ObservedWorkspace, type SourceFile, stillHold, type Workspace } from "../workspace/index.js";
import type { SourceContext, SourceResult } from "./kind.js";
import { type PlaceTable, placeIn, placeTableOf } from "./place-table.js";

/** Reads `sources` together, and then tells what one file declares. */
type CreateReader = (
  workspace: Workspace,
  sources: readonly SourceFile[],
) => (file: SourceFile) => { declarations: Declaration[]; instructions: Iterable<string> };

interface Findings {
  diagnostics: Diagnostic[];
  unread: UnreadCode[];
}

/** What came of one file, as plain data. */
interface Reading extends Findings {
  declarations: (Omit<Declaration, "locate"> & { places: PlaceTable })[];
  preamble: string;
}

/** `common` is what was found before any one file was asked for. */
interface Readings {
  common: Findings;
  byPath: [string, Reading][];
}

/**
 * The `readFile` of a programming language. What its files declare is cached as one, since a tool in one may take its
 * name or its schema from any other. `identity` names the language, and the version of any library that
 * decides the result.
 */
export function codeReader(identity: () => string, load: () => Promise<CreateReader>) {
  const projectOf = memoize((context: SourceContext) => new CodeProject(context, identity(), load));
  return async (file: SourceFile, context: SourceContext): Promise<SourceResult> => {
    const reading = await projectOf(context).read(file);
    const { preamble } = reading;
    const declarations = reading.declarations.map(({ places, ...rest }) => ({
      ...rest,
      locate: (path: Path) => placeIn(places, path),
    }));
    if (preamble === "") return declarations;
    const listsTools = declarations.length > 0;
    return { header: { preamble }, declarations, listsTools, locate: () => ({ file: file.name }) };
  };
}

class CodeProject {
  readonly #workspace: Workspace;
  readonly #observed: ObservedWorkspace;
  readonly #sources: SourceFile[];
  readonly #identity: string;
  readonly #load: () => Promise<CreateReader>;
  readonly #reported = new Set<Findings>();
  #reader: { read: ReturnType<CreateReader>; common: Findings } | undefined;
  #readings: Map<string, Reading> | undefined;

  constructor({ workspace, listed }: SourceContext, identity: string, load: () => Promise<CreateReader>) {
    this.#workspace = workspace;
    this.#observed = new ObservedWorkspace(workspace);
    this.#sources = listed() ?? [];
    this.#identity = identity;
    this.#load = load;
  }

  async read(file: SourceFile): Promise<Reading> {
    if (!this.#readings) {
      const { common, byPath } = await this.#recallOrRead(this.#sources.length > 0 ? this.#sources : [file]);
      this.#readings = new Map(byPath);
      this.#report(common);
    }
    const reading = this.#readings.get(file.path) ?? (await this.#readNow(file));
    this.#readings.set(file.path, reading);
    this.#report(reading);
    return reading;
  }

  /** A file that is listed under two prefixes is read twice, and reported on once. */
  #report(findings: Findings): void {
    const known = new Set(this.#reported.has(findings) ? this.#workspace.diagnostics : []);
    this.#reported.add(findings);
    for (const found of findings.diagnostics) if (!known.has(found)) this.#workspace.report(found);
    for (const code of findings.unread) this.#workspace.unread.push(code);
  }

  async #recallOrRead(files: readonly SourceFile[]): Promise<Readings> {
    const { cache, root, cwd } = this.#workspace;
    const texts = files.map(({ path, name, text }) => keyOf([path, name, text]));
    // The working directory counts, as findings name imported files from there.
    const key = keyOf(["code", this.#identity, root, cwd, this.#sources.length > 0, ...texts]);
    // As text, since later phases may change a finding.
    const known = cache?.get(key) as [Observation[], string] | undefined;
    if (known && stillHold(known[0], this.#workspace)) return JSON.parse(known[1]);

    const readings: Readings = { common: (await this.#started()).common, byPath: [] };
    for (const file of files) readings.byPath.push([file.path, await this.#readNow(file)]);
    const isPlain = readings.byPath.every(([, { declarations }]) => declarations.every(survivesJson));
    if (isPlain) cache?.set(key, [this.#observed.observations, JSON.stringify(readings)]);
    return readings;
  }

  async #started() {
    this.#reader ??= { read: (await this.#load())(this.#observed, this.#sources), common: this.#takeFindings() };
    return this.#reader;
  }

  async #readNow(file: SourceFile): Promise<Reading> {
    const { declarations, instructions } = (await this.#started()).read(file);
    return {
      declarations: declarations.map((one) => ({ ...one, locate: undefined, places: placeTableOf(one) })),
      preamble: [...new Set(instructions)].join("\n\n"),
      ...this.#takeFindings(),
    };
  }

  #takeFindings(): Findings {
    return { diagnostics: this.#observed.diagnostics.splice(0), unread: this.#observed.unread.splice(0) };
  }
}

/** Code can hold values that JSON cannot, such as infinity. */
function survivesJson({ fields }: Reading["declarations"][number]): boolean {
  return jsonEqual(compactCopy(fields), fields);
}
