// Finds edits to three TypeScript servers. It follows only forms of Zod whose meaning is plain, so that each edit
// that it calls breaking does make the server refuse or drop a call.
import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { parseSync } from "oxc-parser";

/** Methods after which a narrower schema still refuses what it no longer accepts. */
const PLAIN_METHODS = new Set(
  `optional nullable nullish default describe min max int positive nonnegative trim toLowerCase regex url length
   strict passthrough refine transform`.split(/\s+/),
);

function* nodesIn(node) {
  if (typeof node?.type === "string") yield node;
  for (const child of Object.values(node ?? {})) if (typeof child === "object") yield* nodesIn(child);
}

const nameOf = (key) => key?.name ?? key?.value;
const memberOf = (members, name) => members.find(({ key }) => nameOf(key) === name);
const splice = ({ file }, { start, end = start }, text) => ({ file, start, end, text });

function loadModules(root) {
  const files = readdirSync(root, { recursive: true }).filter((file) => /(?<!\.d)\.ts$/.test(file));
  return new Map(
    files.sort().map((path) => {
      const [file, text] = [path.replaceAll("\\", "/"), readFileSync(join(root, path), "utf8")];
      const { program } = parseSync(file, text, { preserveParens: false });
      return [file, { file, text, program, zod: /import \{[^}]*\b(z|zod)\b[^}]*\} from/.exec(text)?.[1] }];
    }),
  );
}

/** What an expression stands for, through constants, imports, members of objects and functions without parameters. */
function resolve(modules, module, node) {
  const follow = (next, inside = module) => resolve(modules, inside, next);
  if (/^TS(As|Satisfies)Expression$/.test(node.type)) return follow(node.expression);
  if (node.type === "MemberExpression") {
    const owner = follow(node.object);
    const member = memberOf(owner.node.properties ?? [], nameOf(node.property));
    if (member) return follow(member.value, owner.module);
  }
  if (node.type === "CallExpression" && node.arguments.length === 0) {
    const callee = follow(node.callee);
    if (callee.node.expression === true) return follow(callee.node.body, callee.module);
  }
  for (const statement of node.type === "Identifier" ? module.program.body : []) {
    const constant = (statement.declaration ?? statement).declarations?.find(({ id }) => id.name === node.name);
    if (constant?.init) return follow(constant.init);
    const imported = statement.specifiers?.find(({ local }) => local.name === node.name)?.imported;
    const path = imported && posix.join(module.file, "..", statement.source.value).replace(/(\.js)?$/, ".ts");
    if (modules.has(path) && imported.name !== "zod") return follow(imported, modules.get(path));
  }
  return { module, node };
}

/** A schema's calls, from `z.string()` outwards. Nothing if one of them is not plain. */
function callsOf(modules, start, expression) {
  const { module, node } = resolve(modules, start, expression);
  if (node.type !== "CallExpression" || node.callee.type !== "MemberExpression") return undefined;
  const call = { module, node, name: nameOf(node.callee.property), argument: node.arguments[0] };
  if (/^z(od)?$/.test(node.callee.object.name)) return [call];
  const inner = PLAIN_METHODS.has(call.name) && callsOf(modules, module, node.callee.object);
  return inner ? [...inner, call] : undefined;
}

/** The properties of a shape by name, and the object literals that they are written in. */
function shapeOf(modules, start, expression, shape = { properties: new Map(), literals: [] }) {
  const { module, node } = resolve(modules, start, expression);
  if (node.type === "ConditionalExpression") return shapeOf(modules, module, node.consequent, shape);
  if (node.type === "ObjectExpression") shape.literals.push({ module, node });
  for (const property of node.properties ?? []) {
    if (property.type === "SpreadElement") shapeOf(modules, module, property.argument, shape);
    else shape.properties.set(nameOf(property.key), { module, property });
  }
  return shape;
}

