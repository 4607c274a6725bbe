export { type BuildOptions, type BuildResult, buildCompiled, type VersionChange } from "./build.js";
export { type Compilation, type CompileOptions, compile, compileValue } from "./compile.js";
export { History } from "./history.js";
export { type LoadResult, loadManifest, manifestInput } from "./load.js";
export { numberVersion } from "./numbering.js";
export { findCatalog, type OpenedInput, openInput } from "./open.js";
export { projectSettings, type Settings, settingsOf } from "./settings.js";
