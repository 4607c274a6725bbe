import { type BindingIdentifier, type CallExpression, type Node, type Program, visitorKeys } from "oxc-parser";
import { append } from "../../../core/model/index.js";
import { enclosing, isClass, isFunction, lastName, memberChain, unwrap } from "./nodes.js";

export interface Binding {
  id: BindingIdentifier;
  scope: Node;
  writes: Write[];
}

/** Code that changes a variable (`keys` is empty) or something inside it. */
export interface Write {
  node: Node;
  keys: (string | undefined)[];
}

const BLOCKS = new Set([
  "Program",
  "BlockStatement",
  "StaticBlock",
  "TSModuleBlock",
  "SwitchStatement",
  "CatchClause",
  "ForStatement",
  "ForInStatement",
  "ForOfStatement",
]);
const MUTATORS = new Set([
  "push",
  "unshift",
  "pop",
  "shift",
  "splice",
  "sort",
  "reverse",
  "add",
  "set",
  "delete",
  "clear",
]);

const isScope = (node: Node): node is Node => BLOCKS.has(node.type) || isFunction(node);
const isVarScope = (node: Node): node is Node => node.type === "Program" || isFunction(node);

/** What each name in a file refers to, and what writes to it. Building it also gives every node its `parent`. */
export class Scopes {
  /** Every node, in source order. */
  readonly nodes: Node[] = [];
  readonly bindings: Binding[] = [];
  readonly #values = new Map<Node, Map<string, Binding>>();
  readonly #types = new Map<Node, Map<string, Node[]>>();
  /** Writes to names that the file does not declare, such as `exports`; and to `this`, by class. */
  readonly #freeWrites = new Map<string | Node, Write[]>();
  readonly #returns = new Map<Node, Node[]>();
  readonly #jumps = new Map<Node, Node[]>();
  #identifiers: Map<string, Node[]> | undefined;

  constructor(program: Program) {
    const pending: Node[] = [program];
    for (let node = pending.pop(); node; node = pending.pop()) {
      this.nodes.push(node);
      this.#declare(node);
      const fields = node as unknown as Record<string, Node | (Node | null)[] | null>;
      const children: Node[] = [];
      for (const key of visitorKeys[node.type] ?? []) {
        const field = fields[key];
        if (Array.isArray(field)) for (const child of field) child && children.push(child);
        else if (field) children.push(field);
      }
      for (let child = children.pop(); child; child = children.pop()) {
        (child as { parent: Node }).parent = node;
        pending.push(child);
      }
    }
    for (const node of this.nodes) this.#noteWrites(node);
    for (const node of this.nodes) if (node.type === "CallExpression") this.#noteMutatingCall(node);
  }

