import { basename, dirname, join } from "node:path";
import { type Json, LIMITS, memoize, sha256Hex, type UnreadCode, withoutUndefined } from "../../../core/model/index.js";
import type { Workspace } from "../../workspace/index.js";
import {
  type Arguments,
  type ClassValue,
  cleandoc,
  constant,
  emptyTrace,
  type FunctionValue,
  identityOf,
  lastName,
  type Machine,
  memberValue,
  Scope,
  stringOf,
  type Value,
  type ValueOf,
} from "../evaluate/index.js";
import type { Finding, Unread } from "../findings.js";
import {
  decoratorNames,
  type FunctionDefinition,
  isInside,
  parseExpression,
  parsePython,
  placeOf,
  tokensOf,
} from "../syntax/index.js";
import { isServer } from "./servers.js";

/** A value that is reached as the thing called. Of a function, the body then counts whatever else it is. */
interface Reached {
  value: Value;
  isCalled: boolean;
}

const DATA_FILE = /^[\w./-]{1,200}\.(jsonl?|ya?ml|toml|txt|md|csv|ini|cfg|xml|j2|jinja2?)$/;

/** Digests of values that could not be evaluated: of the code that makes them, and of all that it depends on. */
export class Fingerprints {
  readonly #machine: Machine;
  readonly #workspace: Workspace;
  readonly #handlers: ReadonlySet<FunctionDefinition>;
  readonly #tokensOf = memoize(tokensOf);
  readonly #dataFolders = new Map<string, string[]>();

  /** `handlers` are the functions that run tools. Their bodies decide nothing that a caller sees. */
  constructor(machine: Machine, workspace: Workspace, handlers: ReadonlySet<FunctionDefinition>) {
    this.#machine = machine;
    this.#workspace = workspace;
    this.#handlers = handlers;
  }

  record({ at, field, reason, values, known }: Unread): UnreadCode {
    // In a registration, a function that is passed around is a handler. In a schema it is a check.
    const digest = this.#machine.within(emptyTrace(), 0, () => this.#digest(values, field !== undefined, known));
    return withoutUndefined({ ...placeOf(at), field, reason, digest });
  }

