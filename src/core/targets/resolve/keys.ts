import type { Json, JsonObject, Path, Schema } from "../../model/index.js";
import { setOwn } from "../../model/index.js";
import { renamedKeys } from "../keys.js";
import type { KeyRule } from "../target.js";
import { type CallSchema, declares, memberSchemas } from "./schema.js";

/** The parameter names that a target could not take, and what it called them instead. */
export class WireKeys {
  readonly #schema: CallSchema;
  readonly #toWire: ReadonlyMap<string, string>;
  readonly #toOwn: ReadonlyMap<string, string>;
  readonly #isNested: boolean;

  constructor(schema: CallSchema, rule: KeyRule | undefined) {
    this.#schema = schema;
    this.#toWire = rule ? renamedKeys(rule, schema.root) : new Map();
    this.#toOwn = new Map([...this.#toWire].map(([key, wireKey]) => [wireKey, key]));
    this.#isNested = rule?.nested === true;
  }

  /** The schema leads the way, so data in an open map is left alone. */
  restore(sent: JsonObject): JsonObject {
    return this.#toOwn.size === 0 ? sent : (this.#restore(sent, [this.#schema.root]) as JsonObject);
  }

  /** A path as the model would write it. */
  wirePath(path: Path): Path {
    return path.map((step, depth) =>
      typeof step === "string" && (this.#isNested || depth === 0) ? (this.#toWire.get(step) ?? step) : step,
    );
  }

  #restore(value: Json, schemas: Schema[]): Json {
    if (typeof value !== "object" || value === null || schemas.length === 0) return value;
    const nodes = this.#schema.nodes(schemas);
    if (Array.isArray(value)) return value.map((item, index) => this.#restore(item, memberSchemas(nodes, index)));
    const restored: JsonObject = {};
    for (const [wireKey, member] of Object.entries(value)) {
      const own = this.#toOwn.get(wireKey);
      const isRenamed =
        own !== undefined && declares(nodes, own) && !declares(nodes, wireKey) && !Object.hasOwn(value, own);
      const key = isRenamed ? own : wireKey;
      setOwn(restored, key, this.#isNested ? this.#restore(member, memberSchemas(nodes, key)) : member);
    }
    return restored;
  }
}
