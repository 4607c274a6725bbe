export { WireKeys } from "./keys.js";
export { restoreNulls } from "./nulls.js";
export { type BigIntegers, deliverNumbers, parseExactly } from "./numbers.js";
export { decode, repairName, repairValues, type Slip } from "./repair.js";
export { CallSchema } from "./schema.js";
export type { CallError, CallOptions, ModelCall, Repair, ResolvedCall } from "./types.js";
export { type UnknownArguments, undeclaredArguments } from "./undeclared.js";
