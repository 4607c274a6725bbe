import { diagnostic, type SchemaObject } from "../../../core/model/index.js";
import type { Docstring } from "../docstring.js";
import {
  calleeName,
  constant,
  external,
  type FunctionValue,
  inheritsFrom,
  lastName,
  type Machine,
  type Value,
} from "../evaluate/index.js";
import { dynamicSchema } from "../findings.js";
import { type Parameter, placeOf, quote, type Span } from "../syntax/index.js";
import { SchemaBuilder } from "./builder.js";
import { type Hint, originOf, unionMembers, unwrap } from "./hints.js";
import { objectOf, type Property, propertyOf } from "./properties.js";

/** What a framework passes by itself: types, markers in `Annotated` or as a default, and names without a type. */
const INJECTED_TYPE =
  /^((Run|Tool|Request)?Context|RunContextWrapper|ToolRuntime|RunnableConfig|Callbacks|(Async)?CallbackManagerForToolRun)$/;
const INJECTED_MARKER = /^(Injected\w*|Depends|Resolve|Current[A-Z]\w*|Progress)$/;
const INJECTED_NAME = /^(ctx|run_manager|tool_context|callbacks)$/;

export interface Signature {
  schema: SchemaObject;
  /** Where each property was written. */
  places: Map<string, Span>;
  /** The parameters whose entries in the docstring are now in the schema, or are of no use to a model. */
  documented: Set<string>;
}

/** `hidden` names further parameters that a model does not give. */
export function readSignature(
  builder: SchemaBuilder,
  callee: FunctionValue,
  docstring: Docstring,
  hidden: ReadonlySet<string>,
): Signature {
  const { machine } = builder;
  const { definition, signatureScope: scope } = callee;
  const replaced = callee.attributes.get("__signature__") ?? callee.attributes.get("__annotations__");
  if (replaced) builder.report(dynamicSchema(`${quote(replaced.at)} replaces the function's signature`, replaced.at));
  const properties: Property[] = [];
  const places = new Map<string, Span>();
  const documented = new Set<string>();
  for (const [index, parameter] of replaced ? [] : definition.parameters.entries()) {
    const { name, annotation } = parameter;
    const written = annotation && { type: machine.evaluate(annotation, scope), scope };
    const assigned = parameter.default && machine.evaluate(parameter.default, scope);
    const isReceiver = index === 0 && !parameter.spread && (callee.self !== undefined || /^(self|cls)$/.test(name));
    if (isReceiver || hidden.has(name) || isInjected(machine, name, written, assigned)) documented.add(name);
    else if (parameter.spread) builder.report(spreadFinding(parameter));
    else {
      const doc = docstring.parameters.get(name);
      const hint = written ?? hintOfUntyped(builder, parameter, callee, doc?.type);
      const property = propertyOf(builder, { name, hint, assigned });
      if (property && doc?.text) property.schema.description ??= doc.text;
      if (!doc?.text || !property || property.schema.description === doc.text) documented.add(name);
      if (property) properties.push(property);
      places.set(property?.name ?? name, parameter);
    }
  }
  return { schema: builder.finish(objectOf(properties)), places, documented };
}

function isInjected(machine: Machine, name: string, hint: Hint | undefined, assigned: Value | undefined): boolean {
  const isMarker = (value: Value | undefined) => INJECTED_MARKER.test(calleeName(value) ?? lastName(value) ?? "");
  if (assigned?.kind === "call" && isMarker(assigned)) return true;
  if (!hint) return INJECTED_NAME.test(name);
  const bare = unwrap(machine, hint);
  const choices = [bare, ...(unionMembers(bare) ?? []).map((member) => unwrap(machine, member))];
  return choices.some(({ type, metadata }) => {
    const origin = originOf(originOf(type.kind === "alias" ? type.resolve() : type));
    const isContext =
      origin.kind === "class" ? inheritsFrom(origin, INJECTED_TYPE) : INJECTED_TYPE.test(lastName(origin) ?? "");
    return isContext || metadata.some(isMarker);
  });
}

/** The type that the docstring gives, if it is one that can be read. */
function hintOfUntyped(
  builder: SchemaBuilder,
  parameter: Parameter,
  { signatureScope: scope }: FunctionValue,
  documented: string | undefined,
): Hint {
  const text = documented
    ?.trim()
    .replace(/ or /g, " | ")
    .replace(/^(\w+) of (\w+)$/, "$1[$2]")
    .replace(/^\{(.*)\}$/, "Literal[$1]");
  if (text !== undefined) {
    const hint = { type: constant(text, parameter), scope };
    const trial = new SchemaBuilder(builder.machine);
    trial.rootOf(hint);
    if (!trial.findings.some(({ code }) => code === "dynamic-schema")) return hint;
  }
  const message = `The parameter "${parameter.name}" has no type hint, so the schema accepts any value for it.`;
  const fix = "Add a type hint; `Any` says that this is meant.";
  builder.report(diagnostic("untyped-parameter", message, { ...placeOf(parameter), fix }));
  return { type: external("typing.Any", parameter), scope };
}

function spreadFinding(parameter: Parameter) {
  const message = `The schema names none of the arguments that ${quote(parameter)} takes.`;
  const fix = "Name each parameter, or give the tool's `schema` in the catalog.";
  return diagnostic("untyped-parameter", message, { ...placeOf(parameter), fix });
}
