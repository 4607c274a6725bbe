import { formatNumber } from "../../core/model/text.js";
import { type Helpers, startCatalog } from "./browser/catalog.js";
import { comparedJson, comparedWords } from "./browser/compare.js";
import { createEntry } from "./browser/entry.js";
import { createSearch } from "./browser/search.js";
import { visible } from "./browser/visible.js";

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
