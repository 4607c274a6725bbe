import { extensionsWith } from "../../../src/pipeline/plugins.js";

export const builtInCodes = extensionsWith().codes;
