import {
  type Arguments,
  alternativesOf,
  ancestryOf,
  type Call,
  calleeName,
  constant,
  defaultOf,
  type FunctionValue,
  isOpaque,
  itemsOf,
  lastName,
  type Machine,
  partialFunction,
  rootOf,
  stringOf,
  type Trace,
  type Value,
} from "../evaluate/index.js";
import { decoratorNames, type Span } from "../syntax/index.js";
import { mayBeSchema } from "./literals.js";
import { DESCRIPTION_KEYS, NAME_KEYS, optionOf, SCHEMA_KEYS, type Site } from "./site.js";

/** Decorators, which may also be called with the function. */
export const TOOL_DECORATOR =
  /^((function|register|define|mcp|agent|llm|beta|beta_async)_)?tool$|^(tool_plain|kernel_function|ai_function|register_for_llm)$/;
/** Calls that take the function and the options at once. */
const REGISTRATION = /^(add_tool|add_function|register_function|(Function|Structured)?Tool|pydantic_function_tool)$/;
const CONSTRUCTOR = /Tool(Param|Definition|Spec|Schema)?$|^Function(Declaration|Definition|Schema)$/;
const FUNCTION_KEYS = ["fn", "func", "function", "coroutine", "async_fn", "name_or_fn"];

/** The tools that are declared by a decorator or by a call into another package. */
export function callSites(machine: Machine, { calls, decorations }: Trace): Site[] {
  const decorators = new Set(calls.map(({ callee }) => callee));
  const sites = calls.flatMap((call) =>
    decorators.has(call)
      ? []
      : [
          ...frameworkSite(machine, call).map((site) => ({ ...site, ...contextOf(call) })),
          ...listedSites(machine, call),
        ],
  );
  for (const { name, arguments: args, function: target, at, condition } of decorations) {
    if (TOOL_DECORATOR.test(name))
      sites.push({
        ...siteOf(machine, target, namedArguments(args), at),
        form: "decorator",
        rest: args.rest,
        condition,
        decorator: name,
      });
  }
  return sites;
}

function contextOf(call: Call): Partial<Site> {
  const { callee, condition } = call;
  const method = callee.kind === "call" ? callee.callee : callee;
  const receiver = method.kind === "attribute" && !isToolFactory(method) ? method.object : undefined;
  return { framework: frameworkOf(call), receiver, object: call, condition };
}

/** `functools.partial` of a function counts as one, and so does a choice between functions. */
function asFunction(value: Value | undefined): Value | undefined {
  if (value?.kind === "call" && calleeName(value) === "partial") return partialFunction(value) ?? value;
  if (value?.kind !== "unknown") return value;
  const chosen = [defaultOf(value), ...alternativesOf(value)].find((one) => one.kind === "function");
  return chosen ? { ...chosen, chosenBy: value } : value;
}

/** Whether a decorator that belongs to no server made it a tool, as FastMCP's free `tool` does. */
export function isMarkedAsTool({ opaqueDecorators = [] }: FunctionValue): boolean {
  const heads = opaqueDecorators.map((decorator) => (decorator.kind === "call" ? decorator.callee : decorator));
  return heads.some((head) => head.kind === "external" && /^fastmcp\..*\btool$/.test(head.name));
}

function frameworkSite(machine: Machine, call: Call): Site[] {
  const { callee, arguments: args, at } = call;
  const first = asFunction(args.positional[0]);
  if (callee.kind === "call") {
    if (!first || !TOOL_DECORATOR.test(calleeName(callee) ?? "")) return [];
    return [
      { ...siteOf(machine, first, namedArguments(callee.arguments, callee.callee), at), rest: callee.arguments.rest },
    ];
  }
  const name = lastName(callee) ?? "";
  const takesFunction = TOOL_DECORATOR.test(name) || REGISTRATION.test(name) || isToolFactory(callee);
  const options = namedArguments(args);
  const target = [...args.positional.slice(0, 2), optionOf(options, FUNCTION_KEYS)]
    .map(asFunction)
    .find((value) => value?.kind === "function");
  if (name === "add_tool" && target && isMarkedAsTool(target)) return [];
  if (takesFunction && target) return [{ ...siteOf(machine, target, options, at), rest: args.rest }];
  if (takesFunction && name === "pydantic_function_tool" && first) return [siteOf(machine, first, options, at)];

  const toolName = optionOf(options, NAME_KEYS);
  const schema = optionOf(options, SCHEMA_KEYS);
  // A decorator that is given no function here gets it later.
  if (TOOL_DECORATOR.test(name) && !(first && isOpaque(first))) return [];
  if (takesFunction || CONSTRUCTOR.test(name)) {
    const unseen =
      optionOf(options, FUNCTION_KEYS) ?? (first && isOpaque(first) && !declaresTool(first) ? first : args.rest);
    if (toolName && (schema || unseen || optionOf(options, DESCRIPTION_KEYS))) {
      return [{ form: "framework", at, name: toolName, options, rest: args.rest ?? (schema ? undefined : unseen) }];
    }
    // An override hands on what its caller declared.
    const isInherited = at.file.text.startsWith("super(", at.start);
    return unseen && !isInherited ? [{ form: "framework", at, name: unseen, options, mayForward: true }] : [];
  }
  const isDescribed = optionOf(args.keywords, DESCRIPTION_KEYS) && stringOf(args.keywords.get("name")) !== undefined;
  return toolName && isDescribed && schema && !isOpaque(schema) && mayBeSchema(schema)
    ? [{ form: "literal", at, name: toolName, options }]
    : [];
}

