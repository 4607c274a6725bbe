export { parseData, parseEither } from "./parse.js";
