export { UnreadRecorder } from "./records.js";
