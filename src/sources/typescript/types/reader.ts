import type { Node, TSMappedType, TSTemplateLiteralType, TSTupleType } from "oxc-parser";
import { enumObject, keyOf } from "../evaluate/index.js";
import type { Module, Site } from "../modules/index.js";
import { isClass, keyName, lastName } from "../syntax/index.js";
import { blame, type Evaluator, overBudget, unknown } from "../values/index.js";
import { ANY, builtinType, KEYWORD_TYPES } from "./builtins.js";
import {
  arrayOf,
  type LazyType,
  type ListType,
  lazyType,
  literal,
  type Member,
  objectType,
  optionsOf,
  plain,
  type Type,
  unionOf,
  unreadable,
} from "./model.js";
import { findImportedType, findType, type Named } from "./names.js";
import { asObject, indexed, intersect, isWithin, keysOf, literalKeys, typeOfValue } from "./operators.js";

/** Where a type is read: its file, and what its type parameters stand for. */
export interface TypeScope {
  module: Module;
  parameters: ReadonlyMap<string, LazyType>;
}

interface Instances {
  type?: LazyType;
  byArgument: Map<LazyType, Instances>;
}

const MAX_DEPTH = 100;

/** Reads type annotations. It covers what describes data; it is no type checker. */
export class TypeReader {
  readonly #evaluator: Evaluator;
  readonly #instances = new Map<Node, Instances>();
  #depth = 0;

  constructor(evaluator: Evaluator) {
    this.#evaluator = evaluator;
  }

  read(node: Node, scope: TypeScope): Type {
    const site = { module: scope.module, node };
    if (this.#depth >= MAX_DEPTH || !this.#evaluator.spend(1)) return overBudget(site);
    this.#depth++;
    try {
      const type = KEYWORD_TYPES.get(node.type) ?? this.#read(node, site, scope);
      return this.#evaluator.spend(optionsOf(type).length) ? type : overBudget(site);
    } finally {
      this.#depth--;
    }
  }

  #later(node: Node, scope: TypeScope): LazyType {
    // Passing a parameter on keeps its identity, which is how `Tree<T>` inside `Tree<T>` is known for a loop.
    const passedOn = node.type === "TSTypeReference" && scope.parameters.get(keyName(node.typeName) ?? "");
    return passedOn || lazyType({ module: scope.module, node }, () => this.read(node, scope));
  }

