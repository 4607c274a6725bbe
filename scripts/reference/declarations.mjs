// Quotes the package's type declarations, with their doc comments, from what tsc wrote.
import { readFileSync } from "node:fs";
import { parseSync } from "oxc-parser";

const modules = new Map();

function moduleAt(url) {
  if (!modules.has(url.href)) {
    const source = readFileSync(url, "utf8");
    modules.set(url.href, { source, body: parseSync(url.pathname, source).program.body });
  }
  return modules.get(url.href);
}

function tidy(text) {
  return text
    .replace(/^export (declare )?|^ *(#private|(private )?constructor\(.*\));\n/gm, "")
    .replace(/^( {4})+/gm, (indent) => " ".repeat(indent.length / 2))
    .trim();
}

/** Follows re-exports to the statement that declares `name`. */
function find(url, name) {
  const { source, body } = moduleAt(url);
  for (const [index, statement] of body.entries()) {
    if ((statement.declaration ?? statement).id?.name === name)
      return tidy(source.slice(body[index - 1]?.end ?? 0, statement.end));
    if (!statement.type.startsWith("Export") || !statement.source) continue;
    const nameThere =
      statement.type === "ExportAllDeclaration"
        ? name
        : statement.specifiers.find(({ exported }) => exported.name === name)?.local.name;
    const found = nameThere && find(new URL(statement.source.value.replace(/js$/, "d.ts"), url), nameThere);
    if (found) return found;
  }
}

/** `module` is a path under src/, without its ending. */
export function declaration(module, name) {
  const found = find(new URL(`../../dist/${module}.d.ts`, import.meta.url), name);
  if (!found) throw new Error(`src/${module}.ts does not declare ${name}.`);
  return found;
}
