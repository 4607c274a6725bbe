export { callOperation } from "./call.js";
export { type Endpoint, endpointOf } from "./endpoint.js";
export { networkCauseOf } from "./network.js";
