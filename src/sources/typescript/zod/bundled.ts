import type { Site } from "../modules/index.js";
import type { Binding } from "../syntax/index.js";
import type { External, ObjectValue } from "../values/index.js";
import { BUILDERS } from "./signatures.js";

/** A copy of Zod that a bundler put into the file is taken for the package. */
export function asBundledZod({ slots, site }: ObjectValue): External | undefined {
  if (!slots.has("discriminatedUnion") || !slots.has("string") || !slots.has("object")) return undefined;
  return { kind: "external", site, from: slots.has("looseObject") ? "zod/v4" : "zod/v3", path: [] };
}

/** So is a builder that a bundler left on its own: `stringType` of Zod 3, or `string2` of Zod 4. */
export function asBundledBuilder({ id, scope }: Binding, site: Site): External | undefined {
  const { scopes, file } = site.module;
  if (scope.type !== "Program" || !scopes.binding("ZodType", scope)) return undefined;
  const [, name = "", suffix] = /^_?(\w+?)(Type)?(?:\$?\d)?$/.exec(id.name) ?? [];
  const { start, end } = id.parent ?? id;
  const code = file.text.slice(start, Math.min(end, start + 600));
  const path = code.includes("ZodISO") ? ["iso", name] : [name];
  const isBuilder = BUILDERS.has(path.join(".")) || name === "lazy";
  if (!isBuilder || !(suffix ? /Zod\w+\.(?:create|strictCreate)|^\w+$/ : /\bZod[A-Z]|\bpipe\(/).test(code))
    return undefined;
  return { kind: "external", site, from: suffix ? "zod/v3" : "zod/v4", path };
}
