export { listAddress, toolAddress } from "./address.js";
export type { Catalog, Listing } from "./listing.js";
export { ORDERS, ordersFor } from "./orders.js";
export { toPool } from "./pool.js";
export { reachable } from "./reach.js";
export { visible } from "./visible.js";
export { percent, splitAtCode } from "./wording.js";
