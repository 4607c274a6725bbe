export { callSchemaAdapter, orPlainConversion } from "./adapters.js";
export { asBundledBuilder, asBundledZod } from "./bundled.js";
export { type ReadSchema, type Side, zodToJson } from "./convert.js";
export { isZodInstance, zodMember } from "./members.js";
export { build, callZod, callZodMethod } from "./replay.js";
