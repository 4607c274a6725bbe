export { idleSettings, tune } from "./tuning.js";
