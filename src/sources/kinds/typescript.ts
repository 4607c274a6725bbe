import { memoize } from "../../core/model/index.js";
import { SCRIPT_ENDINGS } from "../workspace/index.js";
import { withInstructions } from "./instructions.js";
import { defineSource, type SourceContext } from "./kind.js";

const readerFor = memoize(async ({ workspace, listed }: SourceContext) =>
  (await import("../typescript/index.js")).createTypeScriptReader(workspace, listed()),
);

export const typescript = defineSource({
  name: "typescript",
  description: "TypeScript and JavaScript source code.",
  endings: SCRIPT_ENDINGS,
  acceptsFile: ({ text }) => /^(import .*["']|export (async|function|const|class|default) |\/\*\*)/m.test(text),
  readFile: async (file, context) => withInstructions((await readerFor(context))(file), file),
});
