export { lint, RULES } from "./lint.js";
export { defineRule, type Rule, type RuleContext, type SchemaSite } from "./rule.js";
export { idleSettings, tune } from "./tuning.js";
