import {
  compareText,
  groupBy,
  jsonEqual,
  type Manifest,
  oneLine,
  type UnreadCode,
  withoutUndefined,
} from "../model/index.js";
import type { ChangeDraft, Coverage } from "./change.js";
import { clip, code } from "./wording.js";

const WORDING: readonly UnreadCode["field"][] = ["title", "description", "summary", "usage", "limitations"];

/** One change for each field whose unread code is not the same on both sides. Both lists are of one tool, or of none. */
export function unreadChanges(old: readonly UnreadCode[] = [], next: readonly UnreadCode[] = []): ChangeDraft[] {
  const [before, after] = [groupBy(old, ({ field }) => field), groupBy(next, ({ field }) => field)];
  return [...new Set([...after.keys(), ...before.keys()])].flatMap((field) => {
    const [was = [], is = []] = [before.get(field), after.get(field)];
    const detail = [digestsOf(was), digestsOf(is)];
    if (jsonEqual(detail[0], detail[1])) return [];
    const { tool, reason, ...place } = firstNew(was, is) ?? (firstNew(is, was) as UnreadCode);
    const decides = field ? `its ${code(field)}` : tool === undefined ? "which tools are offered" : "this tool";
    const happened = is.length === 0 ? "is gone" : was.length === 0 ? "is not on record for the old side" : "changed";
    return {
      kind: WORDING.includes(field) ? "unread-wording-changed" : "unread-code-changed",
      path: `/${field ?? ""}`,
      message: `Code that decides ${decides} could not be read, and ${happened}: ${asClause(reason)}.`,
      severity: "unproven",
      place: placeOf(place),
      detail,
    };
  });
}

const digestsOf = (unread: readonly UnreadCode[]) => unread.map(({ digest }) => digest).sort(compareText);

function firstNew(known: readonly UnreadCode[], others: readonly UnreadCode[]): UnreadCode | undefined {
  const digests = new Set(digestsOf(known));
  return others.find(({ digest }) => !digests.has(digest)) ?? (others.length > known.length ? others[0] : undefined);
}

/** Renderers split a message at its backticks, so they must come in pairs. */
function asClause(reason: string): string {
  const clause = clip(oneLine(reason), 240);
  return clause.split("`").length % 2 === 1 ? clause : clause.replaceAll("`", "'");
}

const placeOf = ({ file, line, column }: Partial<UnreadCode>) => withoutUndefined({ file, line, column });

export function coverageOf({ tools, unread = [] }: Manifest): Coverage {
  const partial = unread.map(({ tool, file, line, reason }) =>
    withoutUndefined({ tool, file, line, reason: asClause(reason) }),
  );
  // An operation that is left out has a record, though it is no tool of the manifest.
  const ids = new Set([...tools.map(({ tool_id }) => tool_id), ...unread.flatMap(({ tool }) => tool ?? [])]);
  return { tools: ids.size, partial: [...new Map(partial.map((gap) => [JSON.stringify(gap), gap])).values()] };
}

/**
 * Whether `next` needs no version of its own. A manifest without a record of unread code may be from a release that
 * kept none, and an upgrade must not make a version.
 */
export function isSameVersion(old: Manifest, next: Manifest): boolean {
  const record = ({ unread = [] }: Manifest) => unread.map(({ tool, field, digest }) => `${tool} ${field} ${digest}`);
  return old.digest === next.digest && (!old.unread || jsonEqual(record(old).sort(), record(next).sort()));
}
