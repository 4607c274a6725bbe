import type { SourceFile } from "../../workspace/index.js";
import {
  type Arguments,
  alternativesOf,
  ancestryOf,
  argumentsOf,
  type Call,
  calleeName,
  constant,
  defaultOf,
  identityOf,
  itemsOf,
  MUTATING_METHOD,
  opaqueCall,
  primitiveOf,
  runTimeTests,
  stringOf,
  toJson,
  unknownFrom,
  type Value,
  type ValueOf,
  valuesOf,
} from "../evaluate/index.js";
import { assumedValue, type Finding, SNAPSHOT, unreadFinding, whyUnknown } from "../findings.js";
import { originOf } from "../schema/index.js";
import { decoratorNames, quote, type Span } from "../syntax/index.js";
import { declaresTool, frameworkOf, optionOf, type Site, TOOL_DECORATOR } from "../tools/index.js";
import type { Run } from "./runs.js";

/** An MCP server that the project makes. */
export interface Server {
  value: Value;
  /** The files whose code starts it. */
  starters: Set<SourceFile>;
  mounts: Mount[];
  /** The tools that are certainly taken away or switched off, by name, and the tags that are switched off. */
  removed: Set<string>;
  disabled: Set<string>;
  disabledTags: Set<string>;
}

/** One place where a server is mounted in another. */
interface Mount {
  parent?: Server;
  prefix: string;
  renames: ReadonlyMap<string, string>;
  tests: Value[];
  at: Span;
}

/** A name that a tool is served by, and the servers that it passes through, each with the tool's name there. */
export interface Route {
  id: string;
  steps: { server: Server; name: string }[];
  tests: Value[];
}

const SERVER_CLASS = /^(fast)?mcp\.(\w+\.)*(FastMCP|MCPServer|Server)$/;
const GENERATES = /^(from_openapi|from_fastapi|as_proxy|create_proxy)$/;
const RESHAPES = /^(add_transform|add_provider|add_tool_transformation|enable|disable|remove_tool)$/;
const RESHAPING_OPTIONS = ["include_tags", "exclude_tags", "transforms", "providers", "tool_transformations"];
const LISTING_HOOK = /^_?(on_|mcp_)?(list|get)_tools(_mcp)?$/;
const MAX_ROUTES = 100;

/** Whether a server's method of this name starts it. */
export const isStart = (method = ""): boolean => /^(run(_\w+)?|\w+_app)$/.test(method);

export function isServer(value: Value): boolean {
  const types =
    value.kind === "instance"
      ? ancestryOf(value.class).externalBases
      : value.kind === "call"
        ? [originOf(value.callee)]
        : [];
  return types.some((type) => type.kind === "external" && SERVER_CLASS.test(type.name));
}

/** The project's servers: how they are mounted in one another, and what changes their lists. */
export class Servers {
  readonly findings: Finding[] = [];
  readonly #byIdentity = new Map<unknown, Server>();
  /** The servers that tool objects were added to, by the objects' identity. */
  readonly #owners = new Map<unknown, Server>();

  constructor(runs: readonly Run[]) {
    for (const { trace, file } of runs) {
      for (const value of [...trace.instances, ...trace.calls]) if (isServer(value)) this.#readConstruction(value);
      for (const call of trace.calls) this.#readCall(call, file);
    }
  }

