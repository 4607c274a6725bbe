import { is, type Value } from "../values/index.js";
import { boundKeyword, keyword, type SchemaBuilder, tighter } from "./schema.js";

const TOKEN = /\s*('[^']*'|"[^"]*"|\/(?:\\.|[^/\\])+\/|-?\d+(?:\.\d+)?|[\w.]+|\[\]|[<>=]=|\S)/g;
const MAX_TOKENS = 2000;

const text = (format: string) => ({ type: "string", format });
const KEYWORDS = new Map<string, Record<string, Value>>([
  ...["string", "number", "boolean", "null", "object"].map((type) => [type, { type }] as const),
  ["unknown", {}],
  ["number.integer", { type: "integer" }],
  ["string.email", text("email")],
  ["string.url", text("uri")],
  ["string.uuid", text("uuid")],
  ["string.alpha", { type: "string", pattern: "^[A-Za-z]*$" }],
  ["string.alphanumeric", { type: "string", pattern: String.raw`^[\dA-Za-z]*$` }],
  ["string.digits", { type: "string", pattern: String.raw`^\d*$` }],
]);

/** `a | b`. Literals come together as one `enum`. */
export function unionOf(build: SchemaBuilder, options: Value[]): Value {
  const isLiteral = (option: Value) => is(option, "object") && option.slots.size === 1 && option.slots.has("const");
  if (options.length === 1) return options[0];
  return options.every(isLiteral)
    ? build.schema({ enum: build.list(options.map((option) => keyword(option, "const"))) })
    : build.schema({ anyOf: build.list(options) });
}

/** `schema < limit`. A length is a whole number, so its strict bounds move by one. */
export function bounded(build: SchemaBuilder, schema: Value, operator: string, limit: Value): Value {
  if (operator === "==") return bounded(build, bounded(build, schema, ">=", limit), "<=", limit);
  const end = operator.startsWith(">") ? "min" : "max";
  const key = boundKeyword(schema, end);
  if (operator.endsWith("=")) return build.extend(schema, tighter(schema, key, limit));
  if (key.endsWith("imum")) return build.extend(schema, tighter(schema, `exclusiveM${key.slice(1)}`, limit));
  return build.extend(
    schema,
    tighter(schema, key, typeof limit === "number" ? limit + (end === "min" ? 1 : -1) : limit),
  );
}

/** Reads a definition such as `1 <= number.integer <= 50 = 10` or `('a' | 'b')[]`. Nothing if it cannot. */
export function parseArkType(definition: string, build: SchemaBuilder): Value {
  const tokens = [...definition.matchAll(TOKEN)].map(([, token = ""]) => token);
  let [at, isValid] = [0, tokens.length <= MAX_TOKENS];
  const take = (pattern: RegExp) => (isValid && pattern.test(tokens[at] ?? "") ? tokens[at++] : undefined);
  const expect = (pattern: RegExp) => {
    const token = take(pattern);
    isValid &&= token !== undefined;
    return token ?? "";
  };
  const LITERAL = /^(?:['"].|-?\d|(?:true|false|null)$)/;
  const literalOf = (token: string): Value =>
    /^['"]/.test(token) ? token.slice(1, -1) : /^[tfn]/.test(token) ? JSON.parse(token) : Number(token);

  const operand = (): Value => {
    if (take(/^\($/)) return [union(), expect(/^\)$/)][0];
    if (take(/^Record$/)) {
      for (const pattern of [/^<$/, /^string$/, /^,$/]) expect(pattern);
      return build.schema({ type: "object", additionalProperties: [union(), expect(/^>$/)][0] });
    }
    const token = expect(/^[^|&)]/);
    const keywords = KEYWORDS.get(token);
    if (keywords) return build.schema(keywords);
    if (LITERAL.test(token)) return build.schema({ const: literalOf(token) });
    if (/^\/./.test(token)) return build.schema({ type: "string", pattern: token.slice(1, -1) });
    isValid &&= token.startsWith("string.");
    return build.withoutCheck(build.schema({ type: "string" }), token);
  };
  const term = (): Value => {
    const lower = /^<=?$/.test(tokens[at + 1] ?? "") ? take(/^-?\d/) : undefined;
    const above = lower && expect(/^</).replace("<", ">");
    let schema = operand();
    for (;;) {
      const operator = take(/^\[\]$/) ?? (/^-?\d/.test(tokens[at + 1] ?? "") ? take(/^(?:[<>]=?|==|%)$/) : undefined);
      if (operator === undefined) return above ? bounded(build, schema, above, Number(lower)) : schema;
      if (operator === "[]") schema = build.schema({ type: "array", items: schema });
      else if (operator === "%") schema = build.extend(schema, { type: "integer", multipleOf: Number(tokens[at++]) });
      else schema = bounded(build, schema, operator, Number(tokens[at++]));
    }
  };
  const joined = (operator: RegExp, part: () => Value) => {
    const parts = [part()];
    while (take(operator)) parts.push(part());
    return parts;
  };
  const intersection = () => {
    const parts = joined(/^&$/, term);
    return parts.length === 1 ? parts[0] : build.schema({ allOf: build.list(parts) });
  };
  const union = (): Value => unionOf(build, joined(/^\|$/, intersection));

  let schema = union();
  if (take(/^=$/)) schema = build.extend(schema, { default: literalOf(expect(LITERAL)) }, true);
  else if (take(/^\?$/)) schema = build.extend(schema, {}, true);
  return isValid && at === tokens.length ? schema : undefined;
}
