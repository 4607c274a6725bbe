import type { Span } from "../syntax/index.js";
import { enumMembers, findMember, isEnum, isField, memberValue } from "./classes.js";
import type { Machine } from "./machine.js";
import { annotationsOf, inspectedAttribute } from "./signatures.js";
import {
  argumentsOf,
  type ClassValue,
  constant,
  dict,
  external,
  type FunctionValue,
  unknown,
  type Value,
  type ValueOf,
} from "./values.js";

export function attributeOf(machine: Machine, object: Value, name: string, at: Span): Value {
  return knownAttribute(machine, object, name, at) ?? { kind: "attribute", object, name, at };
}

function knownAttribute(machine: Machine, object: Value, name: string, at: Span): Value | undefined {
  switch (object.kind) {
    case "external":
      return external(`${object.name}.${name}`, at);
    case "module": {
      const member = machine.modules.member(object, name, at);
      if (!member) machine.unresolved++;
      return member ?? unknown(at, `is not defined in ${object.name}`);
    }
    case "call":
      // MCP's `Tool` only keeps what it is given.
      return object.callee.kind === "external" && /^mcp(_types|\.types)?\.Tool$/.test(object.callee.name)
        ? object.arguments.keywords.get(name)
        : undefined;
    case "signature":
    case "parameter":
      return inspectedAttribute(object, name, at);
    case "function":
      if (name === "__annotations__") return annotationsOf(object);
      return object.attributes.get(name) ?? ownMetadata(object, name);
    case "class":
      return (
        assignedMetadata(object, name) ??
        ownMetadata(object, name) ??
        enumAttribute(object, name, at) ??
        classMember(machine, object, object, name, at)
      );
    case "instance":
      return instanceAttribute(machine, object, name, at);
    case "member":
      if (name === "value" || name === "name")
        return name === "value" ? object.value : constant(object.name, object.at);
      return classMember(machine, object, object.class, name, at);
    case "unknown": {
      // Of a parameter that is annotated with a class of the project, the methods are known.
      const { type } = object;
      const isMethod = type?.kind === "class" && memberValue(type, name)?.kind === "function";
      return isMethod ? classMember(machine, object, type, name, at) : undefined;
    }
    default:
      return undefined;
  }
}

function assignedMetadata(type: ClassValue, name: string): Value | undefined {
  return /^__(doc|name)__$/.test(name) && type.members.own(name) ? memberValue(type, name) : undefined;
}

function ownMetadata({ definition }: FunctionValue | ClassValue, name: string): Value | undefined {
  const { docstring, nameSpan } = definition;
  if (name === "__name__" || name === "__qualname__") return constant(definition.name, nameSpan);
  return name === "__doc__" ? constant(docstring?.text ?? null, docstring ?? nameSpan) : undefined;
}

function enumAttribute(value: ClassValue, name: string, at: Span): Value | undefined {
  if (!isEnum(value)) return undefined;
  return name === "__members__" ? dict(at, enumMembers(value)) : enumMembers(value).get(name);
}

function instanceAttribute(machine: Machine, instance: ValueOf<"instance">, name: string, at: Span): Value | undefined {
  if (name === "__class__") return instance.class;
  if (name === "__doc__") return ownMetadata(instance.class, name);
  const { after } = instance;
  const own = after ? undefined : instance.attributes.get(name);
  return (
    own ?? classMember(machine, after ? { ...instance, after: undefined } : instance, instance.class, name, at, after)
  );
}

function classMember(
  machine: Machine,
  self: Value,
  type: ClassValue,
  name: string,
  at: Span,
  after?: ClassValue,
): Value | undefined {
  const found = findMember(type, name, after);
  const member = found && machine.resolve(found.binding, at);
  if (member?.kind !== "function") return member && fieldDefault(machine, member);
  if (member.role === "staticmethod" || (self.kind === "class" && member.role !== "classmethod")) return member;
  const bound = { ...member, self: member.role === "classmethod" ? type : self, owner: found?.owner };
  return member.role === "property" ? machine.call(bound, argumentsOf(), at) : bound;
}

/** `x: str = Field("a")` gives "a". */
function fieldDefault(machine: Machine, member: Value): Value | undefined {
  if (!isField(member)) return member;
  const { positional, keywords } = member.arguments;
  const factory = keywords.get("default_factory");
  return factory ? machine.call(factory, argumentsOf(), member.at) : (keywords.get("default") ?? positional[0]);
}