  #read(node: Node, site: Site, scope: TypeScope): Type {
    const read = (part: Node) => this.read(part, scope);
    const evaluate = (part: Node) => this.#evaluator.evaluate(part, this.#evaluator.topLevel(scope.module));
    switch (node.type) {
      case "TSTypeAnnotation":
      case "TSParenthesizedType":
      case "TSJSDocNonNullableType":
      case "TSOptionalType":
        return read(node.typeAnnotation);
      case "TSNamedTupleMember":
        return read(node.elementType);
      case "TSJSDocNullableType":
        return unionOf([read(node.typeAnnotation), literal(null)]);
      case "TSLiteralType":
        return typeOfValue(evaluate(node.literal), site, true);
      case "TSTypeQuery":
        return typeOfValue(evaluate(node.exprName), site, true);
      case "TSArrayType":
        return arrayOf(this.#later(node.elementType, scope));
      case "TSTupleType":
        return this.#tuple(node, scope);
      case "TSUnionType":
        return unionOf(node.types.map(read));
      case "TSIntersectionType":
        return node.types.map(read).reduce((left, right) => intersect(left, right, site));
      case "TSTypeLiteral":
        return this.#members(node.members, scope);
      case "TSMappedType":
        return this.#mapped(node, site, scope);
      case "TSTemplateLiteralType":
        return templateType(node, node.types.map(read), site);
      case "TSTypeOperator":
        return node.operator === "keyof" ? keysOf(read(node.typeAnnotation), site) : read(node.typeAnnotation);
      case "TSIndexedAccessType":
        return indexed(read(node.objectType), read(node.indexType), site);
      case "TSConditionalType": {
        const [checked, bound] = [read(node.checkType), read(node.extendsType)];
        const answer = checked.kind === "union" ? undefined : isWithin(checked, bound);
        return answer === undefined ? unreadable(site) : read(answer ? node.trueType : node.falseType);
      }
      case "TSTypeReference":
        return this.#reference(node.typeName, node.typeArguments?.params, site, scope);
      case "TSInterfaceHeritage":
        return this.#reference(node.expression, node.typeArguments?.params, site, scope);
      case "TSImportType": {
        const found = findImportedType(node.source.value, node.qualifier, site, this.#evaluator.graph);
        const args = node.typeArguments?.params.map((arg) => this.#later(arg, scope)) ?? [];
        return found ? this.#named(found, "", args, site) : unreadable(site);
      }
      default:
        return unknown(
          site,
          /Function|Constructor|Symbol/.test(node.type) ? "has no JSON form" : unreadable(site).reason,
        );
    }
  }

  #reference(name: Node, argumentNodes: Node[] = [], site: Site, scope: TypeScope): Type {
    const parameter = scope.parameters.get(keyName(name) ?? "");
    if (parameter) return parameter();
    const args = argumentNodes.map((arg) => this.#later(arg, scope));
    const found = findType(name, site, this.#evaluator.graph);
    return found ? this.#named(found, lastName(name) ?? "", args, site) : builtinType(lastName(name) ?? "", args, site);
  }

  #named(found: Named, name: string, args: LazyType[], site: Site): Type {
    if ("kind" in found) return found;
    if ("namespace" in found) return unreadable(site);
    if ("package" in found) {
      const inferred = /^(?:infer|input|output|TypeOf)$/.test(name) ? args[0]?.() : undefined;
      if (inferred?.kind === "converted" || inferred?.kind === "unknown") return inferred;
      return blame({ kind: "external", site, from: found.package, path: [] }, site);
    }
    const { module, declarations } = found;
    const first = declarations[0] as Node;
    const instance = args.reduce((outer, arg) => childOf(outer.byArgument, arg), childOf(this.#instances, first));
    instance.type ??= lazyType(site, () => {
      const parts = declarations.filter(({ type }) => type !== "TSModuleDeclaration");
      const types = parts.map((node) => this.#declared(node, this.scopeOf(node, module, args)));
      const type = types.reduce((a, b) => intersect(a, b, site, true), types.shift() ?? unreadable(site));
      const [doc, id] = [module.docOf(first), "id" in first && first.id ? keyName(first.id) : undefined];
      return { ...type, name: id, ...(doc && { doc, docSite: { module, node: first } }) };
    });
    return instance.type();
  }

  /** Binds the type parameters of a declaration. One that is not given stands for its default or its bound. */
  scopeOf(declaration: Node, module: Module, args: readonly LazyType[] = []): TypeScope {
    const parameters = new Map<string, LazyType>();
    const scope = { module, parameters };
    const declared = "typeParameters" in declaration ? declaration.typeParameters?.params : undefined;
    for (const [index, parameter] of (declared ?? []).entries()) {
      const fallback = parameter.default ?? parameter.constraint;
      parameters.set(parameter.name.name, args[index] ?? (fallback ? this.#later(fallback, scope) : () => ANY));
    }
    return scope;
  }

  #declared(node: Node, scope: TypeScope): Type {
    const site = { module: scope.module, node };
    const inherit = (bases: Type[], own: Type) => [...bases, own].reduce((a, b) => intersect(a, b, site, true));
    if (node.type === "TSTypeAliasDeclaration") return this.read(node.typeAnnotation, scope);
    if (node.type === "TSInterfaceDeclaration") {
      const bases = node.extends.map((base) => this.read(base, scope));
      return inherit(bases, this.#members(node.body.body, scope));
    }
    if (isClass(node)) {
      const { superClass, superTypeArguments } = node;
      const base =
        superClass && this.#reference(superClass, superTypeArguments?.params, { ...site, node: superClass }, scope);
      return inherit(base ? [base] : [], this.#members(node.body.body, scope));
    }
    const declaration = node.type === "TSEnumMember" ? node.parent?.parent : node;
    if (declaration?.type !== "TSEnumDeclaration") return unreadable(site);
    const { slots } = enumObject(declaration, this.#evaluator.topLevel(scope.module));
    const chosen = [...slots.values()].filter((slot) => node === declaration || slot.site.node === node);
    return unionOf(chosen.map((slot) => typeOfValue(slot.get(), slot.site, true)));
  }

  #members(nodes: readonly Node[], scope: TypeScope): Type {
    const { module } = scope;
    const object = objectType();
    for (const node of nodes) {
      if (node.type === "TSIndexSignature") object.others = this.#later(node.typeAnnotation, scope);
      if (node.type !== "TSPropertySignature" && node.type !== "PropertyDefinition") continue;
      if (node.static || node.key.type === "PrivateIdentifier" || /^pr/.test(node.accessibility ?? "")) continue;
      const [site, env] = [{ module, node: node.key }, this.#evaluator.topLevel(module)];
      const initial = node.type === "PropertyDefinition" ? node.value : null;
      const type = node.typeAnnotation
        ? this.#later(node.typeAnnotation.typeAnnotation, scope)
        : lazyType(site, () => (initial ? typeOfValue(env.evaluator.evaluate(initial, env), site, false) : ANY));
      const key = keyOf(node.key, node.computed, env);
      if (typeof key !== "string") object.gaps.push(key);
      else
        object.members.set(key, { type, optional: Boolean(node.optional || initial), site, doc: module.docOf(node) });
    }
    return object;
  }

  #tuple({ elementTypes }: TSTupleType, scope: TypeScope): Type {
    const tuple: ListType = { kind: "list", places: [] };
    for (const node of elementTypes) {
      const site = { module: scope.module, node };
      if (tuple.others) return unreadable(site);
      if (node.type === "TSRestType") {
        const rest = this.read(node.typeAnnotation, scope);
        if (rest.kind !== "list") return unreadable(site, rest);
        if (!this.#evaluator.spend(rest.places.length)) return overBudget(site);
        [tuple.places, tuple.others] = [tuple.places.concat(rest.places), rest.others];
      } else {
        const optional = node.type === "TSOptionalType" || (node.type === "TSNamedTupleMember" && node.optional);
        tuple.places.push({ type: this.#later(node, scope), optional });
      }
    }
    return tuple;
  }

  #mapped(node: TSMappedType, site: Site, scope: TypeScope): Type {
    const { constraint, typeAnnotation, nameType, optional } = node;
    const keyType = this.read(constraint, scope);
    const valueFor = (key: Type) => {
      const parameters = new Map(scope.parameters).set(node.key.name, () => key);
      return typeAnnotation ? this.#later(typeAnnotation, { ...scope, parameters }) : () => ANY;
    };
    if (keyType.kind === "unknown" || nameType) return unreadable(site, keyType);
    const keys = literalKeys(keyType);
    if (!keys) return { ...objectType(), others: valueFor(keyType) };
    // Mapping over `keyof T` keeps each member's comment and `?`.
    const source =
      constraint.type === "TSTypeOperator" ? asObject(this.read(constraint.typeAnnotation, scope)) : undefined;
    const members = keys.map((key): [string, Member] => {
      const original = source?.members.get(key);
      const isOptional = optional ? optional !== "-" : (original?.optional ?? false);
      return [key, { site, ...original, type: valueFor(literal(key)), optional: isOptional }];
    });
    return objectType(members);
  }
}

function childOf<K>(instances: Map<K, Instances>, key: K): Instances {
  const child = instances.get(key) ?? { byArgument: new Map() };
  instances.set(key, child);
  return child;
}

function templateType({ quasis }: TSTemplateLiteralType, parts: Type[], site: Site): Type {
  const escaped = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  let pattern = "";
  for (const [index, { value }] of quasis.entries()) {
    pattern += escaped(value.cooked ?? value.raw);
    const part = parts[index];
    if (!part) break;
    const keys = literalKeys(part);
    if (keys) pattern += `(?:${keys.map(escaped).join("|")})`;
    else if (part.kind !== "plain") return unreadable(site, part);
    else pattern += part.schema.type === "number" ? String.raw`-?\d+(?:\.\d+)?` : String.raw`[\s\S]*`;
  }
  return plain({ type: "string", pattern: `^${pattern}$` });
}
