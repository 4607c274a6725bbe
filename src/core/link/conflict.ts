import type { Declaration, SchemaObject } from "../model/index.js";
import { type Diagnostic, diagnostic, getOwn, isRecord, jsonEqual, type Path } from "../model/index.js";
import { findBreaks, validate } from "../schema/index.js";
import type { SchemaField } from "./schemas.js";

export interface Side {
  declaration: Declaration;
  schema: SchemaObject;
  /** The code checks more than its schema says, so the other side may be stricter. */
  isLoose?: boolean;
}

interface Difference {
  path: Path;
  sentence: string;
  proved: boolean;
  /** Only one side has the parameter at all. */
  isMissing?: boolean;
}

const MOST_SHOWN = 4;

/** Two copies of one schema must accept the same values and promise the same defaults. Their prose may differ. */
export function schemaConflict(field: SchemaField, entry: Side, source: Side): Diagnostic | undefined {
  const differences = [
    ...onlyAcceptedBy("source", source.schema, "catalog", entry.schema).filter(
      (one) => !source.isLoose || one.isMissing,
    ),
    ...onlyAcceptedBy("catalog", entry.schema, "source", source.schema),
    ...differingDefaults(entry.schema, source.schema),
  ].sort((a, b) => Number(b.proved) - Number(a.proved));
  const [first] = differences;
  if (!first) return undefined;

  const { id } = entry.declaration;
  const sentences = [...new Set(differences.map(({ sentence }) => sentence))];
  const more = sentences.length > MOST_SHOWN ? [`There are ${sentences.length - MOST_SHOWN} more differences.`] : [];
  const subject = `the ${field === "input_schema" ? "schema" : "output schema"} of "${id}"`;
  const opening = `The catalog and the source ${first.proved ? "disagree" : "may disagree"} about ${subject}.`;
  const at = first.path.length === 0 ? [field] : [field, "properties", first.path[0] as string];
  return diagnostic("schema-conflict", [opening, ...sentences.slice(0, MOST_SHOWN), ...more].join(" "), {
    ...entry.declaration.locate(at),
    severity: first.proved ? "error" : "warning",
    tool: id,
    fix: "Remove the catalog's copy, so that the source is the only one.",
    related: [{ message: "The source's schema is here.", ...source.declaration.locate(at) }],
  });
}

function onlyAcceptedBy(name: string, schema: SchemaObject, otherName: string, other: SchemaObject): Difference[] {
  return findBreaks(schema, other, { exact: false }).map((found) => {
    const { path } = found;
    const subject = path.length === 0 ? "the value" : `"${path.join(".")}"`;
    if (found.verdict === "unproven") {
      return { path, proved: false, sentence: `They could not be compared at ${subject}: ${found.reason}.` };
    }
    const [violation] = validate(other, found.witness);
    if (!violation || violation.keyword === "additionalProperties") {
      return { path, proved: true, isMissing: true, sentence: `Only the ${name} has ${subject}.` };
    }
    const objection = `${violation.path.length === 0 ? "it" : `"${violation.path.join(".")}"`} ${violation.message}`;
    const sentence = `The ${name} accepts ${JSON.stringify(found.witness)}, but in the ${otherName} ${objection}.`;
    return { path, proved: true, sentence };
  });
}

function differingDefaults(entry: SchemaObject, source: SchemaObject): Difference[] {
  return Object.entries(entry.properties ?? {}).flatMap(([name, property]) => {
    const [ours, theirs] = [property, getOwn(source.properties, name)].map((one) =>
      isRecord(one) ? one.default : undefined,
    );
    if (ours === undefined || theirs === undefined || jsonEqual(ours, theirs)) return [];
    const values = `${JSON.stringify(ours)} in the catalog and to ${JSON.stringify(theirs)} in the source`;
    return { path: [name], proved: true, sentence: `"${name}" defaults to ${values}.` };
  });
}
