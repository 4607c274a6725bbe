import {
  ancestryOf,
  argumentsOf,
  type ClassValue,
  calleeName,
  constant,
  lastName,
  memberValue,
  primitiveOf,
  type Value,
} from "../evaluate/index.js";
import type { Span } from "../syntax/index.js";
import type { SchemaBuilder } from "./builder.js";
import type { Options } from "./metadata.js";

/** A model's settings, from `model_config`, `class Config`, decorators and class keywords, its bases' included. */
export function configOf(builder: SchemaBuilder, type: ClassValue): Options {
  const config: Options = new Map();
  for (const owner of ancestryOf(type).classes.toReversed()) {
    const own = ["Config", "model_config", "__pydantic_config__"].map(
      (name) => owner.members.own(name) && memberValue(owner, name),
    );
    const decorated = owner.decorators.map((decorator) => {
      if (decorator.kind !== "call") return undefined;
      const { positional, keywords } = decorator.arguments;
      return calleeName(decorator) === "with_config" ? (positional[0] ?? decorator) : keywords.get("config");
    });
    for (const [name, value] of [...own, ...decorated].flatMap((source) => settingsIn(builder, source)))
      config.set(name, value);
    for (const [name, value] of owner.bases.keywords) config.set(name, value);
  }
  return config;
}

export function settingsIn(builder: SchemaBuilder, source: Value | undefined): [string, Value][] {
  if (!source || primitiveOf(source) === null) return [];
  if (source.kind === "dict" && !source.unknownPart)
    return [...source.entries].map(([name, { value }]) => [name, value]);
  if (source.kind === "class") {
    const names = ancestryOf(source).classes.flatMap(({ members }) => members.names());
    return names.map((name) => [name, builder.machine.attribute(source, name, source.at)]);
  }
  const isConfig = source.kind === "call" && /ConfigDict$|^with_config$/.test(calleeName(source) ?? "");
  if (isConfig && !source.arguments.rest) return [...source.arguments.keywords];
  builder.reportUnknown(source);
  return [];
}

const toPascal = (name: string) =>
  name
    .replace(/[a-z]+/gi, (word) => word.charAt(0).toUpperCase() + word.slice(1).toLowerCase())
    .replace(/(?<=[a-z\d])_(?=[A-Z\d])/gi, "");

const GENERATORS = new Map<string | undefined, (name: string) => string>([
  ["to_pascal", toPascal],
  [
    "to_camel",
    (name) =>
      /^[a-z][A-Za-z\d]*$/.test(name) && !/\d[a-z]/.test(name)
        ? name
        : toPascal(name).replace(/[A-Z]/, (first) => first.toLowerCase()),
  ],
  [
    "to_snake",
    (name) => name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|(?<=[a-z])(?=\d)/g, "_").toLowerCase(),
  ],
]);

export function generatedAlias(builder: SchemaBuilder, config: Options, name: string, at: Span): Value | undefined {
  let generator = config.get("alias_generator");
  if (generator?.kind === "call" && calleeName(generator) === "AliasGenerator") {
    const { positional, keywords } = generator.arguments;
    generator = keywords.get("validation_alias") ?? keywords.get("alias") ?? positional[0];
  }
  if (!generator || primitiveOf(generator) === null) return undefined;
  const known = GENERATORS.get(lastName(generator));
  return known
    ? constant(known(name), at)
    : builder.machine.call(generator, argumentsOf(constant(name, at)), generator.at);
}
