export { callArkType, callArkTypeMethod } from "./arktype.js";
export { callTypeBox } from "./typebox.js";
export { callValibot } from "./valibot.js";
