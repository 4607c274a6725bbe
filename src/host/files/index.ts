export { untilChanged } from "./changes.js";
export { decodeText } from "./decode.js";
export { disk, type FileTree } from "./file-tree.js";
export { findFiles, isGlob, pathMatcher } from "./glob.js";
export { repositoryRoot } from "./repository.js";
