import type { Node } from "oxc-parser";
import { append } from "../../../core/model/index.js";
import { importedBy, type Module, type Site } from "../modules/index.js";
import { memberChain, type Write } from "../syntax/index.js";
import { type Env, type Evaluator, is, slotOf, type Value } from "../values/index.js";
import { calledElsewhere, changing } from "./flow.js";

/**
 * A variable knows the writes to its own name. These are the others: through an import, through a second name for
 * the same object, or in a function of another file that is handed it. They are filed under the object's literal.
 */
export function findSharedWrites(modules: readonly Module[], evaluator: Evaluator): Evaluator["sharedWrites"] {
  const found = new Map<Node, (Site & Write)[]>();
  const note = (root: Value, { node, keys }: Write, module: Module) => {
    const site = { module, node };
    let [target, rest] = [root, keys];
    for (; rest.length > 1 && rest[0] !== undefined && is(target, "object"); rest = rest.slice(1)) {
      const inner = evaluator.member(target, rest[0], site);
      if (!is(inner, "object") && !is(inner, "list")) break;
      target = inner;
    }
    if (is(target, "object") || is(target, "list")) append(found, target.site.node, { ...site, keys: rest });
  };
  for (const module of modules) {
    const env = evaluator.topLevel(module);
    for (const { id, writes } of module.scopes.bindings) {
      const changes = writes.filter(({ keys }) => keys.length > 0);
      const source = changes.length > 0 && id.parent ? sharedSource(id, id.parent) : undefined;
      if (!source) continue;
      const value = evaluator.evaluate(source, env);
      for (const write of changes) note(value, write, module);
    }
    for (const { expression: call } of module.scopes.nodes.filter((node) => node.type === "ExpressionStatement")) {
      if (call.type !== "CallExpression" || call.callee.type !== "Identifier") continue;
      const declaration = module.scopes.binding(call.callee.name, call)?.id.parent;
      const callee = declaration && importedBy(declaration) ? evaluator.evaluate(call.callee, env) : undefined;
      if (!is(callee, "closure")) continue;
      for (const [index, argument] of call.arguments.entries()) {
        const parameter = callee.node.params[index];
        if (parameter?.type !== "Identifier" || memberChain(argument).root.type !== "Identifier") continue;
        for (const write of callee.site.module.scopes.binding(parameter.name, callee.node)?.writes ?? []) {
          if (write.keys.length > 0) note(evaluator.evaluate(argument, env), write, callee.site.module);
        }
      }
    }
  }
  return found;
}

/** The expression for an object that a name shares with another: an import, or `const b = a.list`. */
function sharedSource(id: Node, declaration: Node): Node | undefined {
  if (importedBy(declaration)) return id;
  const init = declaration.type === "VariableDeclarator" ? declaration.init : undefined;
  return init && memberChain(init).root.type === "Identifier" ? init : undefined;
}

/** The value that `node` has just made, less what may be changed from elsewhere. */
export function withSharedWrites(value: Value, node: Node, { evaluator }: Env): Value {
  const writes = evaluator.sharedWrites.get(node);
  if (!writes || !(is(value, "object") || is(value, "list")) || value.site.node !== node) return value;
  for (const { module, node: write, keys } of writes) {
    const [env, [key]] = [evaluator.topLevel(module), keys];
    const earlier = is(value, "object") && key !== undefined ? value.slots.get(key) : undefined;
    const cause = changing(write, [{ env, when: [calledElsewhere(write, env)] }], env, () => [earlier?.get()]);
    if (is(value, "object") && key !== undefined) value.slots.set(key, slotOf(cause.site, cause));
    else value.gaps.push(cause);
  }
  return value;
}
