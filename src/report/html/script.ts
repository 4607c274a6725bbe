import { formatNumber } from "../../core/model/index.js";
import {
  comparedJson,
  comparedWords,
  createEntry,
  createSearch,
  type Helpers,
  startCatalog,
  visible,
} from "./browser/index.js";

const HELPERS: Helpers = { comparedJson, comparedWords, createEntry, createSearch, formatNumber, visible };

/**
 * The page runs the compiled text of these functions, so that they stay typed source. Each may refer only to its own
 * parameters, and is handed the others.
 */
export function pageScript(): string {
  const helpers = Object.entries(HELPERS).map(([name, helper]) => `${name}: ${helper}`);
  // A browser reads every line ending as a line feed before it checks the script's hash.
  return `"use strict";\n(${startCatalog})(window, {\n${helpers.join(",\n")}\n});`.replace(/\r?\n\s*/g, "\n");
}