  /** Values are numbered as they are met, so one that is shared or holds itself is described once. */
  #digest(roots: readonly Value[], withBodies: boolean, knownText: string | undefined): string {
    const numbers = [new Map<unknown, number>(), new Map<unknown, number>()] as const;
    const queue: Reached[] = [];
    const refer = (value: Value | undefined, isCalled = false): Json => {
      if (!value || (value.kind === "constant" && value.value === knownText)) return null;
      if (value.kind === "constant") return [value.value, ...this.#dataFiles(value)];
      const known = numbers[isCalled ? 1 : 0];
      // Functions are bound and copied, and names are looked up, anew each time.
      const key = value.kind === "external" ? value.name : identityOf(value);
      let number = known.get(key);
      if (number === undefined) {
        number = queue.push({ value, isCalled });
        known.set(key, number);
      }
      return number;
    };
    const lines = [JSON.stringify(roots.map((root) => refer(root)))];
    for (const { value, isCalled } of queue) {
      const hasBody =
        value.kind === "function" &&
        !this.#handlers.has(value.definition) &&
        (isCalled || value.definition.name === "<lambda>" || (withBodies && !value.definition.isAsync));
      lines.push(
        JSON.stringify([value.kind, hasBody ? this.#describeBody(value, refer) : this.#describe(value, refer)]),
      );
    }
    return sha256Hex(lines.join("\n"));
  }

  #describe(value: Value, refer: Refer): unknown {
    const each = (values: readonly Value[] = []) => values.map((one) => refer(one));
    const named = (entries: Iterable<[string, Value]>) => [...entries].map(([name, one]) => [name, refer(one)]);
    const given = ({ positional, keywords, rest }: Arguments) => [each(positional), named(keywords), refer(rest)];
    const members = (scope: Scope) =>
      scope.names().flatMap((name) => {
        const binding = scope.own(name);
        return typeof binding === "object" && !/^__(name|file)__$/.test(name) ? [[name, binding] as const] : [];
      });
    if (isServer(value)) return "server";
    switch (value.kind) {
      case "sequence":
        return [each(value.items), refer(value.unknownPart)];
      case "dict": {
        const unread = value.findings?.flatMap((finding: Finding) => finding.unread?.values ?? []);
        return [
          named([...value.entries].map(([name, entry]) => [name, entry.value])),
          refer(value.unknownPart),
          each(unread),
        ];
      }
      case "function": {
        const { name, docstring, returns } = value.definition;
        const result = returns && this.#machine.evaluate(returns, value.signatureScope);
        return [
          name,
          cleandoc(docstring?.text ?? ""),
          each(value.parameters),
          refer(result),
          named(value.attributes),
          each(value.opaqueDecorators),
        ];
      }
      case "class": {
        const fields = [...value.members.annotations].map(([name, { type }]) => [name, refer(type())]);
        const own = members(value.members).map(([name, member]) => [name, refer(member, isValidator(member))]);
        return [value.definition.name, given(value.bases), each(value.decorators), fields, own];
      }
      case "instance":
        return [refer(value.class), named(value.attributes)];
      case "member":
        return [value.name, refer(value.value)];
      case "module": {
        // Code that is given a whole module looks for tools in it.
        const file = value.file === undefined ? undefined : this.#workspace.load(value.file);
        const module = file && this.#machine.modules.load(file);
        const imports = module?.imports.map(({ from, names }) => [from, names]);
        return [
          basename(value.path),
          imports,
          module && members(module.scope).map(([name, member]) => [name, refer(member)]),
        ];
      }
      case "signature":
        return [each(value.parameters), refer(value.uncertainty)];
      case "parameter": {
        const type = value.annotation && unwrapQuotes(this.#machine, value.annotation(), value.scope);
        return [value.name, value.spread, refer(type), refer(value.default?.())];
      }
      case "external":
        return value.name;
      case "attribute":
        return [refer(value.object), value.name];
      case "subscript": {
        const isLiteral = /^(Literal|Annotated)$/.test(lastName(value.object) ?? "");
        return [
          refer(value.object),
          each(value.indexes.map((index) => (isLiteral ? index : unwrapQuotes(this.#machine, index, value.scope)))),
        ];
      }
      case "call":
        return [
          refer(value.callee, true),
          given(value.arguments),
          each(this.#machine.mutations.get(identityOf(value))),
        ];
      case "union":
        return each(value.members);
      case "alias":
        return refer(value.resolve());
      case "unknown":
        return [value.operation && this.#tokensOf(value.operation).text, each(value.inputs), each(value.alternatives)];
      default:
        return undefined;
    }
  }

  /** A function's code, and the value of each name that it takes from outside. */
  #describeBody(callee: FunctionValue, refer: Refer): unknown {
    const machine = this.#machine;
    const { definition, self, parameters } = callee;
    const { text, references } = this.#tokensOf(definition);
    const scope = new Scope(callee.scope);
    machine.execute(
      parsePython(definition.file).imports.filter((statement) => isInside(statement, definition)),
      { scope, results: [] },
    );
    const used = references.flatMap(({ path: [name = "", ...attributes], isCalled }) => {
      const position = parameters.findIndex((parameter) => parameter.name === name);
      const binding = position < 0 ? scope.lookUp(name) : position === 0 && attributes.length > 0 ? self : undefined;
      if (!binding || name === definition.name) return [];
      let value: Value | undefined = machine.resolve(binding, definition);
      // Only the member that is used counts, not the whole module, class or instance.
      for (const attribute of attributes) {
        if (value?.kind === "module") value = machine.attribute(value, attribute, definition);
        else if (value?.kind === "class" || value?.kind === "instance")
          value = memberOf(value, attribute) ?? (position < 0 ? value : undefined);
        else break;
      }
      return [refer(value, isCalled || (value?.kind === "function" && value.role === "property"))];
    });
    const files = [...text.matchAll(/"([^"\s]+)"/g)].flatMap(([, name = ""]) =>
      this.#dataFiles(constant(name, definition)),
    );
    return [text, used, files];
  }

  /** Digests of the data files that a string may name: near the code, or in a folder that is. */
  #dataFiles(value: Value): string[] {
    const name = stringOf(value) ?? "";
    if (!DATA_FILE.test(name)) return [];
    const path = this.#foldersNear(dirname(value.at.file.path))
      .map((folder) => join(folder, name))
      .find((one) => (this.#workspace.tree.stat(one)?.size ?? Number.POSITIVE_INFINITY) <= LIMITS.fileBytes);
    const text = path === undefined ? undefined : this.#workspace.load(path)?.text;
    return text === undefined ? [] : [sha256Hex(text)];
  }

  #foldersNear(here: string): string[] {
    const known = this.#dataFolders.get(here);
    if (known) return known;
    const { tree, root } = this.#workspace;
    const near = [here, dirname(here), dirname(dirname(here))].filter(
      (folder, index) => index === 0 || folder.startsWith(root),
    );
    const inside = near.slice(0, 2).flatMap((folder) =>
      tree
        .list(folder)
        .sort()
        .map((entry) => join(folder, entry)),
    );
    const folders = [...near, root, ...inside.filter((path) => tree.stat(path)?.isDirectory)];
    this.#dataFolders.set(here, folders);
    return folders;
  }
}

type Refer = (value: Value | undefined, isCalled?: boolean) => Json;

/** Without running it, if it is a property. */
function memberOf(object: ClassValue | ValueOf<"instance">, name: string): Value | undefined {
  const type = object.kind === "class" ? object : object.class;
  const member = (object.kind === "instance" && object.attributes.get(name)) || memberValue(type, name);
  return member?.kind === "function" && member.className !== undefined ? { ...member, self: object } : member;
}

const isValidator = (member: Value) =>
  member.kind === "function" && decoratorNames(member.definition).some((name) => name.endsWith("validator"));

/** A type that is written in quotes depends on the classes that it names. */
function unwrapQuotes(machine: Machine, type: Value, scope: Scope): Value {
  const text = stringOf(type);
  const named = text === undefined ? undefined : machine.evaluate(parseExpression(text, type.at), scope);
  return named && named.kind !== "unknown" ? named : type;
}
