import type { Site } from "../modules/index.js";
import { type Evaluator, type External, is, isKnown, type Value } from "../values/index.js";
import { boundKeyword, isOptionalSchema, keyword, SchemaBuilder, tighter } from "./schema.js";

const FORMATS = new Map(
  Object.entries({
    email: "email",
    rfcEmail: "email",
    url: "uri",
    uuid: "uuid",
    ipv4: "ipv4",
    ipv6: "ipv6",
    isoDate: "date",
    isoDateTime: "date-time",
    isoTimestamp: "date-time",
    isoTime: "time",
  }),
);
const BOUNDS = new Map(
  Object.entries({
    minValue: "minimum",
    maxValue: "maximum",
    gtValue: "exclusiveMinimum",
    ltValue: "exclusiveMaximum",
    minEntries: "minProperties",
    maxEntries: "maxProperties",
  }),
);
/** These change the value, so the checks after them are no longer about the input. */
const TRANSFORMS = /^(?:transform|rawTransform|parse\w+|to(?:Number|String|Boolean|Date|Bigint)|(?:map|reduce)Items)$/;
const HARMLESS = /^(?:trim\w*|to(?:Lower|Upper)Case|normalize|brand|flavor|readonly)$/;

const isValibot = ({ from }: External) => /^(?:npm:|jsr:)?(?:@valibot\/)?valibot(?:$|@)/.test(from);

/** The schema that Valibot's own converter gives for the input. Nothing if `callee` is no builder of Valibot. */
export function callValibot(callee: External, args: Value[], site: Site, evaluator: Evaluator): Value {
  if (!isValibot(callee)) return undefined;
  const [name, build] = [(callee.path.at(-1) ?? "").replace(/Async$/, ""), new SchemaBuilder("valibot", site)];
  const [first, second] = args;
  const fallback = () => ({ default: is(second, "closure") ? evaluator.call(second, [], site) : second });
  const keys = is(second, "list") && second.gaps.length === 0 && second.items.every(isKnown) ? second.items : undefined;
  switch (name) {
    case "string":
    case "number":
    case "boolean":
    case "null":
    case "null_":
      return build.schema({ type: name.replace("_", "") });
    case "any":
    case "unknown":
      return build.schema({});
    case "literal":
      return build.schema({ const: first });
    case "picklist":
    case "enum":
    case "enum_": {
      const values = build.choices(first);
      const types = new Set(
        is(values, "list") && values.gaps.length === 0 ? values.items.map((one) => typeof one) : [],
      );
      return build.schema({ enum: values, type: types.size === 1 && !types.has("object") ? [...types][0] : undefined });
    }
    case "array":
      return build.schema({ type: "array", items: first });
    case "tuple":
    case "looseTuple":
    case "strictTuple": {
      const length = evaluator.member(first, "length", site);
      return build.schema({
        type: "array",
        prefixItems: first,
        minItems: length,
        maxItems: name === "strictTuple" ? length : undefined,
      });
    }
    case "object":
    case "looseObject":
      return build.object(first);
    case "strictObject":
    case "objectWithRest":
      return build.object(first, build.schema({ additionalProperties: name === "objectWithRest" && second }));
    case "record":
      return build.schema({ type: "object", propertyNames: first, additionalProperties: second });
    case "union":
      return build.schema({ anyOf: first });
    case "variant":
      return build.schema({ oneOf: second });
    case "intersect":
      return build.schema({ allOf: first });
    case "optional":
    case "exactOptional":
    case "undefinedable":
      return build.extend(first, second === undefined ? {} : fallback(), name !== "undefinedable");
    case "nullable":
    case "nullish": {
      const either = build.schema({ anyOf: build.list([first, build.schema({ type: "null" })]) });
      return build.extend(either, fallback(), name === "nullish");
    }
    case "lazy":
      return evaluator.call(first, [], site);
    case "pipe":
      return pipe(build, first, args.slice(1));
    case "pick":
    case "omit":
      if (!keys) return build.unsupported(second);
      return build.changeMembers(first, (member, key) =>
        keys.includes(key) === (name === "pick") ? member : undefined,
      );
    case "partial":
    case "required":
      if (!keys && second !== undefined) return build.unsupported(second);
      return build.changeMembers(first, (member, key) =>
        build.extend(member, {}, keys?.includes(key) === false ? isOptionalSchema(member) : name === "partial"),
      );
    default:
      // An action is kept as a call, for `pipe` to read.
      return { ...build.unsupported(), call: { callee, args } };
  }
}

function pipe(build: SchemaBuilder, first: Value, actions: Value[]): Value {
  let [schema, isInput] = [first, true];
  for (const action of actions) {
    const call = is(action, "unknown") && action.call && isValibot(action.call.callee) ? action.call : undefined;
    const [name, argument] = [call?.callee.path.at(-1) ?? "", call?.args[0]];
    const isNote = name === "description" || name === "title" || name === "examples";
    const keywords = isNote ? { [name]: argument } : isInput ? keywordsOf(name, argument, schema) : undefined;
    if (name === "metadata") schema = build.extend(build.schema({}, schema, argument), {}, isOptionalSchema(schema));
    else if (keywords) schema = build.extend(schema, keywords);
    else if (!HARMLESS.test(name) && !TRANSFORMS.test(name)) schema = build.withoutCheck(schema, action);
    isInput &&= !TRANSFORMS.test(name) && !is(action, "object");
  }
  return schema;
}

function keywordsOf(action: string, argument: Value, schema: Value): Record<string, Value> | undefined {
  const length = (end: "min" | "max", bound: Value) => tighter(schema, boundKeyword(schema, end), bound);
  const bound = BOUNDS.get(action);
  if (bound) return tighter(schema, bound, argument);
  if (FORMATS.has(action)) return { format: FORMATS.get(action) };
  const escaped = typeof argument === "string" ? argument.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&") : undefined;
  const pattern = (source: string | undefined) =>
    source && !keyword(schema, "pattern") ? { pattern: source } : undefined;
  switch (action) {
    case "integer":
      return { type: "integer" };
    case "multipleOf":
      return { multipleOf: argument };
    case "minLength":
    case "nonEmpty":
      return length("min", action === "nonEmpty" ? 1 : argument);
    case "maxLength":
      return length("max", argument);
    case "length":
      return { ...length("min", argument), ...length("max", argument) };
    case "regex":
      return pattern(is(argument, "regex") && !/[ims]/.test(argument.flags) ? argument.source : undefined);
    case "includes":
      return pattern(escaped);
    case "startsWith":
      return pattern(escaped && `^${escaped}`);
    case "endsWith":
      return pattern(escaped && `${escaped}$`);
    default:
      return undefined;
  }
}