/** `StructuredTool.from_function`, but not the same method of a prompt or a resource. */
function isToolFactory(callee: Value): boolean {
  if (!/^from_(function|defaults|schema)$/.test(lastName(callee) ?? "")) return false;
  const owner = callee.kind === "attribute" && callee.object.kind === "class" ? callee.object.definition.name : "";
  return /Tool(\.|$)/.test(callee.kind === "external" ? callee.name : owner);
}

export function frameworkOf(call: Call): string | undefined {
  const start = rootOf(call);
  // Both arms of an `if` may make a server.
  const root = rootOf(alternativesOf(start).find(({ kind }) => kind !== "constant") ?? start);
  const type = rootOf(root.kind === "instance" ? root.class : (root.kind === "unknown" && root.type) || root);
  const origins = type.kind === "class" ? ancestryOf(type).externalBases : [type];
  return origins.find((origin) => origin.kind === "external")?.name;
}

export function declaresTool(value: Value): boolean {
  if (value.kind !== "call") return false;
  const name = lastName(value.callee) ?? calleeName(value.callee) ?? "";
  return TOOL_DECORATOR.test(name) || CONSTRUCTOR.test(name) || isToolFactory(value.callee);
}

/** Gives the positional arguments their names. */
function namedArguments({ positional, keywords }: Arguments, decorator?: Value): Map<string, Value> {
  const given = positional.filter(
    (value, index) => value.kind !== "function" && (decorator || index > 0 || !isOpaque(value)),
  );
  // The method of an MCP server takes a title second; a free function, as in the Claude Agent SDK, does not.
  const names =
    decorator?.kind === "attribute" ? ["name", "title", "description"] : ["name", "description", "input_schema"];
  const named = names.flatMap((name, index) => {
    const value = given[index];
    return value && (name === "input_schema" || isOpaque(value) || stringOf(value) !== undefined)
      ? [[name, value] as const]
      : [];
  });
  return new Map([...named, ...keywords]);
}

/** A function, or a model whose fields are the arguments. */
export function siteOf(machine: Machine, target: Value, options: Site["options"], at: Span): Site {
  const given = optionOf(options, NAME_KEYS);
  const name = given ?? (isOpaque(target) ? target : machine.attribute(target, "__name__", at));
  if (target.kind === "function") return { form: "framework", at, name, options, function: target };
  if (target.kind !== "class") return { form: "framework", at, name, options, rest: target };
  const description = constant(target.definition.docstring?.text ?? null, target.at);
  return {
    form: "framework",
    at,
    name,
    options: new Map([["description", description], ["args_schema", target], ...options]),
    class: target,
  };
}

/** Plain functions in `Agent(tools=[…])` and `model.bind_tools([…])`. */
function listedSites(machine: Machine, call: Call): Site[] {
  const isMarked = ({ definition }: FunctionValue) =>
    decoratorNames(definition).some((name) => TOOL_DECORATOR.test(name));
  // A server makes tools of the functions in its list as it does of any other.
  const context = /^(fast)?mcp\./.test(frameworkOf(call) ?? "") ? { framework: frameworkOf(call), receiver: call } : {};
  return (itemsOf(toolListOf(call)) ?? [])
    .filter((item) => item.kind === "function" && !isMarked(item))
    .map((item) => ({
      ...siteOf(machine, item, new Map(), item.at),
      ...context,
      form: "listed",
      condition: call.condition,
    }));
}

export function toolListOf(call: Call): Value | undefined {
  const { positional, keywords } = call.arguments;
  const index = /^(bind_tools|ToolNode|FunctionToolset)$/.test(calleeName(call) ?? "") ? 0 : -1;
  return keywords.get("tools") ?? positional[index];
}
