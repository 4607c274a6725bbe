import { getOwn, type Json, type JsonObject, type Schema, type SchemaObject, setOwn } from "../model/index.js";
import { BudgetExceeded, isSmall, Solver, Translator } from "./compare/index.js";
import { formatExample } from "./formats.js";
import { resolveRef } from "./refs.js";
import { typesOf } from "./validate/index.js";
import { accepts } from "./validate.js";

const MAX_DEPTH = 12;
const MAX_GUESSES = 2000;

/** Prefers what the author wrote and what reads well, and asks the solver where no such guess fits. */
class Sampler {
  /** The schemas being sampled. A reference back to one gets no value, which ends recursion. */
  readonly #open = new Set<Schema>();
  readonly #samples = new Map<Schema, Json | undefined>();
  readonly #solver = new Solver();
  readonly #translator: Translator;
  #guesses = 0;
  readonly #root: SchemaObject;

  constructor(root: SchemaObject) {
    this.#root = root;
    this.#translator = new Translator(this.#solver.f, root);
  }

  sample(at: Schema, depth: number): Json | undefined {
    if (at === false || this.#samples.has(at)) return this.#samples.get(at);
    this.#open.add(at);
    const value = this.#choose(at === true ? {} : at, depth);
    this.#open.delete(at);
    this.#samples.set(at, value);
    return value;
  }

  #choose(schema: SchemaObject, depth: number): Json | undefined {
    const target = schema.$ref === undefined ? undefined : resolveRef(this.#root, schema.$ref);
    if (target !== undefined && this.#open.has(target)) return undefined;
    const fits = (value: Json) => isSmall(value) && accepts(this.#root, value, schema);
    for (const value of depth < MAX_DEPTH ? this.#candidates(schema, depth) : []) {
      if (++this.#guesses > MAX_GUESSES) break;
      if (value !== undefined && fits(value)) return value;
    }
    try {
      const answer = this.#solver.solve(this.#translator.formula(schema));
      return answer.is === "found" && fits(answer.value) ? answer.value : undefined;
    } catch (error) {
      if (error instanceof BudgetExceeded) return undefined;
      throw error;
    }
  }

  *#candidates(schema: SchemaObject, depth: number): Generator<Json | undefined> {
    const sample = (child: Schema = true) => this.sample(child, depth + 1);
    yield* [...(schema.examples ?? []), schema.default ?? undefined, schema.const, ...(schema.enum ?? [])];
    if (schema.$ref !== undefined) yield sample(resolveRef(this.#root, schema.$ref));
    for (const branch of [schema.anyOf, schema.oneOf, schema.allOf].flat()) if (branch) yield sample(branch);
    for (const type of typesOf(schema) ?? [schema.properties ? "object" : "string"]) {
      if (type === "string") yield formatExample(schema.format ?? "") ?? "example";
      else if (type === "boolean") yield true;
      else if (type === "null") yield null;
      else if (type === "array") yield* [[sample(schema.items) ?? null], []];
      else if (type !== "object") yield* [1, schema.minimum, schema.maximum];
      else {
        const object: JsonObject = {};
        for (const name of schema.required ?? []) setOwn(object, name, sample(getOwn(schema.properties, name)) ?? null);
        yield object;
      }
    }
  }
}

/** A small, readable value that the schema accepts, with required properties only. Nothing if none was found. */
export function sampleValue(root: Schema, at: Schema = root): Json | undefined {
  return new Sampler(typeof root === "boolean" ? {} : root).sample(at, 0);
}
