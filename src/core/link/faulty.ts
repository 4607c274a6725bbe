import { type Diagnostic, hasErrors, type Tool } from "../model/index.js";
import type { MergedTool } from "./merge.js";

interface LinkedTool {
  declaration: MergedTool;
  tool: Tool;
  found: Diagnostic[];
}

/** Reports what was found in each tool. An error in an API's operation becomes a warning that it is left out. */
export function withoutFaultyOperations(linked: LinkedTool[], diagnostics: Diagnostic[]): LinkedTool[] {
  const isFaulty = ({ declaration, found }: LinkedTool) => declaration.faults && !declaration.entry && hasErrors(found);
  const hasOthers = !linked.every(isFaulty);
  return linked.filter((one) => {
    const isSkipped = hasOthers && isFaulty(one);
    for (const found of one.found) {
      if (!isSkipped) diagnostics.push(found);
      if (!isSkipped || found.severity !== "error") continue;
      const message = `${found.message} So the operation "${one.tool.tool_id}" is left out.`;
      diagnostics.push({ ...found, code: "skipped-operation", severity: "warning", message });
    }
    return !isSkipped;
  });
}
