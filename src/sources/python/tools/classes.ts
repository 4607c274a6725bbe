import {
  ancestryOf,
  argumentsOf,
  type ClassValue,
  dependsOnArgument,
  type FunctionValue,
  fieldsOf,
  findMember,
  inheritsFrom,
  isOpaque,
  lastName,
  type Machine,
  stringOf,
  type Value,
  type ValueOf,
} from "../evaluate/index.js";
import { codeOf, decoratorNames } from "../syntax/index.js";
import { hasToolShape } from "./literals.js";
import { optionOf, SCHEMA_KEYS, type Site } from "./site.js";

const ATTRIBUTES = ["name", "description", "title", "annotations", "output_schema", ...SCHEMA_KEYS];
/** Code that sets the attribute, reaches for any attribute, or hands the instance to other code. */
const MAY_SET_NAME = /\bself\b(?!\.\w)|\bself\.name\b|__dict__|__[gs]etattr/;
const RUN_METHODS = ["_run", "_arun", "forward", "run", "execute", "__call__"];

/** The tool that an instance stands for. `isSynthetic` tells that no code made it: it is any instance of its class. */
export function instanceSite(machine: Machine, instance: ValueOf<"instance">, isSynthetic: boolean): Site[] {
  const type = instance.class;
  const has = (key: string) => instance.attributes.has(key) || findMember(type, key) !== undefined;
  const extendsFrameworkTool = inheritsFrom(type, /^(Base|Structured)?Tool$/);
  // Reading an attribute may run a method, so most classes are ruled out first.
  const hasOwnSchemaKey = SCHEMA_KEYS.some((key) => key !== "parameters" && key !== "inputs" && has(key));
  if (!has("name") || !(extendsFrameworkTool || has("description") || hasOwnSchemaKey)) return [];
  const options = attributesOf(machine, instance);
  const name = options.get("name");
  if (!name || !(stringOf(name) || isOpaque(name))) return [];
  // A base for tools, or a record of one. Its subclasses and instances are the tools.
  if (isSynthetic && (dependsOnArgument(name) || isAbstract(type))) return [];
  const run = runMethodOf(machine, instance);
  const hasToolInName = ancestryOf(type).classes.some(({ definition }) => /Tool/.test(definition.name));
  const isTool =
    extendsFrameworkTool ||
    hasToolShape(name, options) ||
    (hasToolInName && options.has("description") && (run || optionOf(options, SCHEMA_KEYS)));
  if (!isTool) return [];
  const handler = optionOf(instance.attributes, ["func", "fn", "function", "handler"]);
  const isOwnTool = findMember(type, "name") !== undefined || !handler;
  const target = handler?.kind === "function" ? handler : run;
  return [
    {
      form: "class",
      at: instance.at,
      name,
      options,
      function: target,
      class: isOwnTool && target === run ? type : undefined,
      mayForward: !isSynthetic,
      object: instance,
      condition: instance.condition,
    },
  ];
}

/** An instance that is made with no argument, as tool classes mostly are. */
export function defaultInstanceOf(machine: Machine, type: ClassValue): ValueOf<"instance"> | undefined {
  const example = machine.call(type, argumentsOf(), type.at);
  return example.kind === "instance" ? example : undefined;
}

/** False only if no instance can have a `name`. Following the constructor of every class would be most of the work. */
export function mayBeNamed(type: ClassValue): boolean {
  if (findMember(type, "name") || fieldsOf(type).has("name")) return true;
  const { classes, externalBases } = ancestryOf(type);
  // A library's constructor is taken to keep what it is given.
  const hasLibraryBase = externalBases.some((base) => !/^(ABC|Generic|Protocol|object)$/.test(lastName(base) ?? ""));
  const reached = new Set(["__init__", "__post_init__", "model_post_init"]);
  for (const name of reached) {
    for (const method of classes.flatMap(({ members }) => members.own(name) ?? [])) {
      if (typeof method === "function") return true;
      if (method.kind !== "function") continue;
      const code = codeOf(method.definition);
      const hasOtherReceiver = method.role !== "staticmethod" && method.definition.parameters[0]?.name !== "self";
      if (hasOtherReceiver || MAY_SET_NAME.test(code) || (hasLibraryBase && /__init__\((?!\))/.test(code))) return true;
      for (const [, member = ""] of code.matchAll(/(?:\bself|\))\.(\w+)/g)) reached.add(member);
    }
  }
  return false;
}

export function attributesOf(machine: Machine, instance: ValueOf<"instance">): Map<string, Value> {
  const options = new Map<string, Value>();
  for (const key of ATTRIBUTES) {
    const value = machine.attribute(instance, key, instance.at);
    const isMissing = value.kind === "attribute" && value.object === instance;
    // Some bases ask for a method where others ask for an attribute.
    if (value.kind === "function") options.set(key, machine.call(value, argumentsOf(), value.at));
    else if (!isMissing) options.set(key, value);
  }
  return options;
}

export function runMethodOf(machine: Machine, instance: ValueOf<"instance">): FunctionValue | undefined {
  return RUN_METHODS.map((name) => machine.attribute(instance, name, instance.at)).find(
    (method) => method.kind === "function",
  );
}

function isAbstract({ definition }: ClassValue): boolean {
  return definition.body.some(
    (member) => member.kind === "function" && decoratorNames(member).includes("abstractmethod"),
  );
}