  binding(name: string, at: Node): Binding | undefined {
    return lookUp(this.#values, name, at);
  }

  /** Several, when interfaces merge. An import is found here as well as among the values. */
  typeDeclarations(name: string, at: Node): Node[] {
    return lookUp(this.#types, name, at) ?? [];
  }

  bindingsIn(scope: Node): Iterable<Binding> {
    return this.#values.get(scope)?.values() ?? [];
  }

  freeWrites(target: string | Node): readonly Write[] {
    return this.#freeWrites.get(target) ?? [];
  }

  returnsOf(fn: Node): readonly Node[] {
    return this.#returns.get(fn) ?? [];
  }

  /** The `break` and `continue` statements that leave a loop or one of its turns. */
  jumpsOf(loop: Node): readonly Node[] {
    return this.#jumps.get(loop) ?? [];
  }

  /** Where a variable's value is used. Types and export lists are no use of it. */
  referencesTo(binding: Binding): Node[] {
    if (!this.#identifiers) {
      this.#identifiers = new Map();
      for (const node of this.nodes) if (node.type === "Identifier") append(this.#identifiers, node.name, node);
    }
    const { name, start } = binding.id;
    const named = this.#identifiers.get(name) ?? [];
    return named.filter((node) => node.start !== start && isReference(node) && this.binding(name, node) === binding);
  }

  #declare(node: Node): void {
    switch (node.type) {
      case "BreakStatement":
      case "ContinueStatement": {
        const { label } = node;
        const targets = node.type === "BreakStatement" ? /^(?:For|While|DoWhile|SwitchS)/ : /^(?:For|While|DoWhile)/;
        const isTarget = (outer: Node): outer is Node =>
          label
            ? outer.parent?.type === "LabeledStatement" && outer.parent.label.name === label.name
            : targets.test(outer.type);
        append(this.#jumps, enclosing(node, isTarget) ?? node, node);
        break;
      }
      case "VariableDeclaration": {
        const hoists = node.kind === "var" && node.parent?.type !== "ForOfStatement";
        const scope = enclosing(node, hoists ? isVarScope : isScope);
        for (const { id } of node.declarations) this.#bind(id, scope);
        break;
      }
      case "CatchClause":
        if (node.param) this.#bind(node.param, node);
        break;
      case "ReturnStatement":
        append(this.#returns, enclosing(node, isVarScope) ?? node, node);
        break;
      case "FunctionDeclaration":
      case "ClassDeclaration":
      case "TSEnumDeclaration":
      case "TSModuleDeclaration":
      case "TSImportEqualsDeclaration":
        if (node.id) this.#bind(node.id, enclosing(node, isScope));
        if (node.type !== "FunctionDeclaration") this.#declareType(node.id, node);
        break;
      case "ImportSpecifier":
      case "ImportDefaultSpecifier":
      case "ImportNamespaceSpecifier":
        this.#bind(node.local, enclosing(node, isScope));
        this.#declareType(node.local, node);
        break;
      case "TSInterfaceDeclaration":
      case "TSTypeAliasDeclaration":
        this.#declareType(node.id, node);
        break;
    }
    if (isFunction(node)) for (const parameter of node.params) this.#bind(parameter, node);
  }

  #bind(pattern: Node, scope: Node | undefined): void {
    if (!scope) return;
    const bindings = this.#values.get(scope) ?? new Map<string, Binding>();
    this.#values.set(scope, bindings);
    for (const id of targetsOf(pattern)) {
      if (id.type !== "Identifier") continue;
      const earlier = bindings.get(id.name);
      if (!earlier) {
        const binding = { id: id as BindingIdentifier, scope, writes: [] };
        bindings.set(id.name, binding);
        this.bindings.push(binding);
      } else if (id.start !== earlier.id.start && !isMergeable(earlier.id)) earlier.writes.push({ node: id, keys: [] });
    }
  }

  #declareType(id: Node | null, declaration: Node): void {
    const scope = enclosing(declaration, isScope);
    if (id?.type !== "Identifier" || !scope) return;
    const types = this.#types.get(scope) ?? new Map<string, Node[]>();
    this.#types.set(scope, types);
    append(types, id.name, declaration);
  }

  /** `addPaging(shape);` changes `shape` if the function writes into its parameter. */
  #noteMutatingCall(call: CallExpression): void {
    if (call.parent?.type !== "ExpressionStatement" || call.callee.type !== "Identifier") return;
    const declaration = this.binding(call.callee.name, call)?.id.parent;
    const fn = declaration?.type === "VariableDeclarator" ? declaration.init : declaration;
    if (!isFunction(fn)) return;
    for (const [index, argument] of call.arguments.entries()) {
      const parameter = fn.params[index];
      if (argument.type !== "Identifier" || parameter?.type !== "Identifier") continue;
      if (!this.binding(parameter.name, fn)?.writes.some(({ keys }) => keys.length > 0)) continue;
      const writes = this.binding(argument.name, call)?.writes ?? [];
      writes.splice(writes.findLastIndex(({ node }) => node.start < call.start) + 1, 0, {
        node: call,
        keys: [undefined],
      });
    }
  }

  #noteWrites(node: Node): void {
    for (const target of writtenBy(node)) {
      const { root, keys } = memberChain(target.node);
      const write = { node, keys: target.inside ? [...keys, undefined] : keys };
      if (root.type === "ThisExpression") append(this.#freeWrites, enclosing(root, isClass) ?? root, write);
      if (root.type !== "Identifier") continue;
      const binding = this.binding(root.name, node);
      if (binding) binding.writes.push(write);
      else append(this.#freeWrites, root.name, write);
    }
  }
}

function isReference(node: Node): boolean {
  const parent = node.parent as Node;
  if (parent.type === "MemberExpression") return parent.computed || parent.object === node;
  if ("key" in parent && parent.key === node)
    return ("computed" in parent && parent.computed) || ("value" in parent && parent.value === node);
  return !/Specifier$|^ExportDefault|^TS(?:Type(?:Query|Reference)|QualifiedName|DeclareFunction)$/.test(parent.type);
}

/** A namespace may share its name with an enum, a class or a function. */
function isMergeable(id: Node): boolean {
  return id.parent?.type.endsWith("Declaration") === true;
}

/** What a node assigns to, or changes `inside` without naming a key. */
function writtenBy(node: Node): { node: Node; inside?: true }[] {
  if (node.type === "AssignmentExpression") return targetsOf(node.left).map((target) => ({ node: target }));
  if (node.type === "UpdateExpression" || (node.type === "UnaryExpression" && node.operator === "delete")) {
    return [{ node: node.argument }];
  }
  if (node.type !== "CallExpression") return [];
  const [callee, [first, second]] = [unwrap(node.callee), node.arguments];
  const name = lastName(callee) ?? "";
  if (callee.type === "MemberExpression" && MUTATORS.has(name)) return [{ node: callee.object, inside: true }];
  if (first && (name === "assign" || name === "defineProperty" || isGetterTable(second))) {
    return [{ node: first, inside: true }];
  }
  return second && name === "__exportStar" ? [{ node: second, inside: true }] : [];
}

/** How bundlers list a module's exports: `__export(target, { name: () => name })`. */
export function isGetterTable(node: Node | undefined): boolean {
  if (node?.type !== "ObjectExpression" || node.properties.length === 0) return false;
  return node.properties.every(
    (member) =>
      member.type === "Property" &&
      member.value.type === "ArrowFunctionExpression" &&
      member.value.params.length === 0 &&
      member.value.body.type === "Identifier",
  );
}

/** The names and members that a pattern assigns to. */
export function targetsOf(pattern: Node): Node[] {
  switch (pattern.type) {
    case "ObjectPattern":
      return pattern.properties.flatMap((member) => targetsOf(member.type === "Property" ? member.value : member));
    case "ArrayPattern":
      return pattern.elements.flatMap((element) => (element ? targetsOf(element) : []));
    case "AssignmentPattern":
      return targetsOf(pattern.left);
    case "RestElement":
      return targetsOf(pattern.argument);
    case "TSParameterProperty":
      return targetsOf(pattern.parameter);
    default:
      return [pattern];
  }
}

function lookUp<T>(tables: Map<Node, Map<string, T>>, name: string, at: Node): T | undefined {
  for (let node: Node | null | undefined = at; node; node = node.parent) {
    const found = tables.get(node)?.get(name);
    if (found) return found;
  }
  return undefined;
}
