export * from "./json.js";
export * from "./options.js";
export * from "./values.js";
