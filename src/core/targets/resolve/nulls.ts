import type { Json, JsonObject, Schema, SchemaObject } from "../../model/index.js";
import { getOwn, isRecord } from "../../model/index.js";
import { defaultsToNull } from "../strict.js";
import { type CallSchema, declares, memberSchemas, memoizeByPlace, requires } from "./schema.js";

// OpenAI's strict mode makes a model send every parameter, with null for those that it leaves out. Which nulls those
// are depends on the branch of each union and condition that the call was written for, so each is tried.

interface Reading {
  value: Json;
  /** How unlikely it is that the call was written for these branches. */
  cost: number;
  /** For an object: the members as read, nulls included, and the nulls that might also be read the other way. */
  open?: { members: [string, Json][]; doubtful: string[] };
}

const COST = { undeclaredValue: 1000, undeclaredNull: 2, keptDefault: 1 };

/** The keywords through which one property's presence can matter to another. */
const LINKING = ["dependentRequired", "minProperties", "maxProperties", "not", "oneOf", "if", "enum", "const"];

const MAX_DOUBTFUL = 8;
const MAX_TRIES = 2000;

/** Removes the nulls that stand for omitted parameters. `isStrict` says whether the model had to send them. */
export function restoreNulls(schema: CallSchema, sent: JsonObject, isStrict: boolean): JsonObject {
  if (countNulls(sent) === 0 || (!isStrict && schema.accepts(sent, [schema.root]))) return sent;
  let tries = 0;
  let hadChoice = false;

  const read = memoizeByPlace((value, schemas): Reading => {
    if (typeof value !== "object" || value === null || schemas.length === 0) return { value, cost: 0 };
    const all = schema.nodes(schemas);
    const readings = schema
      .alternatives(schemas, value)
      .map((nodes) => (Array.isArray(value) ? readList(value, nodes) : readObject(value, nodes, all)))
      .sort((a, b) => a.cost - b.cost);
    const likeliest = readings[0] as Reading;
    const isLinked = all.some((node) => LINKING.some((keyword) => keyword in node));
    if (readings.length === 1 && !isLinked) return likeliest;

    hadChoice = true;
    for (const reading of readings) {
      if (schema.accepts(reading.value, schemas)) return reading;
      const triesBefore = tries;
      for (const value of isLinked ? otherReadings(reading, all) : []) {
        if (tries++ > MAX_TRIES) break;
        if (!schema.accepts(value, schemas)) continue;
        // Only searches that fail count, so a long list of valid items cannot use the tries up.
        tries = triesBefore;
        return { value, cost: reading.cost };
      }
    }
    return likeliest;
  });

  function readList(list: Json[], nodes: SchemaObject[]): Reading {
    const items = list.map((item, index) => read(item, memberSchemas(nodes, index)));
    return { value: items.map(({ value }) => value), cost: items.reduce((sum, { cost }) => sum + cost, 0) };
  }

  function readObject(object: JsonObject, nodes: SchemaObject[], all: SchemaObject[]): Reading {
    const omitted = new Set<string>();
    const doubtful: string[] = [];
    let cost = 0;
    const members = Object.entries(object).map(([key, member]): [string, Json] => {
      const own = memberSchemas(nodes, key);
      const isDeclared = declares(nodes, key);
      if (member !== null) {
        const inner = read(member, own);
        cost += inner.cost + (isDeclared || own.some(Boolean) ? 0 : COST.undeclaredValue);
        return [key, inner.value];
      }
      // A null under a key that no branch declares is data in an open map.
      if (!declares(all, key)) return [key, member];
      const isDefault = isStrict && own.some((one) => defaultsToNull(schema.root, one));
      if (!isDeclared) cost += COST.undeclaredNull;
      if (!schema.accepts(null, own)) omitted.add(key);
      else if (isNeeded(nodes, key, object)) cost += isDefault ? COST.keptDefault : 0;
      else {
        doubtful.push(key);
        if (isDefault || own.length === 0) omitted.add(key);
      }
      return [key, member];
    });
    return {
      value: Object.fromEntries(members.filter(([key]) => !omitted.has(key))),
      cost,
      open: { members, doubtful },
    };
  }

  const { value } = read(sent, [schema.root]);
  const isValid = (call: Json) => schema.accepts(call, [schema.root]);
  if (!isStrict || !hadChoice || countNulls(sent) > MAX_DOUBTFUL || isValid(value)) return value as JsonObject;
  // Where open branches overlap, a call may be valid under a branch that it was not written for.
  return (everyReading(sent).find(isValid) ?? value) as JsonObject;
}

function countNulls(value: Json): number {
  if (typeof value !== "object") return 0;
  return value === null ? 1 : Object.values(value).reduce((sum: number, member) => sum + countNulls(member), 0);
}

/** `value` with and without each of its null properties, starting with none of them. */
function everyReading(value: Json): Json[] {
  if (value === null || countNulls(value) === 0) return [value];
  let readings: [string, Json][][] = [[]];
  for (const [key, member] of Object.entries(value as JsonObject)) {
    const options = everyReading(member).map((reading): [string, Json][] => [[key, reading]]);
    if (member === null && !Array.isArray(value)) options.unshift([]);
    if (options.length > 1) readings = readings.flatMap((entries) => options.map((option) => entries.concat(option)));
    else for (const entries of readings) entries.push([key, member]);
  }
  return readings.map((entries) =>
    Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries),
  );
}

function isNeeded(nodes: readonly SchemaObject[], key: string, object: JsonObject): boolean {
  const isAskedFor = ([given, names]: [string, string[]]) =>
    names.includes(key) && (getOwn(object, given) ?? null) !== null;
  return requires(nodes, key) || nodes.some((node) => Object.entries(node.dependentRequired ?? {}).some(isAskedFor));
}

/** The object with some of its doubtful nulls read the other way, the fewest first. */
function* otherReadings({ value, open }: Reading, nodes: readonly SchemaObject[]): Generator<JsonObject> {
  if (!open || !isRecord(value)) return;
  const named = new Set(nodes.flatMap(namesLinkedBy));
  const doubtful = open.doubtful.toSorted((a, b) => Number(named.has(b)) - Number(named.has(a)));
  const subsets: string[][] = [[]];
  for (const key of doubtful.slice(0, MAX_DOUBTFUL)) subsets.push(...subsets.map((set) => [...set, key]));
  subsets.sort((a, b) => a.length - b.length);
  for (let count = MAX_DOUBTFUL + 1; count <= doubtful.length; count++) subsets.push(doubtful.slice(0, count));
  for (const turned of subsets.slice(1)) {
    yield Object.fromEntries(open.members.filter(([key]) => Object.hasOwn(value, key) !== turned.includes(key)));
  }
}

function namesLinkedBy(node: Schema | undefined): string[] {
  if (typeof node !== "object") return [];
  return [
    ...(node.required ?? []),
    ...Object.entries(node.dependentRequired ?? {}).flat(2),
    ...namesLinkedBy(node.not),
  ];
}
