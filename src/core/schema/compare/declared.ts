import type { Schema, SchemaObject } from "../../model/index.js";
import { PairMap } from "../pair-map.js";
import { type Formula, not } from "./formula.js";
import { declaredNames, type Part, type Position, restOf } from "./positions.js";
import { countAssertions } from "./same.js";
import type { Translator } from "./translate.js";
import { type Claim, unclaimedProperties } from "./unevaluated.js";

// What "callers send only declared parameters" means, as formulas.

const isAnything = (schema: Schema | undefined) =>
  schema === true || (typeof schema === "object" && countAssertions(schema) === 0);

const listsProperties = ({ properties = {}, patternProperties = {} }: SchemaObject) =>
  Object.keys(properties).length + Object.keys(patternProperties).length > 0;

/** Whether a schema takes keys that it does not list, and says what their values look like. */
export function isTypedMap(schema: SchemaObject): boolean {
  const rest = restOf(schema);
  return rest !== undefined && rest !== false && !isAnything(rest);
}

const hasAlternatives = ({ anyOf, oneOf }: SchemaObject) => anyOf !== undefined || oneOf !== undefined;

/** The parts under which an object is a free-form map, all of whose keys count as declared. */
function mapParts({ parts, names, isRoot }: Position): Part[] {
  const listing = parts.filter(({ schema }) => listsProperties(schema));
  const listed = new Set(listing.map(({ branches }) => branches.at(-1)));
  const divided = new Set(parts.filter(({ schema }) => hasAlternatives(schema)).map(({ branches }) => branches.at(-1)));
  const isBare = ({ branches }: Part) =>
    !listed.has(undefined) && !branches.some((branch) => listed.has(branch)) && !divided.has(branches.at(-1));
  const hasOwnSource = parts.some(({ branches }) => branches.length === 0);

  return parts.filter((part) => {
    const { schema, branches } = part;
    const rest = restOf(schema);
    if (isTypedMap(schema)) return true;
    if (schema.propertyNames !== undefined || (schema.minProperties ?? 0) > names.size) return true;
    if (schema.enum !== undefined || schema.const !== undefined) return true;
    // A tool that lists no parameters takes none, but a parameter that lists no properties takes any.
    return (hasOwnSource || branches.length > 0) && isBare(part) && (!isRoot || isAnything(rest));
  });
}

/** The properties that are declared at a position. */
export function claimsAt(translator: Translator, position: Position): Claim[] {
  const { f } = translator;
  if (position.parts.length === 0) return [{ guard: f.always, names: [], keys: f.always }];
  const maps = new Set(mapParts(position));
  return position.parts.map((part) => {
    const patterns = Object.keys(part.schema.patternProperties ?? {}).map((source) => translator.pattern(source));
    return {
      guard: part.guard,
      names: [...declaredNames(part.schema)],
      keys: maps.has(part) ? f.always : f.or(patterns),
    };
  });
}

/** True of a call that uses only what the old schema declares. */
export function declaredOnly(translator: Translator, oldRoot: Position, newRoot: Position): Formula {
  const { f } = translator;
  const known = new PairMap<Position, Formula>();

  function at(old: Position, next: Position): Formula {
    if (old.parts.length === 0) return f.always;
    const build = () => f.and([forObjects(old, next), forArrays(old, next)]);
    return known.get(old, next) ?? known.set(old, next, f.deferred(build));
  }

  function forObjects(old: Position, next: Position): Formula {
    const claims = claimsAt(translator, old);
    // A schema that says outright that other properties are welcome gets them, but not by a name that is only now given.
    const others = not(f.among([...old.names.keys(), ...next.names.keys()]));
    const open = old.parts.filter(({ schema }) => isAnything(restOf(schema)));
    const extras = open.length === 0 ? [] : [{ guard: f.or(open.map(({ guard }) => guard)), names: [], keys: others }];
    const inside = [...old.names.keys()].map((name) =>
      not(f.member(name, not(f.deferred(() => at(old.child(name), next.child(name)))))),
    );
    const inMap = not(f.someMember(not(f.among([...old.names.keys()])), not(at(old.child(), next.child()))));
    const freeAlternatives = claims.filter(
      ({ keys, guard }, index) => keys === f.always && guard !== f.always && !isTyped(old.parts[index]),
    );
    return f.and([
      unclaimedProperties(f, [...claims, ...extras], f.never),
      f.or([...freeAlternatives.map(({ guard }) => guard), f.and([...inside, inMap])]),
    ]);
  }

  function forArrays(old: Position, next: Position): Formula {
    const { tupleLength } = old;
    const offending = (index: number) => not(at(old.child(index), next.child(index)));
    const tuple = Array.from({ length: tupleLength }, (_, index) => not(f.item(index, offending(index))));
    const describing = old.parts.filter(({ schema }) => schema.items !== undefined || schema.prefixItems !== undefined);
    const described = new Set(
      describing.flatMap<SchemaObject | undefined>(({ branches }) => (branches.length > 0 ? branches : [undefined])),
    );
    const bare = described.has(undefined) ? [] : old.parts.filter((part) => isBareAlternative(part, described));
    return f.or([
      ...bare.map(({ guard }) => guard),
      f.and([...tuple, not(f.someItems(tupleLength, offending(tupleLength)))]),
    ]);
  }

  return at(oldRoot, newRoot);
}

/** Whether a part says what the values of its map look like. */
function isTyped(part: Part | undefined): boolean {
  const rest = part && restOf(part.schema);
  return rest !== undefined && !isAnything(rest);
}

function isBareAlternative({ branches }: Part, described: ReadonlySet<SchemaObject | undefined>): boolean {
  return branches.length > 0 && !described.has(branches.at(-1));
}
