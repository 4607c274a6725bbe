import { oneLine } from "../../../core/model/index.js";
import type { Site } from "../modules/index.js";
import { unwrap } from "../syntax/index.js";
import {
  blame,
  derived,
  type Evaluator,
  type External,
  is,
  overBudget,
  type Unknown,
  unknown,
  type Value,
  type ZodValue,
} from "../values/index.js";
import { ZodArguments } from "./arguments.js";
import { jsonSchemaValue } from "./convert.js";
import { invoke, loadZod, offers, type ZodVersion, zodExport } from "./library.js";
import { attachProblems, inexpressible, problemsOf, zodValue } from "./problems.js";
import { BUILDERS, METHODS, REFINEMENTS, UNWRAPPERS } from "./signatures.js";

/** Building a real schema takes about as long as this many steps of evaluation. */
const STEPS_PER_CALL = 10;

/** `z.name(…)`, replayed on the real library. Nothing if `callee` is not Zod's. */
export function callZod(callee: External, args: Value[], site: Site, evaluator: Evaluator): Value {
  const found = zodExport(callee, evaluator);
  if (!found) return undefined;
  const name = found.path.join(".");
  const [first, ...rest] = args;
  if (name === "toJSONSchema") return jsonSchemaValue(first, ioOption(rest[0]), site);
  // Zod Mini has functions where Zod has methods.
  const method = name.replace(/^_/, "");
  const isMethod = !BUILDERS.has(name) && METHODS.has(method);
  if (isMethod) return is(first, "zod") ? callZodMethod(first, method, rest, site, evaluator) : derived(first, site);
  return build(found.version, name, args, site, evaluator);
}

export function build(version: ZodVersion, name: string, args: Value[], site: Site, evaluator: Evaluator): Value {
  const zod = loadZod(version);
  return replay(version, site, evaluator, (converter) => {
    if (name === "lazy") return lazy(zod, args[0], converter, site, evaluator);
    if (name === "instanceof") return build(version, "custom", args.slice(0, 1), site, evaluator);
    const [, group, builder = name] = /^(\w+)\.(\w+)$/.exec(name) ?? [];
    const [roles, owner] = [BUILDERS.get(name), group ? Reflect.get(zod, group) : zod];
    if (!roles || !owner || !offers(owner, builder)) return unsupported(site, version);
    const real = args.map((arg, index) => converter.convert(arg, roles[index]));
    if (REFINEMENTS.has(name)) converter.problems.push({ ...inexpressible(site), inputs: [name, args[0]] });
    if (name === "pipe") converter.problems.push(...pipeProblems(args[0], args[1], site));
    // Zod 3 lets a record's key type go unsaid.
    if (name === "record" && args.length === 1) real.unshift(invoke(zod, "string"));
    const { failure } = converter;
    if (!failure) return zodValue(invoke(owner, builder, ...real), version, site);
    if (name !== "enum" && name !== "nativeEnum") return failure;
    converter.problems.push({ ...failure, warning: "dynamic-value", inputs: [name, args[0]] });
    const text = invoke(zod, "string");
    return zodValue(name === "enum" ? text : invoke(text, "or", invoke(zod, "number")), version, site);
  });
}

