import { type SchemaObject, setOwn } from "../../../core/model/index.js";
import { refTo } from "../../../core/schema/index.js";
import { fromJson, type Machine, stringOf, unknown, unknownPartOf, type Value } from "../evaluate/index.js";
import { type Finding, unknownSchema } from "../findings.js";
import type { Span } from "../syntax/index.js";
import { classSchema } from "./classes.js";
import { factoryClassSchema, isFactoryClass } from "./factories.js";
import { type Hint, originOf, typeArguments, unwrap } from "./hints.js";
import { applyOptions, readMetadata } from "./metadata.js";
import { structuralSchema } from "./types.js";

const MAX_TYPE_DEPTH = 40;
const MAX_TYPES = 20_000;

/** Makes one schema from type hints, as Pydantic would, but without the titles that only repeat a name. */
export class SchemaBuilder {
  readonly machine: Machine;
  readonly findings: Finding[] = [];
  /** The parameters that the host supplies, and the class whose fields are the parameters. */
  readonly injected: ReadonlySet<string>;
  root: Value | undefined;
  readonly #names = new Map<string, string>();
  readonly #uses = new Map<string, number>();
  readonly #pending: [name: string, describe: () => SchemaObject][] = [];
  readonly #numbers = new Map<object, number>();
  #depth = 0;
  #types = 0;

  constructor(machine: Machine, injected: Iterable<string> = []) {
    this.machine = machine;
    this.injected = new Set(injected);
  }

  schemaOf(hint: Hint): SchemaObject {
    return this.#read(hint, false);
  }

  /** The whole schema of a type: a class is written out, not referred to. */
  rootOf(hint: Hint): SchemaObject {
    this.root = originOf(hint.type);
    return this.finish(this.#read(hint, true));
  }

  /** Adds the definitions that `root` refers to. */
  finish(root: SchemaObject): SchemaObject {
    const $defs: Record<string, SchemaObject> = {};
    // Describing one may add more.
    for (const [name, describe] of this.#pending) setOwn($defs, name, describe());
    return this.#pending.length > 0 ? { ...root, $defs } : root;
  }

  /** A reference to the definition of a named type. `describe` is called later, once, so types may be recursive. */
  refer(hint: Hint, wanted: string, describe: () => SchemaObject): SchemaObject {
    const identity = this.#identityOf(hint);
    let name = this.#names.get(identity);
    if (name === undefined) {
      const uses = (this.#uses.get(wanted) ?? 0) + 1;
      this.#uses.set(wanted, uses);
      // No Python name has a hyphen.
      name = uses === 1 ? wanted : `${wanted}-${uses}`;
      this.#names.set(identity, name);
      this.#pending.push([name, describe]);
    }
    return { $ref: refTo(name) };
  }

  report(finding: Finding): void {
    this.findings.push(finding);
  }

  /** Gives a placeholder, so that other findings still turn up. */
  reportUnknown(blocker: Value): SchemaObject {
    this.report(unknownSchema(unknownPartOf(blocker) || blocker));
    return {};
  }

  #read(hint: Hint, isRoot: boolean): SchemaObject {
    if (++this.#types > MAX_TYPES + 1) return {};
    if (this.#types > MAX_TYPES)
      return this.reportUnknown(unknown(hint.type.at, "is part of a type that is too large"));
    if (this.#depth > MAX_TYPE_DEPTH) return this.reportUnknown(unknown(hint.type.at, "is nested too deeply"));
    this.#depth++;
    const bare = unwrap(this.machine, hint);
    const schema = this.#namedSchema(bare, isRoot) ?? structuralSchema(this, bare);
    this.#depth--;
    return bare.metadata.length > 0 ? applyOptions(this, schema, readMetadata(this, bare.metadata)) : schema;
  }

  #namedSchema(hint: Hint, isRoot: boolean): SchemaObject | undefined {
    const origin = originOf(hint.type);
    let [name, describe]: [string, () => SchemaObject] | [] = [];
    if (origin.kind === "class") [name, describe] = [origin.definition.name, () => classSchema(this, origin, hint)];
    else if (origin.kind === "call" && isFactoryClass(origin)) {
      name = stringOf(origin.arguments.positional[0])?.replaceAll("-", "_") || "Model";
      describe = () => factoryClassSchema(this, origin, hint);
    } else return undefined;
    return isRoot ? describe() : this.refer(hint, name, describe);
  }

  /** The same for each use of `Page[Item]`, so that a generic type that holds itself is defined once. */
  #identityOf(hint: Hint): string {
    const given = typeArguments(hint).map((argument) => this.schemaOf(argument));
    const origin = originOf(hint.type);
    if (!this.#numbers.has(origin)) this.#numbers.set(origin, this.#numbers.size);
    return JSON.stringify([this.#numbers.get(origin), given]);
  }
}

/** The value of `Model.model_json_schema()`. */
export function jsonSchemaOf(machine: Machine, type: Value, at: Span): Value {
  const builder = new SchemaBuilder(machine);
  const schema = fromJson(builder.rootOf({ type, scope: machine.modules.scopeOf(type.at) }), at);
  // Code often takes a schema apart, and what was found in it must stay with the parts.
  const attach = (value: Value, depth: number) => {
    if (value.kind !== "dict" || depth > 2) return;
    value.findings = builder.findings;
    for (const entry of value.entries.values()) attach(entry.value, depth + 1);
  };
  attach(schema, 0);
  return schema;
}
