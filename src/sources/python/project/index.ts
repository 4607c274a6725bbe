export { type FileReading, readProject } from "./read.js";
