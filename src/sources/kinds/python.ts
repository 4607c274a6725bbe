import { memoize } from "../../core/model/index.js";
import { PYTHON_ENDINGS } from "../workspace/index.js";
import { withInstructions } from "./instructions.js";
import { defineSource, type SourceContext } from "./kind.js";

const readerFor = memoize(async ({ workspace, listed }: SourceContext) =>
  (await import("../python/index.js")).createPythonReader(workspace, listed()),
);

export const python = defineSource({
  name: "python",
  description: "Python source code.",
  endings: PYTHON_ENDINGS,
  // A stub is read when it is named, but not searched for: it repeats its module.
  acceptsFile: ({ path, text }) =>
    /\.pyi$/i.test(path) || /^(from [\w.]+ import |import [\w.]+$|(async )?def \w+\()/m.test(text),
  readFile: async (file, context) => withInstructions((await readerFor(context))(file), file),
});
