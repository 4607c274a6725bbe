import { append, isRecord, type JsonObject, oneLine } from "../../../core/model/index.js";
import type { Site } from "../modules/index.js";
import {
  derived,
  fromJson,
  is,
  overBudget,
  type Unknown,
  unknown,
  type Value,
  type ZodValue,
} from "../values/index.js";
import { definitionOf, isZodObject, loadZod3Converter, loadZod4 } from "./library.js";
import { inexpressible, problemsOf, siteOfSchema } from "./problems.js";

/** Whether the schema describes what is sent to it, or what it gives back. */
export type Side = "input" | "output";

export interface ReadSchema {
  schema?: JsonObject;
  problems: Unknown[];
}

const MAX_PARTS = 20_000;
const MAX_DEPTH = 150;
/** Zod 3's converter says nothing when it meets these. */
const NOT_JSON = /^Zod(?:Function|Symbol|NaN|Void|Promise)$/;

/** Converts as the MCP SDK does: Zod 4 by itself, Zod 3 with zod-to-json-schema. */
export function zodToJson({ schema, version, site }: ZodValue, side: Side): ReadSchema {
  try {
    const scan = new SchemaScan(side, site);
    if (scan.sizeOf(schema, 0) > MAX_PARTS)
      return { problems: [unknown(site, "is too large once written out", [overBudget(site)])] };
    const json = version === 4 ? convert4(schema, side, scan) : convert3(schema, side, scan);
    const { $schema, ...rest } = JSON.parse(JSON.stringify(json, withoutInfinity));
    return { schema: rest, problems: scan.placedProblems(schema) };
  } catch (error) {
    return {
      problems: [unknown(site, `cannot be converted by Zod (${oneLine((error as Error).message).slice(0, 120)})`)],
    };
  }
}

/** What a call that converts a schema returns. What it lacks goes along with it, and with its `properties`. */
export function jsonSchemaValue(source: Value, side: Side, site: Site, caveats: Unknown[] = []): Value {
  if (!is(source, "zod")) return derived(source, site);
  const { schema, problems } = zodToJson(source, side);
  if (!schema) return problems[0];
  const value = fromJson(schema, source.site);
  if (!is(value, "object")) return value;
  for (const part of [value, value.slots.get("properties")?.get()])
    if (is(part, "object")) part.gaps.push(...problems, ...caveats);
  return value;
}

/** `.max(Infinity)` is no bound. Zod 4 has already turned it into a null. */
function withoutInfinity(key: string, value: unknown): unknown {
  const isEndless = value === null || (typeof value === "number" && !Number.isFinite(value));
  return isEndless && /^(?:m(?:in|ax)(?:imum|Length|Items)|exclusiveM(?:in|ax)imum)$/.test(key) ? undefined : value;
}

function convert3(schema: object, side: Side, { isRecursive }: SchemaScan): unknown {
  const { zodToJsonSchema } = loadZod3Converter();
  const options = { strictUnions: true, pipeStrategy: side, $refStrategy: isRecursive ? "root" : "none" } as const;
  return zodToJsonSchema(schema as Parameters<typeof zodToJsonSchema>[0], options);
}

function convert4(schema: object, io: Side, scan: SchemaScan): unknown {
  return loadZod4().toJSONSchema(schema as import("zod/v4").ZodType, {
    io,
    unrepresentable: ({ zodSchema }) => {
      if (problemsOf(zodSchema).length === 0) scan.cannotExpress(zodSchema);
      const { type } = zodSchema._zod.def;
      return type === "date"
        ? { type: "string", format: "date-time" }
        : type === "bigint"
          ? { type: "integer" }
          : "any";
    },
  });
}

/** One pass over a schema before it is converted: what it lacks, whether it loops, and how large it would get. */
class SchemaScan {
  readonly problems = new Set<Unknown>();
  isRecursive = false;
  readonly #sizes = new Map<object, number | "open">();
  readonly #side: Side;
  readonly #site: Site;

  constructor(side: Side, site: Site) {
    this.#side = side;
    this.#site = site;
  }

  cannotExpress(schema: object): void {
    this.problems.add(inexpressible(siteOfSchema(schema) ?? this.#site));
  }

  sizeOf(schema: object, depth: number): number {
    const known = this.#sizes.get(schema);
    if (known === "open") this.isRecursive = true;
    if (known !== undefined) return known === "open" ? 1 : known;
    if (depth > MAX_DEPTH || this.#sizes.size > MAX_PARTS) return Number.POSITIVE_INFINITY;
    this.#sizes.set(schema, "open");
    for (const problem of problemsOf(schema)) this.problems.add(problem);
    if (NOT_JSON.test(String(definitionOf(schema).typeName))) this.cannotExpress(schema);
    let size = 1;
    for (const part of this.#partsOf(schema)) if (size <= MAX_PARTS) size += this.sizeOf(part, depth + 1);
    this.#sizes.set(schema, size);
    return size;
  }

  /** Each problem depends on where it is, too: giving a second parameter the same check is a change. */
  placedProblems(root: object): Unknown[] {
    const paths = new Map<Unknown, string[]>();
    const open = new Set<object>();
    let left = MAX_PARTS;
    const visit = (schema: object, path: string) => {
      if (open.has(schema) || left-- < 0) return;
      open.add(schema);
      for (const problem of problemsOf(schema)) append(paths, problem, path);
      const { shape } = definitionOf(schema);
      const keys = new Map<unknown, string[]>();
      for (const [key, member] of Object.entries((typeof shape === "function" ? shape() : shape) ?? {}))
        append(keys, member, key);
      for (const part of new Set(this.#partsOf(schema)))
        visit(part, `${path}/${keys.get(part)?.sort() ?? ""}`.replace(/\/$/, ""));
      open.delete(schema);
    };
    if (this.problems.size > 0) visit(root, "");
    return [...this.problems].map((problem) => ({
      ...problem,
      inputs: [problem, ...(paths.get(problem)?.sort() ?? [])],
    }));
  }

  #partsOf(schema: object): object[] {
    const { shape, getter, checks, ...rest } = definitionOf(schema);
    if (isZodObject(rest.in) && definitionOf(rest.in).type !== "transform") {
      return [this.#side === "input" ? rest.in : rest.out].filter(isZodObject);
    }
    const [members, inner] = [shape, getter].map((part) => (typeof part === "function" ? part() : part));
    return [...(isRecord(members) ? Object.values(members) : []), inner, ...Object.values(rest).flat()].filter(
      isZodObject,
    );
  }
}
