export * from "./json.js";
export * from "./values.js";
