import { type Path, type SchemaObject, toPointer, valueAt } from "../../model/index.js";
import { typesOf, valuesOf, wrongType, wrongValue } from "./assertions.js";

/** A violation together with the schema object whose keyword it breaks. */
export interface Fault {
  path: Path;
  keyword: string;
  message: () => string;
  schema: SchemaObject;
}

type Branch = readonly Fault[];

const MAX_BRANCHES_SHOWN = 5;
const MAX_BRANCH_MESSAGE = 200;

const isWrongType = ({ path, keyword }: Fault) => path.length === 0 && keyword === "type";
const isWrongValue = ({ keyword }: Fault) => keyword === "const" || keyword === "enum";
const isWrongTag = (fault: Fault) =>
  fault.path.length === 1 && isWrongValue(fault) && valuesOf(fault.schema)?.length === 1;

function describeBranch([fault]: Branch): string {
  const text = `${toPointer(fault?.path ?? []).slice(1)} ${fault?.message()}`;
  return text.trim().slice(0, MAX_BRANCH_MESSAGE);
}

function once(build: () => string): () => string {
  let text: string | undefined;
  return () => {
    text ??= build();
    return text;
  };
}

/**
 * Explains a value that fits no branch of a union. If its type or its discriminator shows which branch was meant,
 * that branch's own faults are the explanation.
 */
export function explainUnion(schema: SchemaObject, keyword: string, branches: Branch[], value: unknown): Branch {
  const fault = (message: () => string, path: Path = []) => [{ path, keyword, schema, message: once(message) }];

  const ofType = branches.filter((faults) => !faults.some(isWrongType));
  if (ofType.length === 0) {
    const types = branches.flat().flatMap((wrong) => (isWrongType(wrong) && typesOf(wrong.schema)) || []);
    return fault(() => wrongType([...new Set(types)], value));
  }
  const tagged = ofType.filter((faults) => !faults.some(isWrongTag));
  const likely = tagged.length > 0 ? tagged : ofType;
  if (likely.length === 1) return likely[0] ?? [];

  for (const { path } of likely[0]?.filter(isWrongValue) ?? []) {
    const at = toPointer(path);
    const wrong = likely.flatMap((faults) => faults.find((f) => isWrongValue(f) && toPointer(f.path) === at) ?? []);
    if (wrong.length < likely.length || path.length > 1) continue;
    const allowed = wrong.flatMap((each) => valuesOf(each.schema) ?? []);
    return fault(() => wrongValue(allowed, valueAt(value, path)), path);
  }
  return fault(() => {
    const reasons = new Set(likely.slice(0, MAX_BRANCHES_SHOWN).map(describeBranch));
    return `must fit one of ${branches.length} alternatives: ${[...reasons].join(", or ")}`;
  });
}
