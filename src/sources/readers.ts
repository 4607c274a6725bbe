import {
  CODES,
  compactCopy,
  diagnostic,
  getOwn,
  type Json,
  memoize,
  type Source,
  ToolregError,
} from "../core/model/index.js";
import { type CatalogPart, readCatalogDocument } from "./catalog/index.js";
import { parseData } from "./data/index.js";
import { SOURCE_KINDS, type SourceContext, type SourceKind, type SourceResult } from "./kinds/index.js";
import { DATA_ENDINGS, type DataDocument, hasEnding, type SourceFile, type Workspace } from "./workspace/index.js";

/** Hands each file to the reader for its format. */
export class Readers {
  readonly kinds: readonly SourceKind[];
  readonly #workspace: Workspace;
  #expected: string[] = [];

  constructor(workspace: Workspace, kinds = SOURCE_KINDS) {
    this.#workspace = workspace;
    this.kinds = kinds;
  }

  /** Says which files will be read, since a tool that one of them defines may get its name in another. */
  expect(paths: readonly string[]): void {
    this.#expected = this.#expected.concat(paths);
  }

  /** Nothing for YAML and JSON. A plug-in comes last in the list, and may take over an ending. */
  textKindOf(file: SourceFile): SourceKind | undefined {
    const byEnding = this.kinds.findLast(({ endings = [] }) => hasEnding(file.path, endings));
    if (byEnding || hasEnding(file.path, [...DATA_ENDINGS, ".jsonc"])) return byEnding;
    return this.kinds.find((kind) => kind.acceptsFile?.(file));
  }

  async read(file: SourceFile, source?: Source): Promise<CatalogPart[]> {
    const kind = this.textKindOf(file);
    if (kind?.readFile) return [asPart(await kind.readFile(file, this.#contextOf(kind)), file, kind)];
    const parts: CatalogPart[] = [];
    for (const document of parseData(file, this.#workspace)) parts.push(await this.readDocument(document, source));
    return parts;
  }

  async readDocument(document: DataDocument, source?: Source): Promise<CatalogPart> {
    const kind = this.kinds.findLast((one) => one.acceptsDocument?.(document.value));
    if (!kind?.readDocument) return readCatalogDocument(document, this.#workspace);
    // A plug-in may change the value, parts of which are the cache's.
    const own = SOURCE_KINDS.includes(kind) ? document : { ...document, value: compactCopy(document.value) };
    return asPart(await kind.readDocument(own, this.#contextOf(kind), source), document.file, kind);
  }

  readonly #contextOf = memoize((kind: SourceKind): SourceContext => {
    const workspace = this.#workspace;
    const codes = { ...CODES, ...kind.codes };
    return {
      workspace,
      load: (path) => workspace.load(path),
      listed: () => {
        const paths = new Set(this.#expected.filter((path) => hasEnding(path, kind.endings ?? [])));
        return paths.size > 0 ? [...paths].flatMap((path) => workspace.load(path) ?? []) : undefined;
      },
      report(code, message, details) {
        const severity = getOwn(codes, code)?.severity;
        if (!severity) throw new Error(`"${code}" is not among its \`codes\`.`);
        workspace.report(diagnostic(code, message, { severity, ...details }));
      },
      declare(file, catalog, locate) {
        const value: Json = JSON.parse(JSON.stringify(catalog));
        const place: DataDocument["locate"] = (path) => ({ file: file.name, ...locate?.(path) });
        return readCatalogDocument({ file, value, locate: place, spanAt: () => undefined }, workspace);
      },
    };
  });
}

function asPart(result: SourceResult = [], file: SourceFile, { name }: SourceKind): CatalogPart {
  if (Array.isArray(result) && result.every((one) => one?.fields))
    return { header: {}, declarations: result, listsTools: result.length > 0, locate: () => ({ file: file.name }) };
  if (!Array.isArray(result) && result?.declarations) return result;
  throw new ToolregError(
    `The source plug-in "${name}" returned unchecked tools.`,
    "Return context.declare(file, tools).",
  );
}
