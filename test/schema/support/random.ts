import fc from "fast-check";
import { walkSchema } from "../../../src/core/schema/walk.js";

// Schemas and values come from one small universe, so that values often fall on either side of a change.

const NAMES = ["a", "b", "c", "ab"];
const NUMBERS = [-1, 0, 0.5, 1, 1.5, 2, 3, 4, 6, 12];
const TEXTS = ["", "a", "b", "c", "ab", "ba", "abc", "aaaa", "1", "a1", "A b", "\n", "😀", "2025-01-31", "a@b.co"];
const SCALARS = [null, true, false, ...NUMBERS, ...TEXTS];
const TYPES = ["null", "boolean", "integer", "number", "string", "array", "object"];
const PATTERNS = ["a", "^a", "b$", "^[ab]*$", "^.{2}$", "\\d", "^\\w+$", "\\bb", "^(?!a)", "^(?=.*b)a", "^(a|b)\\1"];

export class Random {
  constructor(seed) {
    this.stream = fc.sample(fc.noBias(fc.infiniteStream(fc.noBias(fc.nat()))), { seed, numRuns: 1 })[0];
  }

  below(limit) {
    return this.stream.next().value % limit;
  }

  pick(options) {
    return options[this.below(options.length)];
  }

  some(make, most) {
    return Array.from({ length: 1 + this.below(most) }, make);
  }

  subset(options, most) {
    return [...new Set(this.some(() => this.pick(options), most))];
  }

  value(depth = 2) {
    const kind = depth === 0 ? 0 : this.below(4);
    if (kind < 2) return this.pick(this.below(2) ? SCALARS : [0, 1, "a", null]);
    const members = this.some(() => this.value(depth - 1), 4).slice(1);
    return kind === 2 ? members : Object.fromEntries(members.map((member) => [this.pick([...NAMES, "z"]), member]));
  }

  /** One keyword, or a few that belong together. `nested` says that recursion from here would end. */
  keyword(depth, nested) {
    const inPlace = () => this.schema(depth - 1, nested);
    const inside = () => this.schema(depth - 1, true);
    const map = (keys, make) => Object.fromEntries(this.subset(keys, 2).map((key) => [key, make()]));
    const size = (of) => ({ [this.pick(["min", "max"]) + of]: this.below(4) });
    const plain = [
      () => ({ type: this.pick(TYPES) }),
      () => ({ type: this.subset(TYPES, 3) }),
      () => ({ enum: this.subset(SCALARS, 4) }),
      () => ({ const: this.value(1) }),
      () => ({ [this.pick(["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"])]: this.pick(NUMBERS) }),
      () => ({ multipleOf: this.pick([0.1, 0.3, 1.5, 2, 3]) }),
      () => size(this.pick(["Length", "Items", "Properties"])),
      () => ({ pattern: this.pick(PATTERNS) }),
      () => ({ format: this.pick(["date", "email", "uri", "int32", "hostname"]) }),
      () => ({ uniqueItems: true }),
      () => ({ required: this.subset(NAMES, 2) }),
      () => ({ dependentRequired: map(NAMES, () => this.subset(NAMES, 2)) }),
      () => ({ $ref: nested ? this.pick(["#", "#/$defs/shared"]) : undefined }),
    ];
    const holding = [
      () => ({ properties: map(NAMES, inside) }),
      () => ({ type: "object", properties: map(NAMES, inside), additionalProperties: inside() }),
      () => ({ patternProperties: map(PATTERNS.slice(0, 5), inside) }),
      () => ({ additionalProperties: inside() }),
      () => ({ propertyNames: inside() }),
      () => ({ dependentSchemas: map(NAMES, inPlace) }),
      () => ({ type: "array", items: inside() }),
      () => ({ prefixItems: this.some(inside, 2) }),
      () => ({ contains: inside(), ...(this.below(2) ? size("Contains") : {}) }),
      () => ({ [this.pick(["allOf", "anyOf", "oneOf"])]: this.some(inPlace, 3) }),
      () => ({ [this.pick(["anyOf", "oneOf"])]: this.some(inPlace, 3) }),
      () => ({ not: inPlace() }),
      () => ({ if: inPlace(), then: inPlace(), else: inPlace() }),
    ];
    return this.pick(depth > 0 && this.below(3) > 0 ? holding : plain)();
  }

  schema(depth, nested) {
    if (this.below(10) === 0) return this.below(2) === 0;
    return Object.assign({}, ...this.some(() => this.keyword(depth, nested), 2));
  }

  root(depth = 2) {
    const keywords = this.some(() => this.keyword(depth, false), 3);
    return clone(Object.assign({ $defs: { shared: this.schema(1, false) } }, ...keywords));
  }

  /** A copy with one keyword removed, added or replaced, at any depth. */
  mutate(root) {
    const copy = clone(root);
    const nodes = [];
    walkSchema(copy, (node) => nodes.push(node));
    const node = this.pick(nodes);
    const action = this.below(3);
    if (action > 0) delete node[this.pick(Object.keys(node).filter((keyword) => keyword !== "$defs"))];
    if (action < 2) Object.assign(node, this.keyword(1, false));
    return clone(copy);
  }
}

const clone = (value) => JSON.parse(JSON.stringify(value));
