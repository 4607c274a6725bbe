import type { Json, JsonObject, Path, SchemaObject } from "../../model/index.js";
import { isTooDeep, toPointer } from "../../model/index.js";
import { coversType, listTypes, typeOf } from "../../schema/index.js";
import { type ParsedJson, parseExactly } from "./numbers.js";
import { type CallSchema, declares, isBlank, memberSchemas, memoizeByPlace, requires } from "./schema.js";

/** One slip of the model's that has a single valid reading. */
export interface Slip {
  kind: "decoded" | "omitted";
  path: Path;
  /** What was done, and what the model could do instead. Both read on from the path. */
  done: string;
  advice: string;
}

interface Mended {
  value: Json;
  slips: Slip[];
}

const NAME_PREFIX = /^(?:functions|default_api|tools)[.:]/;
const CHANNEL_TOKEN = /<\|[a-z_]+\|>.*$/s;

/** The one known name that is left when the wrappings that models add to names are taken off. */
export function repairName(name: string, isKnown: (name: string) => boolean): string | undefined {
  const bare = name.replace(CHANNEL_TOKEN, "").trim();
  const readings = new Set([bare, bare.replace(NAME_PREFIX, "")]);
  for (const reading of [...readings].filter((one) => one.startsWith("mcp__") && !isKnown(one))) {
    // A server's name may hold two underscores itself.
    for (const { index } of reading.matchAll(/(?<!^mcp_?)_(?=_)/g)) readings.add(reading.slice(index + 2));
  }
  const known = [...readings].filter(isKnown);
  return known.length === 1 ? known[0] : undefined;
}

/** The value, other than text, that `text` is the JSON of, however often it was encoded. */
export function decode(text: string): ParsedJson | undefined {
  try {
    // Python spells its booleans with a capital.
    const parsed = parseExactly(/^(true|false)$/i.test(text) ? text.toLowerCase() : text);
    if (typeof parsed.value === "string") return decode(parsed.value);
    return isTooDeep(parsed.value) ? undefined : parsed;
  } catch {
    return undefined;
  }
}

/** Mends what it can. A value that is valid is never touched, and the result may still have other faults. */
export function repairValues(schema: CallSchema, call: JsonObject): { value: JsonObject; slips: Slip[] } {
  const mend = memoizeByPlace((value, schemas): Mended => {
    const untouched = { value, slips: [] };
    if (schema.accepts(value, schemas)) return untouched;
    if (typeof value === "string") {
      const decoded = decode(value)?.value;
      if (decoded === undefined) return untouched;
      const inner = mend(decoded, schemas);
      const type = typeOf(decoded);
      const isExpected = schema.nodes(schemas).some((node) => node.type && coversType([node.type].flat(), type));
      if (!isExpected && !schema.accepts(inner.value, schemas)) return untouched;
      const [done, advice] = [`was text, and was read as ${listTypes([type])}`, "Send it without the quotes around it"];
      return { value: inner.value, slips: [{ kind: "decoded", path: [], done, advice }, ...inner.slips] };
    }
    if (typeof value !== "object" || value === null) return untouched;
    const readings = schema.alternatives(schemas, value).map((nodes) => mendMembers(value, nodes));
    if (readings.length === 1) return readings[0] as Mended;
    return onlyReading(readings.filter((reading) => schema.accepts(reading.value, schemas))) ?? untouched;
  });

  function mendMembers(container: Json[] | JsonObject, nodes: SchemaObject[]): Mended {
    const slips: Slip[] = [];
    const members: [string | number, Json][] = [];
    for (const [step, member] of Array.isArray(container) ? container.entries() : Object.entries(container)) {
      const own = memberSchemas(nodes, step);
      const isOptional = typeof step === "string" && declares(nodes, step) && !requires(nodes, step);
      if (isOptional && isBlank(member) && !schema.accepts(member, own)) {
        const done = `was ${JSON.stringify(member)}, and was left out`;
        slips.push({ kind: "omitted", path: [step], done, advice: "Leave it out if it has no value" });
        continue;
      }
      const inner = mend(member, own);
      members.push([step, inner.value]);
      for (const slip of inner.slips) slips.push({ ...slip, path: [step, ...slip.path] });
    }
    return { value: Array.isArray(container) ? members.map(([, item]) => item) : Object.fromEntries(members), slips };
  }

  return mend(call, [schema.root]) as { value: JsonObject; slips: Slip[] };
}

/** A reading that makes all of another's repairs and more is no rival to it: it changes what was valid. */
function onlyReading(valid: Mended[]): Mended | undefined {
  const [least, ...others] = valid.toSorted((a, b) => a.slips.length - b.slips.length);
  if (!least) return undefined;
  const keyOf = ({ kind, path }: Slip) => kind + toPointer(path);
  const isRival = (other: Mended) => {
    const made = new Set(other.slips.map(keyOf));
    return !least.slips.every((slip) => made.has(keyOf(slip)));
  };
  return others.some(isRival) ? undefined : least;
}
