export { declaredAddress, givenAddress, type McpServer } from "./address.js";
export { openInBrowser, signIn } from "./login.js";
export { loginFile, type RemoteAddress } from "./oauth.js";
export { type Snapshot, takeSnapshot } from "./snapshot.js";
export { type CallOptions, Upstream, UpstreamError } from "./upstream.js";
