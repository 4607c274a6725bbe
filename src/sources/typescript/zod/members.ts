import { isRecord } from "../../../core/model/index.js";
import type { Site } from "../modules/index.js";
import { is, isPrimitive, listOf, objectOf, slotOf, unknown, type Value, type ZodValue } from "../values/index.js";
import { isZodObject, loadZod } from "./library.js";
import { problemsOf, siteOfSchema, zodValue } from "./problems.js";

const READABLE = new Set(["shape", "options", "enum", "Enum", "Values", "element", "value", "description"]);

/** A property of a schema, such as `.shape`. */
export function zodMember({ schema, version }: ZodValue, key: string, site: Site): Value {
  if (!READABLE.has(key)) return unknown(site);
  const lift = (real: unknown): Value => {
    if (isZodObject(real)) return zodValue(real, version, siteOfSchema(real) ?? site);
    if (Array.isArray(real)) return listOf(site, real.map(lift));
    if (!isRecord(real)) return isPrimitive(real as Value) ? (real as Value) : unknown(site);
    return objectOf(
      site,
      Object.entries(real).map(([name, member]) => [name, slotOf(site, lift(member))]),
    );
  };
  const value = lift(Reflect.get(schema, key));
  const problems = problemsOf(schema);
  if (key === "shape" || key === "options") {
    if (!isPrimitive(value) && "gaps" in value) value.gaps.push(...problems);
  }
  // The placeholder for an enum whose values are not known has none to give.
  const [cause] = value === undefined && key !== "description" ? problems : [];
  return cause ? { ...cause, warning: undefined } : value;
}

/** `value instanceof z.ZodObject`. Nothing if the class is not Zod's. */
export function isZodInstance(value: Value, className: string): boolean | undefined {
  if (!className.startsWith("Zod")) return undefined;
  if (!is(value, "zod")) return false;
  const type: unknown = Reflect.get(loadZod(value.version), className);
  return typeof type === "function" ? value.schema instanceof type : undefined;
}
