import { codesWith, RULES } from "../../../src/core/rules/index.js";
import { SOURCE_KINDS } from "../../../src/sources/kinds/index.js";

export const builtInCodes = Object.assign(codesWith(RULES), ...SOURCE_KINDS.map(({ codes }) => codes));
