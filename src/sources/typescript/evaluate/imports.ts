import type { Node } from "oxc-parser";
import { type Export, type Imported, Module, type Site } from "../modules/index.js";
import { lastName, memberChain } from "../syntax/index.js";
import {
  type Env,
  type Evaluator,
  is,
  lazySlot,
  type ObjectValue,
  objectOf,
  type Slot,
  siteIn,
  unknown,
  type Value,
} from "../values/index.js";
import { assign, expressionSlot } from "./literals.js";
import { applyChanges, changesOf, runsOnceIn } from "./writes.js";

const exportsByEnv = new WeakMap<Env, Slot>();

/** `name` from the module `from`; `*` is what `require` would give. */
export function importValue(imported: Imported, site: Site, evaluator: Evaluator): Value {
  return evaluator.guarded(site, () => exportedValue(imported, site, evaluator));
}

function exportedValue({ from, name }: Imported, site: Site, evaluator: Evaluator): Value {
  const module = evaluator.graph.imported(from, site.module);
  if (!module) return { kind: "external", site, from, path: name === "*" || name === "default" ? [] : [name] };
  if (!(module instanceof Module)) {
    return unknown(site, `comes from ${module.file}, which cannot be parsed (line ${module.line})`);
  }
  const env = evaluator.topLevel(module);
  // A direct export needs no list of the others, which would open every file behind an `export *`.
  const direct = module.exports.get(name);
  if (direct) return exportSlot(direct, env).get();
  const exported = exportsOf(env);
  if (name === "*") return exported;
  if (!is(exported, "object")) return name === "default" ? exported : evaluator.member(exported, name, site);
  const slot = exported.slots.get(name);
  if (slot) return slot.get();
  if (name === "default") return exported;
  const packageName = module.stars.find((star) => !evaluator.graph.imported(star, module));
  if (packageName !== undefined) return { kind: "external", site, from: packageName, path: [name] };
  return unknown(site, `is not exported by ${module.file.name}`);
}

export function exportsOf(env: Env): Value {
  const { module } = env;
  let slot = exportsByEnv.get(env);
  if (!slot) {
    const isModern = module.exports.size > 0 || module.stars.length > 0;
    slot = lazySlot(siteIn(env, module.program), () => (isModern ? namespaceOf(env) : commonJsExports(env)));
    exportsByEnv.set(env, slot);
  }
  return slot.get();
}

function exportSlot(entry: Export, env: Env): Slot {
  if ("local" in entry) return expressionSlot(entry.local, env);
  const site = siteIn(env, env.module.program);
  return lazySlot(site, () => importValue(entry, site, env.evaluator));
}

function namespaceOf(env: Env): ObjectValue {
  const site = siteIn(env, env.module.program);
  const namespace = objectOf(site);
  for (const from of env.module.stars)
    assign(namespace, importValue({ from, name: "*" }, site, env.evaluator), site, env);
  namespace.slots.delete("default");
  for (const [name, entry] of env.module.exports) if (!entry.isType) namespace.slots.set(name, exportSlot(entry, env));
  return namespace;
}

function commonJsExports(env: Env): Value {
  const { program, scopes } = env.module;
  const viaModule = scopes
    .freeWrites("module")
    .filter(({ keys }) => keys[0] === "exports")
    .map(({ node, keys }) => ({ node, keys: keys.slice(1) }));
  const whole =
    viaModule.findLast(({ node, keys }) => keys.length === 0 && runsOnceIn(node, program))?.node ??
    program.body.find(({ type }) => type === "TSExportAssignment");
  const members = [...scopes.freeWrites("exports"), ...viaModule].filter(({ keys }) => keys.length > 0);
  const replacement = whole && assignedBy(whole);
  const base = replacement ? env.evaluator.evaluate(replacement, env) : objectOf(siteIn(env, program));
  const writes = members.filter(({ node }) => !isPlaceholder(node) && !isEnumSeed(node));
  const exported = applyChanges(base, changesOf(writes, program, env), env);
  // A compiled enum is exported in the middle of the call that fills it: `(…)(E || (exports.E = E = {}))`.
  for (const { node, keys } of members.filter((write) => isEnumSeed(write.node))) {
    if (is(exported, "object") && node.parent?.type === "LogicalExpression") {
      exported.slots.set(keys[0] ?? "", expressionSlot(enumVariable(node.parent), env));
    }
  }
  return exported;
}

function assignedBy(node: Node): Node | undefined {
  if (node.type === "TSExportAssignment") return node.expression;
  return node.type === "AssignmentExpression" ? node.right : undefined;
}

/** `exports.a = exports.b = void 0`, with which compiled files begin. */
function isPlaceholder(node: Node): boolean {
  let value: Node = node;
  while (value.type === "AssignmentExpression") value = value.right;
  return value.type === "UnaryExpression" && value.operator === "void";
}

function isEnumSeed(node: Node): boolean {
  const { parent } = node;
  return (
    node.type === "AssignmentExpression" &&
    parent?.type === "LogicalExpression" &&
    lastName(parent.left) === lastName(node.left)
  );
}

/** The local `E` in `E || (…)` or, as older compilers write it, in `E = exports.E || (…)`. */
function enumVariable(either: Node & { left: Node }): Node {
  const isLocal = memberChain(either.left).keys.length === 0;
  return !isLocal && either.parent?.type === "AssignmentExpression" ? either.parent.left : either.left;
}
