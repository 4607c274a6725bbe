import { zodVersion } from "../../host/version.js";
import { SCRIPT_ENDINGS } from "../workspace/index.js";
import { codeReader } from "./code.js";
import { defineSource } from "./kind.js";

export const typescript = defineSource({
  name: "typescript",
  description: "TypeScript and JavaScript source code.",
  endings: SCRIPT_ENDINGS,
  acceptsFile: ({ text }) => /^(import .*["']|export (async|function|const|class|default) |\/\*\*)/m.test(text),
  readFile: codeReader(
    () => `typescript ${zodVersion()}`,
    async () => (await import("../typescript/index.js")).createTypeScriptReader,
  ),
});
