import { getOwn, isRecord, type Tool, toPointer } from "../model/index.js";
import { lostCall } from "./availability.js";
import type { ChangeDraft } from "./change.js";
import { code } from "./wording.js";

interface Placement {
  in?: unknown;
  name?: unknown;
}

/** Where an HTTP operation, or one of its arguments, is now sent elsewhere. The old request reaches nothing. */
export function routeChanges(old: Tool, next: Tool): ChangeDraft[] {
  const [before, after] = [old, next].map(operationOf);
  if (!before || !after) return [];
  const kept = Object.keys(before.placements).filter((argument) => Object.hasOwn(after.placements, argument));
  const drafts: ChangeDraft[] = [];
  if (routeOf(before, kept) !== routeOf(after, kept)) {
    const [was, is] = [before, after].map(({ method, path }) => `${method} ${path}`) as [string, string];
    const message = `The operation is now ${code(is)} (was ${code(was)}).`;
    const path = before.method === after.method ? "/binding/path" : "/binding/method";
    drafts.push(lostCall(old, { kind: "route-changed", path, message, detail: [was, is] }));
  }
  for (const argument of kept) {
    const [was, is] = [before, after].map(({ placements }) => destinationOf(getOwn(placements, argument) ?? {}));
    if (was === is) continue;
    const message = `Parameter ${code(argument)} is now sent as ${is} (was ${was}).`;
    const { input_schema: schema } = old;
    const usingIt = { ...old, input_schema: { ...schema, required: [...(schema.required ?? []), argument] } };
    drafts.push(
      lostCall(usingIt, { kind: "parameter-moved", path: toPointer([argument]), message, detail: [was, is] }),
    );
  }
  return drafts;
}

interface Operation {
  method: string;
  path: string;
  placements: Record<string, Placement>;
}

function operationOf({ binding: { method, path, parameters } = {} }: Tool): Operation | undefined {
  if (typeof method !== "string" || typeof path !== "string") return undefined;
  const placements = isRecord(parameters) ? (parameters as Record<string, Placement>) : {};
  return { method: method.toUpperCase(), path, placements };
}

/** A placeholder's name is never sent, so only the argument that fills it counts. */
function routeOf({ method, path, placements }: Operation, kept: readonly string[]): string {
  const filler = (name: string) =>
    kept.find((each) => placements[each]?.in === "path" && placements[each].name === name);
  return `${method} ${path.replace(/\{([^{}]*)\}/g, (_, name) => `{${filler(name) ?? ""}}`)}`;
}

function destinationOf({ in: location, name }: Placement): string {
  if (location === "path") return "part of the path";
  if (name === undefined) return `the whole ${location}`;
  return `${code(location === "header" ? String(name).toLowerCase() : String(name))} in the ${location}`;
}