function* shapeEdits(modules, start, expression, subject, isOffered = () => true) {
  const { properties, literals } = shapeOf(modules, start, expression);
  for (const { module, node } of literals.filter((literal) => literal.module.zod)) {
    const field = ` tenantId: ${module.zod}.string(),`;
    yield ["add a required field", subject, splice(module, { start: node.start + 1 }, field)];
  }
  for (const [name, { module, property }] of properties) {
    if (!isOffered(name) || property.shorthand) continue;
    // Inside an object that is open, the old name would still be accepted.
    if (!subject.includes("."))
      yield ["rename a parameter", `${subject}.${name}`, splice(module, property.key, `${name}V2`)];
    yield* valueEdits(modules, module, property.value, `${subject}.${name}`);
  }
}

function* valueEdits(modules, start, expression, subject) {
  const [base, ...calls] = callsOf(modules, start, expression) ?? [];
  if (!base) return;
  const named = (...names) => calls.filter(({ name }) => names.includes(name));
  const [optional, ...others] = named("optional", "nullish", "default");
  if (optional?.name === "optional" && others.length === 0 && !/any|unknown/.test(base.name)) {
    const range = { start: optional.node.callee.object.end, end: optional.node.end };
    yield ["make a field required", subject, splice(optional.module, range, "")];
  }
  for (const [name, step] of Object.entries({ max: -1, min: 1 })) {
    const [bound, ...rivals] = named(name, "regex", "url", "length", "positive", "trim");
    const limit = bound?.name === name && rivals.length === 0 && resolve(modules, bound.module, bound.argument);
    if (typeof limit?.node?.value !== "number") continue;
    yield ["tighten a bound", subject, splice(limit.module, limit.node, String(limit.node.value + step))];
  }
  if (base.name === "string") yield ["add a bound", subject, splice(base.module, { start: base.node.end }, ".max(2)")];
  if (base.name === "boolean")
    yield ["change a type", subject, splice(base.module, base.node.callee.property, "number")];
  if (base.name === "object") yield* shapeEdits(modules, base.module, base.argument, subject);
  if (base.name === "array") yield* valueEdits(modules, base.module, base.argument, `${subject}[]`);
  const list = base.name === "enum" && resolve(modules, base.module, base.argument);
  const elements = list?.node?.elements ?? [];
  for (const [index, value] of elements.slice(0, -1).entries()) {
    const range = { start: value.start, end: elements[index + 1].start };
    if (value.type === "Literal") yield ["drop an enum value", subject, splice(list.module, range, "")];
  }
}

