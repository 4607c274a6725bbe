import type { Declaration } from "../core/model/index.js";
import { isRecord } from "../core/model/index.js";
import { type CatalogPart, readCatalogDocument } from "./catalog/index.js";
import { parseData } from "./data/index.js";
import type { DataDocument, SourceFile, Workspace } from "./workspace/index.js";

type CodeReader = (file: SourceFile) => Declaration[];
type Language = "typescript" | "python";

export function languageOf({ path, text }: Pick<SourceFile, "path" | "text">): Language | undefined {
  if (/\.[cm]?[jt]sx?$/i.test(path)) return "typescript";
  if (/\.pyi?$/i.test(path)) return "python";
  if (/\.(ya?ml|jsonc?)$/i.test(path)) return undefined;
  // Standard input and scripts have no ending to go by.
  if (/^(from [\w.]+ import |import [\w.]+$|(async )?def \w+\()/m.test(text)) return "python";
  return /^(import .*["']|export (async|function|const|class|default) |\/\*\*)/m.test(text) ? "typescript" : undefined;
}

/** Hands each file to the reader for its kind. Parsers are loaded when the first such file turns up. */
export class Readers {
  readonly #workspace: Workspace;
  readonly #code = new Map<Language, CodeReader>();
  #expected: string[] = [];

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** Says which files will be read, since a tool that one of them defines may get its name in another. */
  expect(paths: readonly string[]): void {
    this.#expected = this.#expected.concat(paths);
  }

  async read(file: SourceFile): Promise<CatalogPart[]> {
    const language = languageOf(file);
    if (language) return [onlyTools((await this.#codeReader(language))(file), file)];
    const parts: CatalogPart[] = [];
    for (const document of parseData(file, this.#workspace)) parts.push(await this.readDocument(document));
    return parts;
  }

  async readDocument(document: DataDocument): Promise<CatalogPart> {
    const { value, file } = document;
    const version = isRecord(value) ? (value.openapi ?? value.swagger) : undefined;
    if (version === undefined || typeof version === "object") return readCatalogDocument(document, this.#workspace);
    const { readOpenApi } = await import("./openapi/index.js");
    return onlyTools(readOpenApi(document, this.#workspace), file);
  }

  async #codeReader(language: Language): Promise<CodeReader> {
    const known = this.#code.get(language);
    if (known) return known;
    const create =
      language === "python"
        ? (await import("./python/index.js")).createPythonReader
        : (await import("./typescript/index.js")).createTypeScriptReader;
    const paths = new Set(this.#expected.filter((path) => languageOf({ path, text: "" }) === language));
    const sources = [...paths].flatMap((path) => this.#workspace.load(path) ?? []);
    const reader = create(this.#workspace, sources.length > 0 ? sources : undefined);
    this.#code.set(language, reader);
    return reader;
  }
}

function onlyTools(declarations: Declaration[], file: SourceFile): CatalogPart {
  return { header: {}, declarations, listsTools: declarations.length > 0, locate: () => ({ file: file.name }) };
}
