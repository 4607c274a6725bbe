import { ToolregError } from "./diagnostic.js";
import { isRecord, mapValues } from "./json.js";

/** What `defineRule`, `defineTarget` and `defineSource` return. A rule is known by its code. */
export type AnyPlugin = { kind: "rule"; code: string } | { kind: "target" | "source"; name: string };

const nameOf = (plugin: AnyPlugin) => (plugin.kind === "rule" ? plugin.code : plugin.name);

/** The built-in ones of a kind, and then the plug-ins of that kind. What a plug-in throws will name it. */
export function withPlugins<T extends AnyPlugin>(
  builtIn: readonly T[],
  plugins: readonly AnyPlugin[],
  kind: T["kind"],
): T[] {
  const all = new Map(builtIn.map((one) => [nameOf(one), one]));
  for (const plugin of plugins) {
    if (!["rule", "target", "source"].includes(plugin?.kind) || typeof nameOf(plugin) !== "string") {
      const fix = "Make each with defineRule({ code, … }), defineTarget({ name, … }) or defineSource({ name, … }).";
      throw new ToolregError("One of the plug-ins is no rule, target or source.", fix);
    }
    if (plugin.kind !== kind) continue;
    const name = nameOf(plugin);
    if (all.has(name)) throw nameTaken(kind, name);
    all.set(name, guarded(plugin, `The ${kind} plug-in "${name}"`, kind === "source") as T);
  }
  return [...all.values()];
}

export function nameTaken(kind: AnyPlugin["kind"], name: string): ToolregError {
  return new ToolregError(`A ${kind} plug-in takes the name "${name}", which is in use.`, "Give it a name of its own.");
}

function guarded(part: unknown, subject: string, mayBeAsync: boolean): unknown {
  if (isRecord(part) && Object.getPrototypeOf(part) === Object.prototype)
    return mapValues(part, (member) => guarded(member, subject, mayBeAsync));
  if (typeof part !== "function") return part;
  const fail = (cause: unknown): never => {
    const message = `${subject} failed: ${cause instanceof Error ? cause.message : String(cause)}`;
    throw Object.assign(new ToolregError(message, "Correct the plug-in, or leave it out."), { cause });
  };
  return function (this: unknown, ...args: unknown[]) {
    try {
      const result = part.apply(this, args);
      if (!(result instanceof Promise)) return result;
      if (mayBeAsync) return result.catch(fail);
      result.catch(() => {});
      throw new Error("it is async, and nothing waits for it.");
    } catch (cause) {
      return fail(cause);
    }
  };
}