  get all(): Server[] {
    return [...this.#byIdentity.values()];
  }

  /** The server that `value` is, or is a part of, as `mcp.local_provider` is. */
  find(value: Value | undefined): Server | undefined {
    // Both arms of an `if` may make a server. The first stands for both.
    const object = value && alternativesOf(ownerOf(value)).map(ownerOf).find(isServer);
    if (!object) return undefined;
    const known = this.#byIdentity.get(identityOf(object));
    const server = known ?? {
      value: object,
      starters: new Set(),
      mounts: [],
      removed: new Set(),
      disabled: new Set(),
      disabledTags: new Set(),
    };
    this.#byIdentity.set(identityOf(object), server);
    return server;
  }

  serverOf({ receiver, object, function: callee }: Site): Server | undefined {
    return (
      this.find(receiver) ?? [object, callee].map((value) => value && this.#owners.get(identityOf(value))).find(Boolean)
    );
  }

  /** The names under which the outermost servers list the tool `name` of `server`. */
  routesOf(server: Server, name: string, steps: Route["steps"] = []): Route[] {
    const path = [...steps, { server, name }];
    const mounts = server.mounts.filter(({ parent }) => !path.some((step) => step.server === parent));
    if (mounts.length === 0) return [{ id: name, steps: path, tests: [] }];
    const routes: Route[] = [];
    for (const { parent, prefix, renames, tests } of mounts) {
      if (routes.length > MAX_ROUTES) break;
      const outer = prefix + (renames.get(name) ?? name);
      const onward = parent ? this.routesOf(parent, outer, path) : [{ id: outer, steps: path, tests: [] }];
      routes.push(...onward.map((route) => ({ ...route, tests: [...tests, ...route.tests] })));
    }
    return routes;
  }

  #readConstruction(value: Call | ValueOf<"instance">): void {
    const server = this.find(value);
    const options = value.kind === "call" ? value.arguments.keywords : value.attributes;
    for (const tool of itemsOf(options.get("tools")) ?? []) if (server) this.#owners.set(identityOf(tool), server);
    for (const name of RESHAPING_OPTIONS) {
      const option = optionOf(options, [name]);
      if (option) this.#reshapedBy(option.at, [constant(name, option.at), option]);
    }
    for (const object of [value, ...(itemsOf(options.get("middleware")) ?? [])]) this.#readHooks(object);
  }

  /** The methods of a server's subclass, or of a middleware, that the list of tools passes through. */
  #readHooks(object: Value | undefined): void {
    if (object?.kind !== "instance") return;
    for (const { members } of ancestryOf(object.class).classes) {
      for (const hook of members
        .names()
        .filter((name) => LISTING_HOOK.test(name))
        .map((name) => members.own(name))) {
        if (typeof hook === "object" && hook.kind === "function")
          this.#reshapedBy(hook.at, [opaqueCall({ ...hook, self: object }, argumentsOf(), hook.at)]);
      }
    }
  }

