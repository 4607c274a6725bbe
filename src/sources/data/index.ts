export type { DataEdit, DataEdits } from "./edit.js";
export { parseData, parseEither } from "./parse.js";