function* harmlessEdits(modules, { module, name, schema, handler }) {
  const { literals, properties } = shapeOf(modules, module, schema);
  for (const { module: holder, node } of literals) {
    yield ["comment a schema", name, splice(holder, { start: node.start + 1 }, "\n// Keep these in order.\n")];
  }
  for (const { module: holder, property } of properties.values()) {
    const joined = holder.text.slice(property.start, property.end).replace(/\n\s*\./g, ".");
    const reformatted = /\/\/|`/.test(joined) ? undefined : joined.replace(/: /, ":\n\t");
    if (reformatted) yield ["reformat a schema", name, splice(holder, property, reformatted)];
    for (const node of nodesIn(property.value)) {
      if (typeof node.value !== "string" || /["'\\]/.test(node.raw.slice(1, -1))) continue;
      const quote = node.raw[0] === '"' ? "'" : '"';
      yield ["change quotes", name, splice(holder, node, quote + node.value + quote)];
    }
  }
  if (handler?.body?.type === "BlockStatement") {
    yield ["edit a handler", name, splice(module, { start: handler.body.start + 1 }, '\nconsole.error("called");')];
  }
}

/** The tools that `defineTool({ … })` and its like define in the modules whose paths match. */
function* definedTools(modules, folder, schemaKey) {
  for (const module of [...modules.values()].filter(({ file }) => folder.test(file))) {
    for (const statement of module.program.body.filter(({ type }) => type.startsWith("Export"))) {
      const [definition] = [...nodesIn(statement)].filter(
        ({ properties = [] }) => memberOf(properties, "handler") && memberOf(properties, schemaKey),
      );
      const [nameNode, schema, handler] = ["name", schemaKey, "handler"].map(
        (key) => memberOf(definition?.properties ?? [], key)?.value,
      );
      if (nameNode?.type === "Literal") yield { module, statement, name: nameNode.value, nameNode, schema, handler };
    }
  }
}

function removeLine(module, pattern) {
  const match = new RegExp(`^.*${pattern}.*\n`, "m").exec(module.text);
  return match && splice(module, { start: match.index, end: match.index + match[0].length }, "");
}

/** Each lists the tools that its server registers, with the ways to stop registering them. */
const SERVERS = {
  *"chrome-devtools"(modules) {
    const registry = modules.get("src/tools/tools.ts");
    for (const tool of definedTools(modules, /^src\/tools\/\w+\.ts$/, "schema")) {
      const { start } = tool.statement;
      const [, namespace] =
        new RegExp(`as (\\w+) from './${posix.basename(tool.module.file, ".ts")}.js'`).exec(registry.text) ?? [];
      const removals = [
        splice(tool.module, { start, end: start + "export ".length }, ""),
        removeLine(registry, `values\\(${namespace}\\)`),
      ];
      if (namespace) yield { ...tool, removals };
    }
  },
  *sentry(modules) {
    const registry = modules.get("packages/mcp-core/src/tools/catalog/index.ts");
    for (const tool of definedTools(modules, /tools\/catalog\/[\w-]+\.ts$/, "inputSchema")) {
      const entry = removeLine(registry, `  ${tool.name}: `);
      const key = entry && { ...entry, text: registry.text.slice(entry.start, entry.end).replace(":", "_v2:") };
      if (entry) yield { ...tool, removals: [entry], alsoRename: [key] };
    }
  },
  *mongodb(modules) {
    for (const module of modules.values()) {
      const registry = modules.get(module.file.replace(/^(src\/tools\/\w+)\/.*/, "$1/tools.ts"));
      for (const { id, body } of [...nodesIn(module.program)].filter(({ type }) => type === "ClassDeclaration")) {
        const [nameNode, schema, handler] = ["toolName", "argsShape", "execute"].map(
          (key) => memberOf(body.body, key)?.value,
        );
        const entry = nameNode?.type === "Literal" && schema && removeLine(registry, `export \\{ ${id.name}\\b`);
        if (!entry) continue;
        const [, namespace] = new RegExp(`as (\\w+) from "./${registry.file.split("/")[2]}/`).exec(
          modules.get("src/tools/index.ts").text,
        );
        const removals = [entry, removeLine(modules.get("src/tools/index.ts"), `\\.\\.\\.${namespace},`)];
        yield { module, name: nameNode.value, nameNode, schema, handler, removals };
      }
    }
  },
};

/** With `live`, only the tools and parameters that it lists are edited. */
export function typescriptEdits(root, server, live) {
  const modules = loadModules(root);
  const [breaking, harmless] = [[], []];
  for (const tool of SERVERS[server](modules)) {
    const { module, name, nameNode, schema, removals, alsoRename = [] } = tool;
    const listed = live?.tools.find((each) => each.name === name);
    if (live && !listed) continue;
    const isOffered = (parameter) => !listed || parameter in (listed.inputSchema.properties ?? {});
    breaking.push(
      ["rename a tool", name, splice(module, nameNode, JSON.stringify(`${name}_v2`)), ...alsoRename],
      ...removals.map((removal) => ["unregister", name, removal]),
      ...shapeEdits(modules, module, schema, name, isOffered),
    );
    harmless.push(...harmlessEdits(modules, tool));
  }
  for (const module of modules.values()) {
    const last = module.program.body.at(-1);
    if (last) harmless.push(["comment any file", module.file, splice(module, { start: last.end }, "\n// The end.\n")]);
  }
  const asEdit =
    (isBreaking) =>
    ([kind, subject, ...splices]) => ({ kind, isBreaking, subject, splices });
  return [...breaking.map(asEdit(true)), ...harmless.map(asEdit(false))];
}
