import { arrayWithoutItems } from "./array-without-items.js";
import { blockedTool } from "./blocked-tool.js";
import { budgetExceeded } from "./budget-exceeded.js";
import { caseCollision } from "./case-collision.js";
import { categoryInTwoGroups } from "./category-in-two-groups.js";
import { defaultMismatch } from "./default-mismatch.js";
import { dependencyCycle } from "./dependency-cycle.js";
import { deprecatedDependency } from "./deprecated-dependency.js";
import { enumMismatch } from "./enum-mismatch.js";
import { exposedCredential } from "./exposed-credential.js";
import { helpNameTaken } from "./help-name-taken.js";
import { invalidSample } from "./invalid-sample.js";
import { invisibleUnicode } from "./invisible-unicode.js";
import { missingDescription } from "./missing-description.js";
import { missingUsage } from "./missing-usage.js";
import { misspeltKeyword } from "./misspelt-keyword.js";
import { nonObjectSchema } from "./non-object-schema.js";
import type { Rule } from "./rule.js";
import { similarDescriptions } from "./similar-descriptions.js";
import { undeclaredRequired } from "./undeclared-required.js";
import { unknownDependency } from "./unknown-dependency.js";
import { unknownGroup } from "./unknown-group.js";
import { unknownReference } from "./unknown-reference.js";

export const RULES: readonly Rule[] = [
  arrayWithoutItems,
  blockedTool,
  budgetExceeded,
  caseCollision,
  categoryInTwoGroups,
  defaultMismatch,
  dependencyCycle,
  deprecatedDependency,
  enumMismatch,
  exposedCredential,
  helpNameTaken,
  invalidSample,
  invisibleUnicode,
  missingDescription,
  missingUsage,
  misspeltKeyword,
  nonObjectSchema,
  similarDescriptions,
  undeclaredRequired,
  unknownDependency,
  unknownGroup,
  unknownReference,
];
