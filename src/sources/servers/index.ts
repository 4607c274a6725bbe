export { clientServersIn, sectionsOf } from "./client-config.js";
export { describeServer, enabledServers, shownLine, snapshotPaths } from "./declared.js";
export { isRegistryEntry, variableName } from "./registry-entry.js";
export { readServers } from "./snapshots.js";
