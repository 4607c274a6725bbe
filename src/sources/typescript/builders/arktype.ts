import type { Site } from "../modules/index.js";
import {
  type Evaluator,
  type External,
  is,
  isKnown,
  type ObjectValue,
  objectOf,
  slotOf,
  type Value,
} from "../values/index.js";
import { bounded, parseArkType, unionOf } from "./arktype-syntax.js";
import { isOptionalSchema, keyword, SchemaBuilder } from "./schema.js";

const BOUNDS = new Map(
  Object.entries({
    atLeast: ">=",
    atMost: "<=",
    moreThan: ">",
    lessThan: "<",
    atLeastLength: ">=",
    atMostLength: "<=",
    moreThanLength: ">",
    lessThanLength: "<",
    exactlyLength: "==",
  }),
);
/** The operators of a tuple such as `["string", "@", "A name."]`, as the methods that do the same. */
const OPERATORS = new Map(
  Object.entries({
    "[]": "array",
    "?": "optional",
    "=": "default",
    "|": "or",
    "&": "and",
    "@": "configure",
    ":": "narrow",
    "=>": "pipe",
  }),
);

/** ArkType's `type(…)`, as the JSON Schema of its input. Nothing if `callee` is something else. */
export function callArkType(callee: External, args: Value[], site: Site, evaluator: Evaluator): Value {
  if (!/^(?:npm:)?arktype(?:$|@)/.test(callee.from)) return undefined;
  const reader = new ArkTypeReader(site, evaluator);
  const [root, ...path] = callee.path;
  const method = path.pop();
  if (root !== "type") return reader.build.unsupported();
  if (method === undefined) return reader.read(args.length > 1 ? reader.build.list(args) : args[0]);
  if (path.length > 0) return reader.call(reader.read({ ...callee, path: [root, ...path] }), method, args);
  if (method === "enumerated") return reader.build.schema({ enum: reader.build.list(args) });
  return method === "or" ? reader.call(reader.read(args[0]), "or", args.slice(1)) : reader.build.unsupported();
}

export function callArkTypeMethod(
  target: ObjectValue,
  name: string,
  args: Value[],
  site: Site,
  evaluator: Evaluator,
): Value {
  return new ArkTypeReader(site, evaluator).call(target, name, args);
}

class ArkTypeReader {
  readonly build: SchemaBuilder;
  readonly #evaluator: Evaluator;

  constructor(site: Site, evaluator: Evaluator) {
    this.build = new SchemaBuilder("arktype", site);
    this.#evaluator = evaluator;
  }

  /** The schema that a definition stands for. */
  read(definition: Value): Value {
    const { build } = this;
    return this.#evaluator.guarded(build.site, () => {
      const isKeyword = is(definition, "external") && definition.path[0] === "type";
      const text = isKeyword ? definition.path.slice(1).join(".") : definition;
      if (typeof text === "string") return parseArkType(text, build) ?? build.unsupported(text);
      if (is(definition, "regex") && !/[ims]/.test(definition.flags))
        return build.schema({ type: "string", pattern: definition.source });
      if (is(definition, "object")) return definition.builder ? definition : this.#object(definition);
      if (!is(definition, "list") || definition.gaps[0]) return build.unsupported(definition);
      const [first, operator, ...rest] = definition.items;
      if (first === "===") return build.schema({ enum: build.list([operator, ...rest]) });
      const method = typeof operator === "string" ? OPERATORS.get(operator) : undefined;
      if (method) return this.call(this.read(first), method, rest);
      const places = definition.items.map((item) => this.read(item));
      if (places.some(isOptionalSchema)) return build.unsupported(definition);
      return build.schema({ type: "array", prefixItems: build.list(places), minItems: places.length, items: false });
    });
  }

  call(target: Value, name: string, args: Value[]): Value {
    const [{ build }, [first]] = [this, args];
    const operator = BOUNDS.get(name);
    if (operator) return bounded(build, target, operator, first);
    switch (name) {
      case "toJsonSchema":
        return is(target, "object") ? { ...target, builder: undefined } : target;
      case "pipe":
      case "brand":
        return target;
      case "describe":
      case "configure":
        return build.extend(target, { description: is(first, "object") ? keyword(first, "description") : first });
      case "array":
        return build.schema({ type: "array", items: target });
      case "optional":
        return build.extend(target, {}, true);
      case "default":
        return build.extend(
          target,
          { default: is(first, "closure") ? this.#evaluator.call(first, [], build.site) : first },
          true,
        );
      case "or":
        return unionOf(build, [target, ...args.map((arg) => this.read(arg))]);
      case "and":
      case "merge":
        return this.#merged(target, this.read(first), name === "merge");
      case "narrow":
      case "filter":
        return build.withoutCheck(target, first);
      case "onUndeclaredKey":
        return isKnown(first)
          ? build.extend(target, { additionalProperties: first === "reject" ? false : undefined })
          : first;
      case "partial":
      case "required":
        return build.changeMembers(target, (member) => build.extend(member, {}, name === "partial"));
      case "pick":
      case "omit":
        if (!args.every(isKnown)) return build.unsupported(build.list(args));
        return build.changeMembers(target, (member, key) =>
          args.includes(key) === (name === "pick") ? member : undefined,
        );
      default:
        return build.unsupported(build.list([target, name, ...args]));
    }
  }

  #object({ slots, gaps, site }: ObjectValue): Value {
    const { build } = this;
    const members = objectOf(site, [], gaps);
    for (const [key, slot] of slots) {
      if (key === "+" || key === "..." || key === "[string]") continue;
      const member = this.read(slot.get());
      if (key.startsWith("[")) return build.unsupported(objectOf(site, slots));
      members.slots.set(
        key.replace(/\?$/, ""),
        slotOf(slot.site, key.endsWith("?") ? build.extend(member, {}, true) : member),
      );
    }
    const [spread, others, undeclared] = ["...", "[string]", "+"].map((key) => slots.get(key)?.get());
    const own = build.object(
      members,
      others === undefined ? undefined : build.schema({ additionalProperties: this.read(others) }),
    );
    const whole = spread === undefined ? own : this.#merged(this.read(spread), own, true);
    return undeclared === undefined ? whole : this.call(whole, "onUndeclaredKey", [undeclared]);
  }

  #merged(left: Value, right: Value, overrides: boolean): Value {
    const { build } = this;
    const [a, b] = [keyword(left, "properties"), keyword(right, "properties")];
    const canJoin =
      is(a, "object") && is(b, "object") && (overrides || ![...b.slots.keys()].some((key) => a.slots.has(key)));
    if (!canJoin)
      return overrides
        ? build.unsupported(build.list([left, right]))
        : build.schema({ allOf: build.list([left, right]) });
    return build.schema(
      {},
      left,
      right,
      build.object(objectOf(build.site, [...a.slots, ...b.slots], [...a.gaps, ...b.gaps])),
    );
  }
}
