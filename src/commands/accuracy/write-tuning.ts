import { isRecord, looseName, type Path, ToolregError, valueAt } from "../../core/model/index.js";
import type { Tuning } from "../../report/index.js";
import type { DataEdit } from "../../sources/index.js";
import { catalogDocuments, editCatalog } from "../edit-catalog.js";

const ID_KEY = /^(?:toolid|id|name)$/;
const SCHEMA_KEY = /^(?:schema|inputschema|parameters)$/;
/** `tools`, a list's entry, a provider's wrapper and the tool's own key. */
const DEEPEST_ENTRY = 4;

/** The catalog file that `--tune` writes to. */
export class TunedCatalog {
  readonly #path: string;
  #documents: unknown[] = [];

  private constructor(path: string) {
    this.#path = path;
  }

  /** Fails before any request is paid for, if the file could not take the result. */
  static async open(path: string | undefined): Promise<TunedCatalog> {
    const catalog = new TunedCatalog(path ?? "");
    catalog.#documents = path === undefined ? [] : await catalogDocuments(path);
    if (catalog.#documents.length > 0) return catalog;
    throw new ToolregError(
      "--tune writes to a catalog file, and these tools come from none.",
      "Run `toolreg init`, and list their file under `sources`.",
    );
  }

  canMark(tool: string, parameter: string): boolean {
    return this.#parameter(tool, parameter) !== undefined;
  }

  write(tunings: readonly Tuning[]): Promise<void> {
    const edits = tunings.flatMap(({ tool, keep = [], level }): DataEdit[] => {
      const marks = keep.flatMap((name) => this.#parameter(tool, name) ?? []);
      if (level === undefined)
        return marks.map(({ document, path }) => ({ document, path: [...path, "x-keep"], value: true }));
      const entry = this.#entry(tool);
      if (entry) return [{ ...entry, path: [...entry.path, "level"], value: level }];
      // The tool comes from a source, and an entry of the same id adds to it.
      const isList = Array.isArray(valueAt(this.#documents[0], ["tools"]));
      return [
        isList
          ? { path: ["tools"], append: { tool_id: tool, level } }
          : { path: ["tools", tool, "level"], value: level },
      ];
    });
    return editCatalog(this.#path, edits);
  }

  #entry(id: string): { document: number; path: Path } | undefined {
    for (const [document, root] of this.#documents.entries()) {
      const key = Object.keys(isRecord(root) ? root : {}).find((name) => looseName(name) === "tools");
      const path = key === undefined ? pathToTool(root, id, []) : pathToTool(valueAt(root, [key]), id, [key]);
      if (path) return { document, path };
    }
    return undefined;
  }

  #parameter(tool: string, name: string): { document: number; path: Path } | undefined {
    const entry = this.#entry(tool);
    if (!entry) return undefined;
    const root = this.#documents[entry.document];
    const key = Object.keys(valueAt(root, entry.path) as object).find((one) => SCHEMA_KEY.test(looseName(one)));
    const path = [...entry.path, key ?? "schema", "properties", name];
    return isRecord(valueAt(root, path)) ? { ...entry, path } : undefined;
  }
}

/** Breadth first, since a parameter may have the name of a tool. */
function pathToTool(tools: unknown, id: string, start: Path): Path | undefined {
  let level: [unknown, Path][] = [[tools, start]];
  for (let depth = 0; depth < DEEPEST_ENTRY; depth++) {
    level = level.flatMap(([node, path]) =>
      Object.entries(typeof node === "object" ? (node ?? {}) : {})
        .filter(([key, child]) => typeof child === "object" && (depth === 0 || !SCHEMA_KEY.test(looseName(key))))
        .map(([key, child]): [unknown, Path] => [child, [...path, Array.isArray(node) ? Number(key) : key]]),
    );
    const isIt = ([node, path]: [unknown, Path]) =>
      isRecord(node) &&
      (path.at(-1) === id || Object.entries(node).some(([key, value]) => value === id && ID_KEY.test(looseName(key))));
    const found = level.find(isIt);
    if (found) return found[1];
  }
  return undefined;
}
