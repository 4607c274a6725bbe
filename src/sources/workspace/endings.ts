/** In the order in which TypeScript tries them for an import. */
export const SCRIPT_ENDINGS = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"];
export const PYTHON_ENDINGS = [".py"];
export const DATA_ENDINGS = [".yaml", ".yml", ".json"];

export const hasEnding = (path: string, endings: readonly string[]) =>
  endings.some((ending) => path.toLowerCase().endsWith(ending.toLowerCase()));
