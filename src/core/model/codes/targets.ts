import { note, warning } from "./severity.js";

export const TARGET_CODES = {
  "renamed-for-target": warning("A tool's name or a parameter's key is sent under another."),
  "moved-to-description": warning("The target cannot express a constraint, so the description says it."),
  "untyped-for-target": warning("The target needs a type or `items` that the schema lacks."),
  "references-cut": warning("A recursive or very deep schema is shown only to some depth. Deeper calls are valid."),
  "sent-non-strict": warning("Strict mode would lose data or be refused, so the tool is sent without it."),
  "strict-allowance": warning("The request has no room for more strict tools. Use profiles."),
  "too-many-for-target": warning("The bundle has more tools than a request takes. Use profiles."),
  "long-for-target": warning("A description is so long that some of the provider's models refuse it."),
  "field-left-out": warning("The target would refuse an annotation, a sample call or the like, so it is not sent."),
  "needs-responses-api": warning("The chosen model refuses tools on Chat Completions."),
  "output-schema-left-out": note("Older MCP clients refuse an output schema that is not an object."),
};
