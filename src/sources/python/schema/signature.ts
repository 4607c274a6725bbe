import { diagnostic, type SchemaObject } from "../../../core/model/index.js";
import type { ParameterDoc } from "../docstring.js";
import { constant, external, type FunctionValue, type ParameterValue, signatureOf } from "../evaluate/index.js";
import { assumedValue, dynamicSchema } from "../findings.js";
import { placeOf, quote, type Span } from "../syntax/index.js";
import { SchemaBuilder } from "./builder.js";
import type { Hint } from "./hints.js";
import { isInjectedParameter } from "./injection.js";
import { objectOf, type Property, propertyOf } from "./properties.js";

export interface Signature {
  schema: SchemaObject;
  /** Where each property was written. */
  places: Map<string, Span>;
  /** The parameters whose entries in the docstring are now in the schema, or are of no use to a model. */
  documented: Set<string>;
}

export function readSignature(
  builder: SchemaBuilder,
  callee: FunctionValue,
  docs: ReadonlyMap<string, ParameterDoc>,
): Signature {
  const properties: Property[] = [];
  const places = new Map<string, Span>();
  const documented = new Set(callee.parameters.map(({ name }) => name));
  const annotations = callee.attributes.get("__annotations__");
  if (annotations && (annotations.kind !== "dict" || annotations.unknownPart)) builder.reportUnknown(annotations);
  for (const [index, parameter] of parametersOf(builder, callee).entries()) {
    const { name, scope, spread, at } = parameter;
    const type = (annotations?.kind === "dict" && annotations.entries.get(name)?.value) || parameter.annotation?.();
    const written = type && { type, scope };
    const assigned = parameter.default?.();
    const isReceiver = index === 0 && !spread && !callee.self && /^(self|cls)$/.test(name);
    if (isReceiver || builder.injected.has(name) || isInjectedParameter(builder.machine, name, written, assigned))
      continue;
    const doc = docs.get(name);
    const property = spread
      ? undefined
      : propertyOf(builder, { name, hint: written ?? hintOfUntyped(builder, parameter, doc?.type), assigned });
    if (spread) builder.report(spreadFinding(at));
    if (property && doc?.text) property.schema.description ??= doc.text;
    if (spread || (doc?.text && property && property.schema.description !== doc.text)) documented.delete(name);
    else documented.add(name);
    if (property) properties.push(property);
    places.set(property?.name ?? name, at);
  }
  return { schema: builder.finish(objectOf(properties)), places, documented };
}

/** The parameters that a framework sees, which a decorator may have rewritten. */
function parametersOf(builder: SchemaBuilder, callee: FunctionValue): readonly ParameterValue[] {
  const signature = signatureOf(callee);
  if (signature.kind === "signature") {
    if (signature.uncertainty)
      builder.report(
        assumedValue(
          "list of parameters",
          signature.uncertainty,
          "with no environment variable set, or else in its longest form",
        ),
      );
    return signature.parameters;
  }
  const finding = dynamicSchema(`${quote(signature.at)} replaces the function's signature`, signature);
  const written = callee.parameters.slice(callee.self ? 1 : 0);
  // Whoever lists a function's injected parameters has said what the decorator takes away.
  const isExplained = written.some(({ name }) => builder.injected.has(name));
  const fix = `Name the parameters that it takes away under the source's \`injected\`. ${finding.fix}`;
  builder.report(
    isExplained
      ? assumedValue("list of parameters", signature, "as written, without those under `injected`")
      : { ...finding, fix },
  );
  return isExplained ? written : [];
}

/** The type that the docstring gives, if it is one that can be read. */
function hintOfUntyped(
  builder: SchemaBuilder,
  { name, scope, at }: ParameterValue,
  documented: string | undefined,
): Hint {
  const text = documented
    ?.trim()
    .replace(/ or /g, " | ")
    .replace(/^(\w+) of (\w+)$/, "$1[$2]")
    .replace(/^\{(.*)\}$/, "Literal[$1]");
  if (text !== undefined) {
    const hint = { type: constant(text, at), scope };
    const trial = new SchemaBuilder(builder.machine);
    trial.rootOf(hint);
    if (!trial.findings.some(({ code }) => code === "dynamic-schema")) return hint;
  }
  const message = `The parameter "${name}" has no type hint, so the schema accepts any value for it.`;
  const fix = "Add a type hint; `Any` says that this is meant.";
  builder.report(diagnostic("untyped-parameter", message, { ...placeOf(at), fix }));
  return { type: external("typing.Any", at), scope };
}

function spreadFinding(parameter: Span) {
  const message = `The schema names none of the arguments that ${quote(parameter)} takes.`;
  const fix = "Name each parameter, or give the tool's `schema` in the catalog.";
  return diagnostic("untyped-parameter", message, { ...placeOf(parameter), fix });
}
