import type { Site } from "../modules/index.js";
import {
  blame,
  derived,
  type Env,
  type External,
  is,
  isKnown,
  isPrimitive,
  knownJson,
  type ListValue,
  listOf,
  objectOf,
  overOptions,
  slotOf,
  type Value,
} from "../values/index.js";
import { importValue } from "./imports.js";
import { assign, extend, listMembers } from "./literals.js";
import { listMethod } from "./methods.js";
import { hasKey } from "./operators.js";

type Builtin = (args: Value[], site: Site, env: Env) => Value;

const GLOBAL_CONSTANTS = new Map([
  ["Number.MAX_SAFE_INTEGER", Number.MAX_SAFE_INTEGER],
  ["Number.MIN_SAFE_INTEGER", Number.MIN_SAFE_INTEGER],
]);

export function libraryConstant(from: string, path: readonly string[]): Value {
  const [owner = "", name] = path;
  // Google's SDKs spell a schema's types as an enum.
  if (from.startsWith("@google") && /^(?:\w*Schema)?Type$/.test(owner)) return name?.toLowerCase();
  return from === "" ? GLOBAL_CONSTANTS.get(path.join(".")) : undefined;
}

const first: Builtin = ([value]) => value;

const members =
  (pick: (key: string, value: () => Value, site: Site) => Value): Builtin =>
  ([object], site, env) =>
    listMembers(object, site, env, (key, get) => pick(key, get, site));

const pure =
  (calculate: (...args: never[]) => Value): Builtin =>
  (args, site) => {
    const cause = args.find((arg) => !isPrimitive(arg));
    return cause ? derived(cause, site) : Reflect.apply(calculate, undefined, args);
  };

const merge: Builtin = (sources, site, env) => {
  const merged = objectOf(site);
  for (const source of sources) assign(merged, source, site, env);
  return merged;
};

/** `new Set(items)`, `new Map(entries)` or a plain copy. */
const collection =
  (kind?: ListValue["collection"]): Builtin =>
  ([source], site, env) => {
    const made = { ...listOf(site, []), collection: kind };
    if (source != null) extend(made, source, site, env);
    return made;
  };

const importing: Builtin = ([from], site, { evaluator }) =>
  typeof from === "string" ? importValue({ from, name: "*" }, site, evaluator) : derived(from, site);

const GLOBALS = new Map<string, Builtin>([
  ["require", importing],
  ["Object.freeze", first],
  ["Promise.resolve", first],
  ["structuredClone", first],
  ["Object.assign", merge],
  ["Object.keys", members((key) => key)],
  ["Object.values", members((_, value) => value())],
  ["Object.entries", members((key, value, site) => listOf(site, [key, value()]))],
  ["Object.fromEntries", fromEntries],
  [
    "Array.from",
    ([list, map], site, env) =>
      map === undefined ? collection()([list], site, env) : listMethod(list, "map", [map], site, env),
  ],
  ["Array.isArray", ([value], site) => (isKnown(value) ? is(value, "list") : derived(value, site))],
  ["Set", collection("Set")],
  ["Map", collection("Map")],
  ["Promise.all", first],
  ["Object.hasOwn", ([object, key], site) => hasKey(object, key, site)],
  ["RegExp", regExp],
  ["JSON.stringify", stringify],
  ["Boolean", ([value], site) => (isKnown(value) ? Boolean(value) : derived(value, site))],
  ["String", pure(String)],
  ["Number", pure(Number)],
  ...(["min", "max", "floor", "ceil", "round", "pow"] as const).map(
    (name) => [`Math.${name}`, pure(Math[name])] as const,
  ),
]);

/** Helpers that compilers add and small text libraries, known by name wherever they are defined. */
export const HELPERS = new Map<string, Builtin>([
  ...[
    "__importDefault",
    "__importStar",
    "__toESM",
    "__toCommonJS",
    "_interopRequireDefault",
    "_interopRequireWildcard",
  ].map((name) => [name, first] as const),
  ["__require", importing],
  ["__assign", merge],
  ["__spreadValues", merge],
  ["__spreadProps", merge],
]);

export function callGlobal(callee: External, args: Value[], site: Site, env: Env): Value {
  const builtin = callee.from === "" ? GLOBALS.get(callee.path.join(".")) : undefined;
  if (builtin) return builtin(args, site, env);
  if (callee.path.at(-1) === "createRequire") return { kind: "external", site, from: "", path: ["require"] };
  const format = textFormatter(callee);
  if (format) return reformat(args[0], format, site);
  return { ...blame({ ...callee, site }, site), call: { callee, args } };
}

/** The tags that tidy a long description: `dedent`, `outdent` and those of common-tags. */
export function textFormatter({ from, path }: Pick<External, "from" | "path">): ((text: string) => string) | undefined {
  const name = path.at(-1) ?? from;
  if (/^(?:ts-)?(?:de|out)dent$|^strip-?indent$|^(?:source|codeBlock)$/i.test(name)) return dedent;
  if (name === "stripIndents") return (text) => text.replace(/^[ \t]+/gm, "").trim();
  return name === "oneLine" ? (text) => text.replace(/\n\s*/g, " ").trim() : undefined;
}

export function reformat(text: Value, format: (text: string) => string, site: Site): Value {
  if (typeof text === "string") return format(text);
  return is(text, "unknown") && text.partial
    ? { ...text, partial: format(text.partial), options: undefined }
    : derived(text, site);
}

function dedent(text: string): string {
  const lines = text.split("\n");
  const indents = lines.slice(1).map((line) => line.search(/\S/));
  // A line that is not indented at all comes from an interpolated value.
  const margin = indents.reduce((least, indent) => (indent > 0 && (least === 0 || indent < least) ? indent : least), 0);
  const outdented = lines.map((line) => line.slice(Math.min(margin, line.search(/\S|$/))));
  return outdented.join("\n").trim();
}

function fromEntries([entries]: Value[], site: Site): Value {
  const ofOptions = (value: Value) => overOptions(value, derived(value, site), (one) => fromEntries([one], site));
  if (!is(entries, "list")) return ofOptions(entries);
  const object = objectOf(site, [], entries.gaps.map(ofOptions));
  for (const entry of entries.items) {
    const [key, value] = is(entry, "list") ? entry.items : [entry];
    if (isPrimitive(key)) object.slots.set(String(key), slotOf(site, value));
    else object.gaps.push(derived(key, site, value));
  }
  return object;
}

function regExp([source, flags = ""]: Value[], site: Site): Value {
  if (typeof source === "string" && typeof flags === "string") return { kind: "regex", site, source, flags };
  return is(source, "regex") && flags === "" ? source : derived(source, site);
}

function stringify([value, replacer, indent]: Value[], site: Site): Value {
  const { json, cause } = knownJson(value, site);
  if (cause || replacer != null) return derived(cause, site);
  return JSON.stringify(json, null, typeof indent === "number" || typeof indent === "string" ? indent : undefined);
}
