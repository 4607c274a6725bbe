export { readProject } from "./read.js";
