import { PYTHON_ENDINGS } from "../workspace/index.js";
import { codeReader } from "./code.js";
import { defineSource } from "./kind.js";

export const python = defineSource({
  name: "python",
  description: "Python source code.",
  endings: PYTHON_ENDINGS,
  // A stub is read when it is named, but not searched for: it repeats its module.
  acceptsFile: ({ path, text }) =>
    /\.pyi$/i.test(path) || /^(from [\w.]+ import |import [\w.]+$|(async )?def \w+\()/m.test(text),
  readFile: codeReader(
    () => "python",
    async () => (await import("../python/index.js")).createPythonReader,
  ),
});
