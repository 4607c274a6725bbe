import type { Catalog, Declaration, DeclaredFields } from "../model/index.js";
import { type Diagnostic, diagnostic, type Path, valueAt } from "../model/index.js";

/** A tool with all that is said about it. `source` is what the catalog's entry adds to, if it adds to anything. */
export interface MergedTool extends Declaration {
  source?: Declaration;
  entry?: Declaration;
  /** Those of its goals that only a model wrote. */
  modelGoals?: string[];
}

const JOINED_LISTS = ["tags", "dependencies", "related", "goals"] as const;
const JOINED_MAPS = ["annotations", "metadata", "binding", "when", "fixed_arguments"] as const;

/** One tool for each id: a catalog entry adds to an imported tool, and any other repeat is a duplicate. */
export function mergeDeclarations({ own, imported }: Catalog, found: Diagnostic[]): MergedTool[] {
  const sources = byId(imported, found, "Rename one, or give its source a `prefix` or an `exclude`.");
  const entries = byId(own, found, "Rename one, or remove it.");
  return [...new Set([...sources.keys(), ...entries.keys()])].map((id) => {
    const [source, entry] = [sources.get(id), entries.get(id)];
    return source && entry ? addTo(source, entry) : ((source ?? entry) as Declaration);
  });
}

/** For counting tokens, where a name that is used twice does no harm: each repeat gets a number. */
export function withDistinctIds(catalog: Catalog, found: Diagnostic[]): Catalog {
  const taken = new Set([...catalog.own, ...catalog.imported].map(({ id }) => id));
  const distinct = (declarations: Declaration[]) => {
    const counts = new Map<string, number>();
    return declarations.map((declaration) => {
      const { id, locate } = declaration;
      let count = (counts.get(id) ?? 0) + 1;
      while (count > 1 && taken.has(`${id}_${count}`)) count++;
      counts.set(id, count);
      if (count === 1) return declaration;
      const message = `The tool "${id}" is declared again, and is counted as "${id}_${count}".`;
      const fix = "Rename one: a build refuses this list, and so would a provider.";
      found.push(diagnostic("duplicate-tool", message, { ...locate([]), severity: "warning", tool: id, fix }));
      return { ...declaration, id: `${id}_${count}` };
    });
  };
  return { ...catalog, own: distinct(catalog.own), imported: distinct(catalog.imported) };
}

function byId(declarations: Declaration[], found: Diagnostic[], fix: string): Map<string, Declaration> {
  const firsts = new Map<string, Declaration>();
  for (const declaration of declarations) {
    const { id, locate } = declaration;
    const first = firsts.get(id);
    if (id.trim() === "" || /[\p{Cc}\p{Cs}\u2028\u2029]/u.test(id)) {
      const problem =
        id.trim() === "" ? "A tool's id is empty." : `The id ${JSON.stringify(id)} has a control character.`;
      found.push(diagnostic("invalid-id", problem, { ...locate([]), fix: "Use letters, digits and underscores." }));
    } else if (first) {
      const related = [{ message: "The first is here.", ...first.locate([]) }];
      found.push(
        diagnostic("duplicate-tool", `The tool "${id}" is declared twice.`, { ...locate([]), tool: id, fix, related }),
      );
    } else {
      firsts.set(id, declaration);
    }
  }
  return firsts;
}

function addTo(source: Declaration, entry: Declaration): MergedTool {
  const fields: Record<string, unknown> = { ...source.fields, ...entry.fields };
  for (const key of JOINED_LISTS) fields[key] = [...(entry.fields[key] ?? []), ...(source.fields[key] ?? [])];
  for (const key of JOINED_MAPS) fields[key] = { ...source.fields[key], ...entry.fields[key] };

  const locate = (path: Path) => {
    const [field, index] = path;
    const listed = JOINED_LISTS.find((key) => key === field);
    const ownCount = listed ? (entry.fields[listed]?.length ?? 0) : 0;
    if (listed && typeof index === "number" && index >= ownCount) return source.locate([listed, index - ownCount]);
    const isImported = field !== undefined && valueAt(entry.fields, [field]) === undefined;
    return (isImported && valueAt(source.fields, [field]) !== undefined ? source : entry).locate(path);
  };
  return { id: source.id, fields: fields as DeclaredFields, locate, gaps: source.gaps, source, entry };
}
