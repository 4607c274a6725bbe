export { catalogSection } from "./catalog.js";
export { changesSection } from "./changes.js";
export { dependenciesSection } from "./dependencies.js";
export { headline } from "./headline.js";
export { savingsSection } from "./savings.js";
export { usageSection } from "./usage.js";
export { versionsSection } from "./versions.js";
export { weightsSection } from "./weights.js";
