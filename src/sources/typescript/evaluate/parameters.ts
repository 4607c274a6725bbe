import type { Node } from "oxc-parser";
import type { Site } from "../modules/index.js";
import { enclosing, isClass } from "../syntax/index.js";
import { codeOf, type Evaluator, type Input } from "../values/index.js";
import { calledElsewhere, likelyCalls } from "./flow.js";

const known = new WeakMap<Evaluator, Map<Node, Map<number | undefined, Input>>>();

/** What a parameter depends on when its function is read without a call: that argument in each call, or all of them. */
export function argumentsOf({ module, node }: Site, evaluator: Evaluator, position?: number): Input {
  const byNode = known.get(evaluator) ?? new Map<Node, Map<number | undefined, Input>>();
  const byPosition = byNode.get(node) ?? new Map<number | undefined, Input>();
  known.set(evaluator, byNode.set(node, byPosition));
  const isConstructor = node.parent?.type === "MethodDefinition" && node.parent.kind === "constructor";
  const callee = { module, node: (isConstructor && enclosing(node, isClass)) || node };
  const inputs = () => [
    position,
    ...likelyCalls(callee, evaluator).flatMap((call) => {
      const env = evaluator.topLevel(call.module);
      const given = "arguments" in call.node ? call.node.arguments : [];
      const isPlain = position !== undefined && given.every(({ type }) => type !== "SpreadElement");
      const passed = (isPlain ? given.slice(position, position + 1) : given).map((argument) =>
        argument.type === "SpreadElement" ? codeOf(argument, env) : evaluator.evaluate(argument, env),
      );
      return [...passed, calledElsewhere(call.node, env)];
    }),
  ];
  // One object for each parameter, so that a digest notices when it comes round to it again.
  if (!byPosition.has(position)) byPosition.set(position, { kind: "distant", steps: 1, get: inputs });
  return byPosition.get(position);
}