export function callZodMethod(target: ZodValue, name: string, args: Value[], site: Site, evaluator: Evaluator): Value {
  const { schema, version } = target;
  const [first, second] = args;
  if (name === "toJSONSchema") return jsonSchemaValue(target, ioOption(first), site);
  if (name === "apply") return evaluator.call(first, [target], site);
  if (name === "openapi") {
    const options = args.at(-1);
    const description = is(options, "object") ? options.slots.get("description") : undefined;
    return description ? callZodMethod(target, "describe", [description.get()], site, evaluator) : target;
  }
  if (name === "register") {
    const isGlobal = is(first, "external") && first.path.at(-1) === "globalRegistry";
    return isGlobal ? callZodMethod(target, "meta", [second], site, evaluator) : target;
  }
  return replay(version, site, evaluator, (converter) => {
    const { problems } = converter;
    const call = (method: string, ...real: unknown[]) => zodValue(invoke(schema, method, ...real), version, site);
    // What comes out of a wrapper may be used elsewhere too, and keeps its own problems.
    if (!UNWRAPPERS.has(name)) problems.push(...problemsOf(schema));
    if (name === "check" || name === "with") return call("check", ...checks(args, converter, site));
    const roles = METHODS.get(name);
    if (!roles || !offers(schema, name)) return unsupported(methodSite(site), version);
    const real = args.map((arg, index) => converter.convert(arg, name === "meta" ? undefined : roles[index]));
    if (REFINEMENTS.has(name)) problems.push({ ...inexpressible(methodSite(site)), inputs: [name, first] });
    if (name === "pipe") problems.push(...pipeProblems(target, first, methodSite(site)));
    if (name === "merge") problems.push(...problemsOf(real[0] as object));
    const { failure } = converter;
    if (!failure) return call(name, ...real);
    if (roles[0] === "keys") return failure;
    // A bound, a default or a description that is not known leaves a schema that still takes every valid call.
    problems.push({ ...failure, warning: "dynamic-value", inputs: [name, first], isWording: name === "describe" });
    if (name === "describe" && failure.partial) return call(name, failure.partial);
    if (/^(?:default|prefault|catch)$/.test(name)) return call("optional");
    return version === 4 ? call("clone") : call("describe", Reflect.get(schema, "description"));
  });
}

function replay(
  version: ZodVersion,
  site: Site,
  evaluator: Evaluator,
  make: (converter: ZodArguments) => Value,
): Value {
  if (!evaluator.spend(STEPS_PER_CALL)) return overBudget(site);
  const converter = new ZodArguments(version, site, evaluator);
  try {
    const result = make(converter);
    if (is(result, "zod")) attachProblems(result.schema, converter.problems);
    return result;
  } catch (error) {
    return converter.problems.find(({ warning }) => !warning) ?? rejectedByZod(error, site);
  }
}

function rejectedByZod(error: unknown, site: Site): Unknown {
  return unknown(
    site,
    `is refused by Zod (${oneLine((error as Error).message)
      .slice(0, 120)
      .replace(/\.$/, "")})`,
  );
}

function unsupported(site: Site, version: ZodVersion): Unknown {
  return unknown(site, `is not a call of Zod ${version} that toolreg can follow`);
}

function lazy(
  zod: object,
  getter: Value,
  converter: ZodArguments,
  site: Site,
  evaluator: Evaluator,
): ZodValue | Unknown {
  if (!is(getter, "closure")) return blame(getter, site);
  let inner: object | undefined;
  const schema = invoke(zod, "lazy", () => {
    inner ??= converter.schema(evaluator.call(getter, [], site), getter.site);
    return inner;
  });
  return zodValue(schema, "_zod" in schema ? 4 : 3, site);
}

function checks(args: Value[], { problems }: ZodArguments, site: Site): object[] {
  return args.flatMap((check) => {
    if (is(check, "zod")) problems.push(...problemsOf(check.schema));
    else if (is(check, "closure")) problems.push({ ...inexpressible(methodSite(site)), inputs: [check] });
    else problems.push({ ...blame(check, site), warning: "dynamic-value" });
    return is(check, "zod") ? [check.schema] : [];
  });
}

/** Only the first stage of a pipe describes the input, unless that stage takes anything. */
function pipeProblems(first: Value, second: Value, site: Site): Unknown[] {
  const isPreprocessing = is(first, "zod") && Reflect.get(first.schema, "type") === "transform";
  return isPreprocessing
    ? []
    : [{ ...inexpressible(site, "checks the value again, and only the first check is kept"), inputs: [first, second] }];
}

/** The name of the method, as a chain may begin many lines above it. */
function methodSite(site: Site): Site {
  const callee = site.node.type === "CallExpression" ? unwrap(site.node.callee) : undefined;
  return callee?.type === "MemberExpression" ? { module: site.module, node: callee.property } : site;
}

function ioOption(options: Value): "input" | "output" {
  return is(options, "object") && options.slots.get("io")?.get() === "input" ? "input" : "output";
}
