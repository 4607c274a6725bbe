export {
  checkAssertions,
  firstRepeat,
  hasKey,
  isMultiple,
  lengthOf,
  type Reporter,
  typesOf,
  valuesOf,
} from "./assertions.js";
export { explainUnion, type Fault } from "./unions.js";
