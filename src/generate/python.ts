import { type Tool, unicodeEscape } from "../core/model/index.js";
import { BANNER } from "./banner.js";
import { declareTypes, identifierWords, type NamedType, Names, pascalCase } from "./declarations.js";
import { membersOf, type ObjectType, type Type } from "./types.js";

const TYPING = "Any Final Literal Never NotRequired Protocol TypeAlias TypedDict Union".split(" ");
const KEYWORDS =
  `False None True and as assert async await break class continue def del elif else except finally for from
  global if import in is lambda nonlocal not or pass raise return try while with yield`.split(/\s+/);
const PRIMITIVES = { string: "str", number: "float", integer: "int", boolean: "bool", null: "None" };

/** One module for Python 3.11 or later, which needs only the standard library. */
export function pythonTypes(tools: readonly Tool[]): string {
  const names = new Names([...TYPING, ...KEYWORDS, "Awaitable", "Handlers", "ToolId"]);
  const declared = declareTypes(tools, names);
  const writer = new DeclarationWriter(declared.types, names);
  for (const named of declared.types) writer.write(named);

  const methodNames = new Names([...KEYWORDS, "object"]);
  const methods = declared.tools.map(({ tool, argumentsType, resultType }) => {
    const name = methodNames.take(identifierWords(tool.tool_id).join("_"));
    const result = resultType ? `${resultType} | Awaitable[${resultType}]` : "object";
    const head = `    def ${name}(self, arguments: ${argumentsType}, /) -> ${result}:\n`;
    const id = quoted(tool.tool_id);
    return { id, name, text: `${head}${docstring(tool.description, "        ")}        ...\n` };
  });
  const ids = methods.map(({ id }) => `    ${id},\n`).join("");
  const body = [
    `ToolId: TypeAlias = ${ids ? `Literal[\n${ids}]` : "Never"}\n`,
    ...writer.declarations,
    `class Handlers(Protocol):\n    """One method for each tool."""\n${methods.map(({ text }) => `\n${text}`).join("")}`,
    `HANDLER_NAMES: Final[dict[ToolId, str]] = {\n${methods.map(({ id, name }) => `    ${id}: "${name}",\n`).join("")}}\n`,
  ].join("\n\n");
  const imports = [
    ...(declared.tools.some(({ resultType }) => resultType) ? ["from collections.abc import Awaitable\n"] : []),
    `from typing import ${TYPING.filter((name) => new RegExp(`\\b${name}\\b`).test(body)).join(", ")}\n`,
  ];
  return `# ${BANNER}\n\n${imports.join("")}\n${body}`;
}

/** Python evaluates annotations as it goes, so a type is written after those it uses. Only a loop needs quotes. */
class DeclarationWriter {
  readonly declarations: string[] = [];
  readonly #byName: Map<string, NamedType>;
  readonly #names: Names;
  readonly #started = new Set<string>();
  readonly #written = new Set<string>();

  constructor(types: readonly NamedType[], names: Names) {
    this.#byName = new Map(types.map((named) => [named.name, named]));
    this.#names = names;
  }

  write(named: NamedType): void {
    const { name, type, description } = named;
    if (this.#started.has(name)) return;
    this.#started.add(name);
    this.declarations.push(
      type.is === "object" && isTypedDict(type)
        ? this.#typedDict(type, named)
        : `${name}: TypeAlias = ${this.#annotation(type, named, name)}\n${docstring(description, "")}`,
    );
    this.#written.add(name);
  }

  #typedDict({ fields }: ObjectType, named: NamedType): string {
    const { name, description } = named;
    const entries = [...fields].map(([key, field]) => {
      const annotation = this.#annotation(field.type, named, name + pascalCase(key));
      return { key, field, annotation: field.required ? annotation : `NotRequired[${annotation}]` };
    });
    if (entries.every(({ key }) => /^(?!__)[A-Za-z_]\w*$/.test(key) && !KEYWORDS.includes(key))) {
      const lines = entries.map(
        ({ key, field, annotation }) => `    ${key}: ${annotation}\n${docstring(field.description, "    ")}`,
      );
      const parts = [docstring(description, "    "), lines.join("")].filter(Boolean);
      return `class ${name}(TypedDict):\n${parts.join("\n") || "    pass\n"}`;
    }
    // Only this form takes a key that is no identifier.
    const lines = entries.map(
      ({ key, field, annotation }) => `${comment(field.description)}    ${quoted(key)}: ${annotation},\n`,
    );
    return `${name} = TypedDict("${name}", {\n${lines.join("")}})\n${docstring(description, "")}`;
  }

  /** `place` names an object that is declared here, since Python has no anonymous ones. */
  #annotation(type: Type, scope: NamedType, place: string): string {
    if (type.is === "any") return "Any";
    if (type.is === "primitive") return PRIMITIVES[type.name];
    if (type.is === "array") return `list[${this.#annotation(type.items, scope, `${place}Item`)}]`;
    if (type.is === "reference") return this.#nameOf(this.#byName.get(scope.nameOf(type.ref)) as NamedType);
    if (type.is !== "object") return this.#union(membersOf(type), scope, place);
    if (!isTypedDict(type)) return `dict[str, ${this.#annotation(type.rest as Type, scope, `${place}Value`)}]`;
    return this.#nameOf({ name: this.#names.take(place), type, nameOf: scope.nameOf });
  }

  #nameOf(named: NamedType): string {
    this.write(named);
    return this.#written.has(named.name) ? named.name : `"${named.name}"`;
  }

  #union(members: Type[], scope: NamedType, place: string): string {
    const values = members.flatMap((member) => (member.is === "literal" ? [member.value] : []));
    const exact = values.filter((value) => typeof value !== "number" || Number.isSafeInteger(value));
    const others = members.filter(({ is }) => is !== "literal").map((member) => this.#annotation(member, scope, place));
    const texts = [
      ...(exact.length > 0 ? [`Literal[${exact.map(literalText).join(", ")}]`] : []),
      ...new Set([...(exact.length < values.length ? ["float"] : []), ...others]),
    ];
    if (texts.length > 1 && texts.some((text) => text.startsWith('"'))) return `Union[${texts.join(", ")}]`;
    return texts.join(" | ") || "Never";
  }
}

const isTypedDict = ({ fields, rest }: ObjectType) => fields.size > 0 || !rest;

const UNPRINTABLE = /[^\P{Cc}\n]|[\u2028-\u202e\u2066-\u2069]|\p{Cs}/gu;

const quoted = (text: string) => JSON.stringify(text).replace(UNPRINTABLE, unicodeEscape);

function literalText(value: string | number | boolean): string {
  if (typeof value === "boolean") return value ? "True" : "False";
  return typeof value === "string" ? quoted(value) : String(value);
}

function linesOf(text: string): string[] {
  return text.trim() === "" ? [] : text.trim().replace(/\r\n?/g, "\n").replace(UNPRINTABLE, unicodeEscape).split("\n");
}

function docstring(text = "", indent: string): string {
  const lines = linesOf(
    text
      .trim()
      .replaceAll("\\", "\\\\")
      .replace(/"(?="|$)/g, '\\"'),
  );
  if (lines.length <= 1) return lines.map((line) => `${indent}"""${line}"""\n`).join("");
  return `${indent}"""${lines
    .map((line) => `${(indent + line).trimEnd()}\n`)
    .join("")
    .trimStart()}${indent}"""\n`;
}

/** The colon keeps a line such as "type: ignore" from being read as a directive. */
const comment = (text = "") =>
  linesOf(text)
    .map((line) => `${`    #: ${line}`.trimEnd()}\n`)
    .join("");
