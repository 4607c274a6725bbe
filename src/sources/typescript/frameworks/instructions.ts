import { type Diagnostic, diagnostic } from "../../../core/model/index.js";
import type { Interpreter } from "../evaluate/index.js";
import { type Module, placeOf, quote } from "../modules/index.js";
import { blame, is } from "../values/index.js";
import { serverCreations } from "./contexts.js";

type Instructions = { paths: string[] } & ({ instructions: string } | { diagnostic: Diagnostic });

/** What `new McpServer(info, { instructions })` and its like tell a model about using the tools. */
export function instructionsIn(modules: readonly Module[], evaluator: Interpreter): Instructions[] {
  return serverCreations(evaluator.graph.usage).flatMap(({ module, node }): Instructions[] => {
    if (!modules.includes(module) || node.type !== "NewExpression") return [];
    evaluator.startTask("small");
    const options = node.arguments.map((argument) => evaluator.evaluate(argument, evaluator.topLevel(module)));
    const slot = options
      .map((one) => (is(one, "object") ? one.slots.get("instructions") : undefined))
      .findLast(Boolean);
    const [value, paths] = [slot?.get(), [module.file.path]];
    if (!slot || value == null) return [];
    if (typeof value === "string") return [{ paths, instructions: value }];
    const { site, reason } = blame(value, slot.site, "is not a text");
    const message = `The server's instructions cannot be read: ${quote(site)} ${reason}.`;
    const fix = "Give them as the catalog's `preamble`.";
    return [{ paths, diagnostic: diagnostic("dynamic-value", message, { ...placeOf(site), fix }) }];
  });
}
