import { type Declaration, getOwn, type Path, type Place, toPointer } from "../../core/model/index.js";

/** A declaration's `locate` as plain data, by JSON Pointer. A value that stands where its parent does is left out. */
export type PlaceTable = Record<string, Place>;

export function placeTableOf({ fields, locate }: Declaration): PlaceTable {
  const table: PlaceTable = {};
  const visit = (value: unknown, path: Path, parent?: Place) => {
    const place = locate(path);
    if (place.file !== parent?.file || place.line !== parent?.line || place.column !== parent?.column) {
      table[toPointer(path)] = place;
    }
    if (typeof value !== "object" || value === null) return;
    const isList = Array.isArray(value);
    for (const [key, member] of Object.entries(value)) visit(member, [...path, isList ? Number(key) : key], place);
  };
  // A schema or a description that could not be read is still spoken of.
  visit({ input_schema: null, description: null, ...fields }, []);
  return table;
}

export function placeIn(table: PlaceTable, path: Path): Place {
  return getOwn(table, toPointer(path)) ?? (path.length > 0 ? placeIn(table, path.slice(0, -1)) : {});
}
