import { createRequire } from "node:module";
import type { Evaluator, External, ZodValue } from "../values/index.js";

export type ZodVersion = ZodValue["version"];

// Zod takes longer to load than a small project takes to read, and reading is synchronous.
const require = createRequire(import.meta.url);

function loadZod3(): typeof import("zod/v3") {
  return require("zod/v3");
}

export function loadZod4(): typeof import("zod/v4") {
  return require("zod/v4");
}

export function loadZod3Converter(): typeof import("zod-to-json-schema") {
  return require("zod-to-json-schema");
}

export function loadZod(version: ZodVersion): object {
  return version === 3 ? loadZod3() : loadZod4();
}

/** Calls `owner.name(...args)` on the real library. */
export function invoke(owner: object, name: string, ...args: unknown[]): object {
  return Reflect.apply(Reflect.get(owner, name), owner, args);
}

export function offers(owner: object, name: string): boolean {
  return typeof Reflect.get(owner, name) === "function";
}

/** Whether this is one of the library's schemas, or a check of Zod 4. */
export function isZodObject(value: unknown): value is object {
  return typeof value === "object" && value !== null && ("_zod" in value || ("_def" in value && "_parse" in value));
}

export function definitionOf(schema: object): Record<string, unknown> {
  return "_zod" in schema ? Reflect.get(schema._zod as object, "def") : Reflect.get(schema, "_def");
}

/** What `external` names inside Zod, such as `coerce.number`. Frameworks pass Zod on as `z`. */
export function zodExport(
  external: External,
  { graph }: Evaluator,
): { version: ZodVersion; path: string[] } | undefined {
  const { from, site } = external;
  const isZod = /^(?:npm:|jsr:@zod\/)?zod[34]?(?:$|[/@])/.test(from);
  if (!isZod && (external.path[0] !== "z" || from === "" || from.startsWith("."))) return undefined;
  const path = external.path.filter((name) => name !== "z" && name !== "default");
  const named = /(?:^zod|\/v|zod@[\^~]?)([34])/.exec(from)?.[1] ?? (from.endsWith("mini") ? 4 : undefined);
  const major = Number(named ?? graph.majorVersion("zod", site) ?? 4);
  return { version: major < 4 ? 3 : 4, path };
}
