import type { Catalog, Manifest, UnreadCode } from "../core/model/index.js";
import { canonicalJson, compareText, sha256Hex, withoutUndefined } from "../core/model/index.js";
import type { Workspace } from "../sources/index.js";

/** The server decides these whatever the catalog says. Any other field that the catalog gives replaces the source's. */
const ENFORCED_BY_SOURCE: readonly UnreadCode["field"][] = ["input_schema", "output_schema", "annotations", "enabled"];

/** All the unread code that has a part in a manifest, each piece once, in the order of their tools. */
export function unreadIn({ own, imported }: Catalog, { tools }: Manifest, workspace: Workspace): UnreadCode[] {
  const ids = new Set(tools.map(({ tool_id }) => tool_id));
  const entries = new Map(own.map(({ id, fields }) => [id, fields as Record<string, unknown>]));
  const isReplaced = (id: string, { field }: UnreadCode) =>
    field !== undefined && !ENFORCED_BY_SOURCE.includes(field) && entries.get(id)?.[field] !== undefined;
  const ofTools = [...own, ...imported].flatMap((declaration, index): UnreadCode | UnreadCode[] => {
    const { id, unread = [] } = declaration;
    if (declaration.faults && !ids.has(id)) {
      return {
        ...declaration.locate([]),
        tool: id,
        reason: "the operation has an error, and is left out",
        digest: sha256Hex(id),
      };
    }
    const kept = unread.filter((piece) => ids.has(id) && (index < own.length || !isReplaced(id, piece)));
    return kept.map((piece) => ({ ...piece, tool: id }));
  });
  const keyOf = ({ tool = "", field, digest }: UnreadCode) => canonicalJson([tool, field, digest]);
  const distinct = new Map([...workspace.unread, ...ofTools].map((piece) => [keyOf(piece), piece]));
  return [...distinct].sort(([a], [b]) => compareText(a, b)).map(([, piece]) => piece);
}

/** A stored record has no lines, or a new comment would make the outputs stale, and its paths are the catalog's. */
export function withUnread(manifest: Manifest, unread: readonly UnreadCode[], workspace: Workspace): Manifest {
  if (unread.length === 0) return manifest;
  const paths = new Map([...workspace.files].map(([path, file]) => [file?.name, workspace.pathFromRoot(path)]));
  const stored = ({ tool, field, file, reason, digest }: UnreadCode) =>
    withoutUndefined({ tool, field, file: file && paths.get(file), reason, digest });
  return { ...manifest, unread: unread.map(stored) };
}