  #readCall(call: Call, file: SourceFile): void {
    const { callee, arguments: args, at } = call;
    const name = calleeName(call) ?? "";
    const receiver = callee.kind === "attribute" ? callee.object : undefined;
    const server = this.find(receiver);
    const [first] = args.positional;
    const tests = runTimeTests(call.condition);
    if (GENERATES.test(name) && frameworkOf(call)?.startsWith("fastmcp.")) this.findings.push(generatedTools(call));
    else if (name === "mount" || name === "import_server") this.#readMount(call, server);
    else if (name === "disable" && receiver?.kind === "function")
      this.#reshapedBy(at, [constant(receiver.definition.name, at), ...tests]);
    else if (
      MUTATING_METHOD.test(name) &&
      this.#isPartOfTool(receiver, name === "__setattr__" ? stringOf(first) : undefined)
    ) {
      this.#reshapedBy(at, [unknownFrom([...valuesOf(args), ...tests], at)]);
    }
    if (!server) return;
    if (isStart(name)) server.starters.add(file);
    else if (name === "add_middleware") this.#readHooks(first);
    else if (name === "add_tool" && first) for (const tool of alternativesOf(first)) this.#add(tool, server);
    else if (RESHAPES.test(name)) {
      if (tests.length > 0 || !applyRemoval(server, name, args)) this.#reshapedBy(at, [call, ...tests]);
    }
  }

  /** Whether it is reached through a tool object, or through the place where a server keeps its tools. */
  #isPartOfTool(start: Value | undefined, attribute = ""): boolean {
    let [value, names] = [start, attribute];
    for (let step = 0; value && step < 12; step++) {
      if (isServer(value)) return /tool|component/i.test(names);
      if (declaresTool(value)) return true;
      if (value.kind === "function") return decoratorNames(value.definition).some((name) => TOOL_DECORATOR.test(name));
      if (value.kind === "attribute") names += ` ${value.name}`;
      // An item of a loop is made from what the loop goes through.
      value =
        value.kind === "call"
          ? value.callee
          : value.kind === "unknown"
            ? (value.alternatives ?? value.inputs)?.[0]
            : "object" in value
              ? value.object
              : undefined;
    }
    return false;
  }

  #add(tool: Value, server: Server): void {
    if (tool.kind === "call" && tool.callee.kind === "attribute" && /^(model_)?copy$/.test(tool.callee.name)) {
      this.#reshapedBy(tool.at, valuesOf(tool.arguments));
      this.#add(tool.callee.object, server);
    } else this.#owners.set(identityOf(tool), server);
  }

  /** Early versions take the prefix before the server. Web frameworks also mount things, but never a server. */
  #readMount(call: Call, parent: Server | undefined): void {
    const { positional, keywords, rest } = call.arguments;
    const isPrefixFirst = stringOf(positional[0]) !== undefined;
    const mounted = keywords.get("server") ?? positional[isPrefixFirst ? 1 : 0];
    const child = mounted?.kind === "attribute" ? undefined : this.find(mounted);
    if (!child) {
      if (parent && mounted && !GENERATES.test(calleeName(mounted) ?? "")) this.#reshapedBy(call.at, [call]);
      return;
    }
    const given = optionOf(keywords, ["prefix", "namespace"]) ?? positional[isPrefixFirst ? 0 : 1] ?? rest;
    const prefix = given ? primitiveOf(defaultOf(given)) : null;
    const toolNames = optionOf(keywords, ["tool_names"]);
    const { value: names = {}, blocker } = toolNames ? toJson(toolNames) : {};
    if (given && prefix === undefined) this.findings.push(unknownPrefix(call, given));
    else if (given?.kind === "unknown") this.findings.push(assumedValue("prefix", given));
    if (toolNames && blocker) this.#reshapedBy(toolNames.at, [toolNames]);
    const renames = new Map(Object.entries(names ?? {}).map(([from, to]) => [from, String(to)]));
    child.mounts.push({
      parent,
      prefix: prefix ? `${prefix}_` : "",
      renames,
      tests: runTimeTests(call.condition),
      at: call.at,
    });
  }

  #reshapedBy(at: Span, values: Value[]): void {
    const reason = `${quote(at)} may change which tools the server lists, and their schemas`;
    const fix = `The tools are read as they are registered. To see what one deployment lists, ${SNAPSHOT}.`;
    this.findings.push(unreadFinding("conditional-tool", `${reason}.`, { at, reason, values }, { fix }));
  }
}

/** `a` in `a.b.c`. */
function ownerOf(value: Value): Value {
  let owner = value;
  while (owner.kind === "attribute") owner = owner.object;
  return owner;
}

/** Whether `remove_tool("a")` or `disable(names={"a"})` was understood in full. */
function applyRemoval(server: Server, method: string, { positional, keywords, rest }: Arguments): boolean {
  const [[keyword, given] = ["name", positional[0]], ...others] = keywords;
  const targets =
    method === "remove_tool"
      ? server.removed
      : method === "disable" && (keyword === "names" ? server.disabled : keyword === "tags" && server.disabledTags);
  const { value } = given ? toJson(given) : {};
  if (!targets || value === undefined || rest || others.length > 0 || positional.length + keywords.size > 1)
    return false;
  for (const name of [value].flat()) targets.add(String(name));
  return true;
}

function unknownPrefix({ at }: Call, prefix: Value): Finding {
  const message = `The tools of the server that is mounted here are read without the prefix ${quote(prefix.at)}.`;
  const fix = `List its files under \`sources\` with that \`prefix\` and switch this rule off, or ${SNAPSHOT}.`;
  return unreadFinding("mounted-server", message, { at, reason: whyUnknown(prefix), values: [prefix] }, { fix });
}

function generatedTools(call: Call): Finding {
  const maker = quote(call.callee.at);
  const fix = `List the API's OpenAPI document under \`sources\`, or ${SNAPSHOT}.`;
  const unread = { at: call.at, reason: `${maker} makes tools at run time`, values: [call] };
  return unreadFinding("dynamic-name", `The tools that ${maker} makes at run time are left out.`, unread, { fix });
}
