export { BANNER } from "./banner.js";
export { markdownFile } from "./markdown-file.js";
export { pythonTypes } from "./python.js";
export { typescriptTypes } from "./typescript.js";

export const LANGUAGES = ["typescript", "python", "markdown"] as const;
export type Language = (typeof LANGUAGES)[number];
