import type { Node } from "oxc-parser";
import { type Diagnostic, diagnostic, withoutUndefined } from "../../../core/model/index.js";
import type { Module } from "../modules/index.js";
import { type Doc, enclosing, findTag, holderName, isClass, isFunction, keyName, unwrap } from "../syntax/index.js";
import { asObject, SchemaWriter } from "../types/index.js";
import { is, unknown } from "../values/index.js";
import { applyToolDoc, idInDoc } from "./doc-fields.js";
import { addProblems, newDraft, type ToolDraft } from "./draft.js";
import { ParameterReader, type TypeReaders } from "./parameters.js";

/** A `@tool` comment, and the function or other expression that it stands before, if any. */
export interface Marker {
  doc: Doc;
  subject?: Node;
}

export function markersIn(module: Module): Marker[] {
  const markers = new Map<number, Marker[]>();
  for (const [offset, docs] of module.docs) {
    const marked = docs.filter((doc) => findTag(doc, "tool"));
    if (marked.length > 0)
      markers.set(
        offset,
        marked.map((doc) => ({ doc })),
      );
  }
  // A marker in an ordinary comment marks nothing, which its author will want to know.
  const misplaced = module.comments
    .filter(({ value }) => /^\s*@tool(?:\s|$)/.test(value))
    .map(({ start }): Marker => ({ doc: { text: "", tags: [], offset: start } }));
  if (markers.size === 0) return misplaced;
  for (const node of module.scopes.nodes) {
    const marker = node.type === "Program" ? undefined : markers.get(node.start)?.at(-1);
    // After decorators, a comment stands straight before a method's name.
    if (marker) marker.subject ??= subjectOf(node.parent?.type === "MethodDefinition" ? node.parent : node);
  }
  return [...markers.values(), misplaced].flat();
}

export function strayMarker(doc: Doc, module: Module): Diagnostic {
  return diagnostic("invalid-doc-tag", "This `@tool` comment marks nothing that toolreg can read as a tool.", {
    ...module.file.placeAt(findTag(doc, "tool")?.offset ?? doc.offset),
    fix: "Write `/** @tool */` straight before a function, a method or a framework's declaration of a tool.",
  });
}

function subjectOf(node: Node | null | undefined): Node | undefined {
  switch (node?.type) {
    case "ExportNamedDeclaration":
    case "ExportDefaultDeclaration":
      return subjectOf(node.declaration);
    case "VariableDeclaration":
      return subjectOf(node.declarations[0]);
    case "VariableDeclarator":
      return subjectOf(node.init);
    case "ExpressionStatement":
      return subjectOf(node.expression);
    case "AssignmentExpression":
      return subjectOf(node.right);
    case "ReturnStatement":
      return subjectOf(node.argument);
    case "MethodDefinition":
    case "TSAbstractMethodDefinition":
    case "PropertyDefinition":
    case "Property":
      return subjectOf(node.value);
    default:
      return node ? unwrap(node) : undefined;
  }
}

/** The tool that a marked function declares. Nothing if the subject is no function. */
export function readMarked(
  doc: Doc,
  subject: Node,
  module: Module,
  path: string,
  readers: TypeReaders,
): ToolDraft | undefined {
  const fn = functionIn(subject, module, readers);
  if (!fn) return undefined;
  const ownName = holderName(subject) ?? ("id" in subject && subject.id ? keyName(subject.id) : undefined);
  const site = { module, node: nameNode(subject) };
  const draft = newDraft(idInDoc(doc) ?? ownName ?? unknown(site, "has no name"), site);

  const parameters = new ParameterReader(fn, doc, module, readers);
  const { type, positional } = parameters.read();
  const writer = new SchemaWriter(site);
  const schema = writer.root(type);
  draft.fields.input_schema = { type: "object", ...(!schema.anyOf && { properties: {} }), ...schema };
  addProblems(draft, "input_schema", [...parameters.problems, ...writer.problems]);
  for (const [key, member] of asObject(type)?.members ?? []) draft.sites.set(`input_schema/${key}`, member.site);

  const owner = subject.parent?.parent?.type === "ClassBody" ? enclosing(subject, isClass) : undefined;
  draft.fields.binding = withoutUndefined({
    module: path,
    class: owner && (owner.id?.name ?? holderName(owner)),
    function: subject.parent?.type === "ExportDefaultDeclaration" ? "default" : ownName,
    positional,
  });
  applyToolDoc(draft, doc, module);
  return draft;
}

/** The function itself, one that a name refers to, or one inside a wrapper such as `withRetry(async () => …)`. */
function functionIn(subject: Node, module: Module, { evaluator }: TypeReaders) {
  if (isFunction(subject)) return subject;
  const candidates =
    subject.type === "CallExpression" ? subject.arguments : subject.type === "Identifier" ? [subject] : [];
  for (const candidate of candidates) {
    const value = evaluator.evaluate(candidate, evaluator.topLevel(module));
    if (is(value, "closure") && value.site.module === module) return value.node;
  }
  return undefined;
}

function nameNode(subject: Node): Node {
  const holder = subject.parent;
  if (holder && "key" in holder) return holder.key;
  if (holder?.type === "VariableDeclarator") return holder.id;
  return ("id" in subject && subject.id) || subject;
}
