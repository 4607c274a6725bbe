import type { Catalog, CatalogHeader } from "../core/model/index.js";
import { diagnostic, getOwn, isRecord, jsonEqual, type Path, setOwn, valueAt } from "../core/model/index.js";
import type { CatalogPart } from "./catalog/index.js";
import type { Workspace } from "./workspace/index.js";

/** What a source may bring along. Its name, version, rules and build settings are its own business. */
const SHARED = new Set(["conventions", "$defs", "categories", "groups", "topics", "profiles"]);

/** Joins the headers of a catalog's documents and of its sources. Two that disagree are an error. */
export function mergeHeaders(own: CatalogPart[], imported: CatalogPart[], workspace?: Workspace) {
  const parts = [...own, ...imported];
  const locate: Catalog["locate"] = (path) => {
    const part = parts.find(({ header }) => valueAt(header, path.slice(0, 2)) !== undefined) ?? parts[0];
    return part?.locate(path) ?? {};
  };
  const join = (into: Record<string, unknown>, key: string, value: unknown, path: Path, part: CatalogPart) => {
    const earlier = getOwn(into, key);
    if (path.length === 1 && Array.isArray(value)) {
      setOwn(into, key, [...new Set([...((earlier ?? []) as unknown[]), ...value])]);
    } else if (path.length === 1 && isRecord(value)) {
      const section = (earlier ?? {}) as Record<string, unknown>;
      for (const [name, member] of Object.entries(value)) join(section, name, member, [key, name], part);
      setOwn(into, key, section);
    } else if (earlier === undefined) {
      setOwn(into, key, value);
    } else if (!jsonEqual(earlier, value)) {
      const related = [{ message: "The first is here.", ...locate(path) }];
      const message = `"${path.join(".")}" is given twice, with different values.`;
      workspace?.report(
        diagnostic("duplicate-key", message, { ...part.locate(path), fix: "Keep one of them.", related }),
      );
    }
  };

  const header: Record<string, unknown> = {};
  for (const [index, part] of parts.entries()) {
    for (const [key, value] of Object.entries(part.header)) {
      if (value !== undefined && (index < own.length || SHARED.has(key))) join(header, key, value, [key], part);
    }
  }
  // A source's preamble is its instructions for using its tools, which the model must get too.
  const preambles = new Set([header.preamble, ...imported.map((part) => part.header.preamble)].filter(Boolean));
  if (preambles.size > 0) header.preamble = [...preambles].join("\n\n");
  return { header: header as CatalogHeader, locate };
}
