import type { Node } from "oxc-parser";
import { canonicalJson, memoize, sha256Hex } from "../../../core/model/index.js";
import { rewriteSchema } from "../../../core/schema/index.js";
import { inheritanceChain, staticsOf } from "../evaluate/index.js";
import { HANDLER_KEYS, keyName, NAME_KEYS, OUTPUT_KEYS, SCHEMA_KEYS } from "../syntax/index.js";
import { findType } from "../types/index.js";
import {
  type ClassValue,
  type Closure,
  type Code,
  childEnv,
  codeOf,
  type Distant,
  type Env,
  type Evaluator,
  type Input,
  is,
  isKnown,
  isText,
  type ObjectValue,
  OVER_BUDGET,
  objectOf,
  type Primitive,
  slotOf,
  type Unknown,
  unknown,
  type ZodValue,
} from "../values/index.js";
import { build, zodToJson } from "../zod/index.js";
import { isWordingKey, tokensOf } from "./tokens.js";

/** What a digest leaves out. Descriptions change no call, and a tool's schemas do not decide whether it is offered. */
export type Omission = "nothing" | "wording" | "wording and schemas";

type Part = Exclude<Input, Primitive | Distant>;

const MAX_PARTS = 20_000;
/** Without a limit, a setting would depend on every caller of every logger that it is passed with. */
const MAX_DISTANCE = 2;
const TOO_LARGE = "\0too large";
const OMITTED_WORDING = "wording";

/** A function is digested once for each call of it, and its tokens are the same for all. */
const tokensIn = memoize((module: Env["module"]) => memoize((node: Node) => tokensOf(node, module)));

/**
 * Hashes an unknown together with everything in the project that it depends on. A name stands for its value, so an
 * edit counts only if it reaches the unknown: the other tools in a list and the other members of an object do not.
 */
