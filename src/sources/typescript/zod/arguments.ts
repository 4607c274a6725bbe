import { setOwn } from "../../../core/model/index.js";
import type { Site } from "../modules/index.js";
import {
  blame,
  type Evaluator,
  is,
  isPrimitive,
  knownJson,
  type RegexValue,
  toJson,
  type Unknown,
  type Value,
} from "../values/index.js";
import { invoke, loadZod, type ZodVersion } from "./library.js";
import { attachProblems, inexpressible, problemsOf } from "./problems.js";
import type { Role } from "./signatures.js";

/** Options that word an error, and so have no bearing on the schema. */
const MESSAGE_OPTIONS = /^(?:message|error|errorMap|\w+_error|path|params|when|decode|encode)$/;

/** Turns the arguments of one call into what the real library takes. */
export class ZodArguments {
  /** What the result will lack. */
  readonly problems: Unknown[] = [];
  /** Why the call cannot be made at all. */
  failure: Unknown | undefined;
  readonly #version: ZodVersion;
  readonly #site: Site;
  readonly #evaluator: Evaluator;

  constructor(version: ZodVersion, site: Site, evaluator: Evaluator) {
    this.#version = version;
    this.#site = site;
    this.#evaluator = evaluator;
  }

  convert(value: Value, role: Role | undefined): unknown {
    switch (role) {
      case "schema":
        return isPrimitive(value) ? value : this.schema(value, this.#site);
      case "schemas":
        return this.#schemas(value);
      case "shape":
        return this.#shape(value);
      case "value":
      case "keys":
        return this.#data(value);
      case "callback":
        return (input: unknown) => input;
      default:
        return this.#options(value);
    }
  }

  /** What is no schema is stood in for by one that accepts anything and remembers why. */
  schema(value: Value, site: Site): object {
    if (is(value, "zod") && value.version === this.#version) return value.schema;
    const placeholder = invoke(loadZod(this.#version), "unknown");
    attachProblems(placeholder, [
      blame(value, site, is(value, "zod") ? "mixes Zod 3 and Zod 4" : "is not a Zod schema"),
    ]);
    return placeholder;
  }

  #schemas(value: Value): unknown[] {
    if (!is(value, "list")) {
      this.failure ??= blame(value, this.#site, "is not given a list");
      return [];
    }
    this.problems.push(...value.gaps);
    return value.items.map((item) => this.convert(item, "schema"));
  }

  #shape(value: Value): object {
    const shape: Record<string, object> = {};
    if (is(value, "zod") && "shape" in value.schema) {
      this.problems.push(...problemsOf(value.schema));
      return value.schema.shape as object;
    }
    if (!is(value, "object")) {
      if (value !== undefined) this.problems.push(blame(value, this.#site, "is not given a plain object"));
      return shape;
    }
    this.problems.push(...value.gaps);
    for (const [key, slot] of value.slots) {
      let member: object | undefined;
      const get = () => {
        member ??= this.schema(slot.get(), slot.site);
        return member;
      };
      if (slot.isGetter) Object.defineProperty(shape, key, { get, enumerable: true, configurable: true });
      else setOwn(shape, key, get());
    }
    return shape;
  }

  #data(given: Value): unknown {
    const value = is(given, "closure") ? this.#evaluator.call(given, [], this.#site) : given;
    if (is(value, "regex")) return this.#pattern(value);
    if (typeof value === "number") return value;
    const { json, cause } = knownJson(value, this.#site);
    this.failure ??= cause;
    return json;
  }

  #pattern({ source, flags, site }: RegexValue): RegExp {
    if (/[ims]/.test(flags))
      this.problems.push({ ...inexpressible(site, "has flags, which a JSON Schema pattern cannot"), inputs: [flags] });
    // Zod 3 tries each default against the pattern, which could backtrack for ever.
    return Object.assign(new RegExp(source, flags), { test: () => true });
  }

  #options(value: Value): unknown {
    if (!is(value, "object")) return undefined;
    const options: Record<string, unknown> = {};
    for (const [key, slot] of value.slots) {
      if (MESSAGE_OPTIONS.test(key)) continue;
      const option = slot.get();
      const leaveOut = (cause: Unknown) => {
        this.problems.push({
          ...cause,
          warning: "dynamic-value",
          inputs: [key, option],
          isWording: key === "description",
        });
        return cause.partial;
      };
      setOwn(options, key, is(option, "regex") ? this.#pattern(option) : toJson(option, slot.site, leaveOut));
    }
    return options;
  }
}