export class Digester {
  readonly #evaluator: Evaluator;
  readonly #omits: Omission;
  /** Last first, as a stack takes them. */
  readonly #expand = memoize((part: Part) => [
    ")",
    ...this.#partsOf(part)
      .map((one) => this.#interned(one))
      .reverse(),
  ]);
  readonly #codes = memoize((_: Env) => new Map<Node, Code>());
  readonly #calls = memoize((_: Env) => new Map<Node, Env>());
  readonly #plainSchemas = new WeakMap<object, Input[]>();
  #nearLimit = MAX_PARTS;

  constructor(evaluator: Evaluator, omits: Omission) {
    this.#evaluator = evaluator;
    this.#omits = omits;
  }

  digest(inputs: readonly Input[]): string {
    const tokens: string[] = [];
    const seen = new Map<object, number>();
    // Nearer parts come first, so that each is met at its least distance.
    const byDistance: Input[][] = Array.from({ length: MAX_DISTANCE + 1 }, (_, distance) =>
      distance === 0 ? [...inputs] : [],
    );
    for (const [distance, waiting] of byDistance.entries()) {
      const pending = waiting.map((input) => this.#interned(input)).reverse();
      while (pending.length > 0) {
        const input = pending.pop();
        if (distance === 0 && (input === TOO_LARGE || seen.size > this.#nearLimit)) {
          // In a program where one tool depends on all the others, each does, and finding that out is slow.
          this.#nearLimit = MAX_PARTS / 10;
          return projectDigest(this.#evaluator.graph.usage);
        }
        if (input === null || (typeof input !== "object" && typeof input !== "function")) {
          tokens.push(typeof input === "string" ? input : `<${input}>`);
          continue;
        }
        // Copies of an unknown share its inputs.
        const identity = (typeof input === "object" && input.kind === "unknown" && input.inputs) || input;
        const number = seen.get(identity);
        if (number !== undefined || seen.size > MAX_PARTS) {
          tokens.push(`^${number}`);
          continue;
        }
        seen.set(identity, seen.size);
        if (typeof input === "object" && input.kind === "distant") byDistance[distance + input.steps]?.push(input.get);
        else for (const inner of this.#expand(input)) pending.push(inner);
      }
    }
    return sha256Hex(JSON.stringify(tokens));
  }

  /** The same code with the same values around it is one object, so that it is met only once. */
  #interned(input: Input): Input {
    if (typeof input !== "object" || input?.kind !== "code") return input;
    const codes = this.#codes(input.env);
    if (!codes.has(input.node)) codes.set(input.node, input);
    return codes.get(input.node);
  }

  #partsOf(part: Part): Input[] {
    if (typeof part === "function") return part();
    switch (part.kind) {
      case "code":
        return this.#codeParts(part);
      case "unknown":
        return this.#unknownParts(part);
      case "object":
        return part.instanceOf ? this.#instanceParts(part) : this.#objectParts(part);
      case "list":
        return ["list", ...part.items, "gaps", ...part.gaps];
      case "closure":
        return [this.#closureCode(part)];
      case "class":
        return this.#classParts(part);
      case "regex":
        return ["regex", part.source, part.flags];
      case "external":
        return ["external", part.from, ...part.path];
      case "zod":
        return this.#zodParts(part);
    }
  }

  #unknownParts({ reason, inputs, site: { module, node } }: Unknown): Input[] {
    if (reason === OVER_BUDGET) return [TOO_LARGE];
    if (node.type === "EmptyStatement" && !inputs) return [module.file.text.slice(node.start, node.end)];
    if (inputs) return inputs;
    return reason === "depends on itself" ? [] : [codeOf(node, this.#evaluator.topLevel(module))];
  }

  #codeParts({ node, env }: Code): Input[] {
    return tokensIn(env.module)(node).flatMap((token): Input[] => {
      if (typeof token === "string") return [token];
      if ("wording" in token) return [this.#omits === "nothing" ? codeOf(token.wording, env) : OMITTED_WORDING];
      const { outside } = token;
      if (outside.type !== "TSTypeReference") return [env.evaluator.evaluate(outside, env)];
      const found = findType(outside.typeName, { module: env.module, node: outside }, env.evaluator.graph);
      const declared =
        found && "declarations" in found
          ? found.declarations.map((one) => codeOf(one, env.evaluator.topLevel(found.module)))
          : [];
      return [keyName(outside.typeName) ?? codeOf(outside.typeName, env), ...declared];
    });
  }

  /** Who calls a callback is no part of it. */
  #closureCode({ node, env, site }: Closure): Code {
    const calls = this.#calls(env);
    if (!calls.has(node))
      calls.set(
        node,
        childEnv(
          env,
          node,
          node.params.map(() => unknown(site, undefined, [])),
        ),
      );
    return codeOf(node, calls.get(node) as Env);
  }

  #objectParts({ slots, gaps, instanceOf, site, builder }: ObjectValue): Input[] {
    const isTool = looksLikeTool(slots);
    const members = [...slots].flatMap(([key, slot]): Input[] => {
      if (
        isTool &&
        (HANDLER_KEYS.includes(key) ||
          (this.#omits === "wording and schemas" && [...SCHEMA_KEYS, ...OUTPUT_KEYS, "description"].includes(key)))
      )
        return [];
      const isMethod = slot.site.node.parent?.type === "MethodDefinition";
      if (isMethod && (instanceOf || site.node.type.startsWith("Class")) && (isTool || !slot.isGetter)) return [];
      const value = slot.get();
      if (HANDLER_KEYS.includes(key) && (is(value, "closure") || !isKnown(value))) return [];
      return [key, isWordingKey(key) && isText(value) && this.#omits !== "nothing" ? OMITTED_WORDING : value];
    });
    return ["object", builder?.isOptional, ...members, "gaps", ...gaps];
  }

  /** An instance that is handed on whole is mostly a service, whose state is the whole program's. */
  #instanceParts(instance: ObjectValue): Input[] {
    if (looksLikeTool(instance.slots)) return this.#objectParts(instance);
    return [{ kind: "distant", steps: MAX_DISTANCE, get: () => this.#objectParts(instance) }];
  }

  /** The methods of a tool's class serve its handler. */
  #classParts(value: ClassValue): Input[] {
    const { classes, base } = inheritanceChain(value);
    const keys = classes.flatMap(({ node }) =>
      node.body.body.map((member) => ("key" in member && keyName(member.key)) || ""),
    );
    const isTool = keys.some((key) => SCHEMA_KEYS.includes(key));
    if (!isTool) return [codeOf(value.node, value.env), value.assigned];
    const fields = classes.flatMap(({ node, env }) =>
      node.body.body.flatMap((member) => {
        const key = ("key" in member && keyName(member.key)) || "";
        const isSchema = [...SCHEMA_KEYS, ...OUTPUT_KEYS].includes(key);
        const counts = isSchema
          ? this.#omits !== "wording and schemas"
          : member.type === "PropertyDefinition" && NAME_KEYS.includes(key);
        return counts ? codeOf(member, env) : [];
      }),
    );
    return ["class", staticsOf(value), ...fields, base];
  }

  #zodParts(value: ZodValue): Input[] {
    const known = this.#plainSchemas.get(value.schema);
    const parts = known ?? this.#convertedParts(value);
    // A problem has a place, which may differ between two uses of one schema.
    if (parts.length === 1 && parts[0] !== TOO_LARGE) this.#plainSchemas.set(value.schema, parts);
    return parts;
  }

  #convertedParts(value: ZodValue): Input[] {
    // As a member, because only an object's schema says whether a part may be left out.
    const holder = objectOf(value.site, [["value", slotOf(value.site, value)]]);
    const wrapped = build(value.version, "object", [holder], value.site, this.#evaluator);
    const { schema, problems } = is(wrapped, "zod") ? zodToJson(wrapped, "input") : { problems: [] };
    if (!schema) return [TOO_LARGE];
    if (this.#omits === "nothing") return [canonicalJson(schema), ...problems];
    const bare = canonicalJson(rewriteSchema(schema, ({ description, ...rest }) => rest));
    return [bare, ...problems.filter(({ isWording }) => !isWording)];
  }
}

function looksLikeTool(slots: ObjectValue["slots"]): boolean {
  return [...NAME_KEYS, "description"].some((key) => slots.has(key)) && SCHEMA_KEYS.some((key) => slots.has(key));
}

/** The last resort, for what is too large to follow: any edit outside a handler changes it. */
const projectDigest = memoize(({ modules }: Evaluator["graph"]["usage"]) => {
  const textOf = (module: (typeof modules)[number], root: Node): string =>
    tokensOf(root, module)
      .map((token) => {
        if (typeof token === "string") return token;
        if ("wording" in token) return textOf(module, token.wording);
        return module.file.text.slice(token.outside.start, token.outside.end).replace(/\s/g, "");
      })
      .join("\0");
  return sha256Hex(
    modules
      .map((module) => sha256Hex(textOf(module, module.program)))
      .sort()
      .join(),
  );
});
