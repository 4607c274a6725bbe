// Small Python programs that define tools in the ways that real servers do.
import fc from "fast-check";

const HEADER = `
import functools, inspect, os
from dataclasses import dataclass
from typing import Annotated, Literal
from pydantic import BaseModel, Field
from mcp.types import ToolAnnotations

def hidden(value):
    """The reader cannot see through this."""
    return eval(repr(value))
`;

const indent = (text, levels = 1) => text.replace(/^(?=.)/gm, "    ".repeat(levels));
const python = (value) => (typeof value === "boolean" ? (value ? "True" : "False") : JSON.stringify(value));

/** A value as a literal, as something computed, or as something that only a run can tell. */
const spelling = fc.constantFrom(
  ...Array(5).fill((value) => python(value)),
  (value) => `[None, ${python(value)}][-1]`,
  (value) => `(lambda x: x)(${python(value)})`,
  (value) => `{"k": ${python(value)}}.get("k")`,
  (value) => `(${python(value)} if os.getenv("UNSET") is None else None)`,
  (value) => `hidden(${python(value)})`,
);

const docstring = fc.constantFrom(
  (text) => text,
  (text) => `${text}\n\nArgs:\n    count: How many,\n        at most.\n    word (str): Which.\n\nReturns:\n    A text.`,
  (text) => `${text}\n\nRules:\n    Be brief.\n\nMore text.\n\nArgs:\n    count: How many.`,
  (text) => `${text}\n\nReturns:\n    A text.\n\nAfter that, more.`,
  (text) => `${text}\nArgs:\n    count: No blank line above.`,
  (text) => `${text}\n\nParameters\n----------\ncount : int\n    How many.\n\nReturns\n-------\nstr\n    A text.`,
  (text) => `${text}\n\n:param count: How\n    many.\n:returns: A text.`,
  (text) => `${text}\n\n\`\`\`\n\nArgs:\n    count: In a code block.\n\`\`\`\n\nNote:\n    Careful.`,
);

const tool = fc.record({
  limit: fc.integer({ min: 1, max: 99 }),
  readOnly: fc.boolean(),
  choices: fc.subarray(["a", "b", "c", "d"], { minLength: 2 }),
  spell: spelling,
  docstring,
});

const parameters = (limit, choices) =>
  `count: Annotated[int, Field(le=${limit})], word: Literal[tuple(${choices})] | None = None`;
const hints = (readOnly) => `annotations=ToolAnnotations(readOnlyHint=${readOnly})`;
const plain = (t, first = "") =>
  `def ${t.name}(${first}${parameters(t.spell(t.limit), python(t.choices))}):\n${indent(`"""${t.docstring(t.text)}\n"""`)}`;
const decorated = (t) => `@mcp.tool(${hints(t.spell(t.readOnly))})\n${plain(t)}`;
const row = (t) =>
  [python(t.name), python(t.text), t.spell(t.limit), python(t.choices), t.spell(t.readOnly)].join(", ");
const ROW = "name, text, limit, choices, safe";
const generic = `def handler(${parameters("limit", "choices")}): pass`;
const register = `mcp.tool(name=name, description=text, ${hints("safe")})(handler)`;
const each = (tools, line) => tools.map(line).join("\n");
const rows = (tools) => `[${tools.map((t) => `(${row(t)})`).join(", ")}]`;

/** Each takes some tools, a name of its own and a flag, and gives code. */
const SHAPES = {
  decorators: (tools) => each(tools, decorated),
  wrapper: (tools, id) =>
    `def ${id}(${ROW}):\n${indent(`${generic}\n${register}`)}\n${each(tools, (t) => `${id}(${row(t)})`)}`,
  loop: (tools) => `for ${ROW} in ${rows(tools)}:\n${indent(`${generic}\n${register}`)}`,
  whileLoop: (tools, id) =>
    `${id}, i = ${rows(tools)}, 0\nwhile i < len(${id}):\n${indent(`${ROW} = ${id}[i]\ni += 1\n${generic}\n${register}`)}`,
  loopThatStops: (tools, _, flag) =>
    `for ${ROW} in ${rows(tools)}:\n${indent(`${generic}\n${register}\nif ${flag}: break`)}\nelse:\n    limit = 7\n${generic}\nmcp.tool(name=name + "_last", description="Last.")(handler)`,
  sharedDict: (tools, id) => `
${id} = {}
def add_${id}():
    def handler(${parameters(`${id}["limit"]`, `${id}["choices"]`)}): pass
    return handler
made = []
for ${ROW} in ${rows(tools)}:
    ${id}.update(limit=limit, choices=choices)
    made.append((name, text, safe, add_${id}()))
for name, text, safe, handler in made:
    ${register}`,
  sharedFunction: (tools, id) => `
def ${id}(count: int): pass
for ${ROW} in ${rows(tools)}:
    ${id}.__name__, ${id}.__doc__ = name, text
    mcp.tool(${hints("safe")})(${id})`,
  globalState: (tools, id) => `
${id} = 0
def add_${id}(${ROW}):
    global ${id}
    ${id} += limit
    def handler(${parameters(id, "choices")}): pass
    ${register}
${each(tools, (t) => `add_${id}(${row(t)})`)}`,
  closureState: (tools, id) => `
def make_${id}():
    total = 0
    def add(${ROW}):
        nonlocal total
        if safe: total += limit
        def handler(${parameters("total", "choices")}): pass
        ${register}
    return add
${id} = make_${id}()
${each(tools, (t) => `${id}(${row(t)})`)}`,
  branch: ([first, ...rest], _, flag) =>
    `if ${flag}:\n${indent(decorated(first))}\nelse:\n${indent(each(rest, decorated) || "pass")}`,
  earlyReturn: ([first, ...rest], id, flag) =>
    `def ${id}(mcp):\n${indent(`${decorated(first)}\nif ${flag}: return\n${each(rest, decorated)}`)}\n${id}(mcp)`,
  neverCalled: ([first, ...rest], id) =>
    `${decorated(first)}\ndef ${id}(mcp):\n${indent(each(rest, decorated) || "pass")}`,
  generator: (tools, id) =>
    `def ${id}():\n${indent(each(tools, (t) => `yield ${row(t)}`))}\nfor ${ROW} in ${id}():\n${indent(`${generic}\n${register}`)}`,
  classes: (tools, id, flag) => `
class Base_${id}:
    suffix = ""
    def __init__(self, ${ROW}):
        self.label, self.text, self.limit, self.choices, self.safe = ${ROW}
        if ${flag}: self.suffix = "_renamed"
    def register(self, server):
        def handler(${parameters("self.limit", "self.choices")}): pass
        server.tool(name=self.label + self.suffix, description=self.text, ${hints("self.safe")})(handler)
class Stricter_${id}(Base_${id}):
    def __init__(self, *row):
        super().__init__(*row)
        self.limit -= 1
${each(tools, (t, index) => `${index % 2 ? "Stricter" : "Base"}_${id}(${row(t)}).register(mcp)`)}`,
  methods: (tools, id) =>
    `class C_${id}:\n${indent(each(tools, (t) => plain(t, "self, ")))}\n${each(tools, (t) => `mcp.tool()(getattr(C_${id}(), "${t.name}"))`)}`,
  models: (tools, id) => `
def ${id}(${ROW}):
    class Input(BaseModel):
        count: Annotated[int, Field(le=limit)]
    def handler(given: Input): pass
    ${register}
${each(tools, (t) => `${id}(${row(t)})`)}`,
  injection: (tools, id, flag) => `
def ${id}(function):
    signature = inspect.signature(function)
    kept = [p for p in signature.parameters.values() if p.name != "client"]
    if ${flag}:
        kept = [p for p in kept if p.default is inspect.Parameter.empty]
    @functools.wraps(function)
    def wrapper(*args, **kwargs): return function(None, *args, **kwargs)
    wrapper.__signature__ = signature.replace(parameters=kept)
    return wrapper
${each(tools, (t) => `@mcp.tool()\n@${id}\n${plain(t, "client, ")}`)}`,
  removal: (tools, _, flag) =>
    `${each(tools, decorated)}\nif ${flag}:\n    getattr(mcp, "local_provider", mcp).remove_tool("${tools[0].name}")`,
};

const FASTMCP_SHAPES = {
  mounted: (tools, id) =>
    `${id}, inner_${id} = Server("a"), Server("b")\n${each(tools, (t, index) => decorated(t).replace("@mcp", index % 2 ? `@inner_${id}` : `@${id}`))}\n${id}.mount(inner_${id}, "in")\nmcp.mount(${id}, "${id}")`,
  neverMounted: (tools, id, flag) =>
    `${id} = Server("a")\n${each(tools, (t) => decorated(t).replace("@mcp", `@${id}`))}\nif ${flag}: mcp.mount(${id})\nif __name__ == "__main__": mcp.run()`,
};

const SERVERS = [
  "mcp = Server('s')",
  "def create():\n    return Server('s')\nmcp = create()",
  "class Own(Server):\n    def tool(self, *args, **options):\n        made = super().tool(*args, **options)\n        return made if args else lambda function: made(function)\nmcp = Own('s')",
];

/** `serverImport` gives the SDK's server class the name `Server`. */
export function programs(serverImport) {
  const shapes = Object.values({ ...SHAPES, ...(serverImport.startsWith("from fastmcp") && FASTMCP_SHAPES) });
  const part = fc.record({
    shape: fc.constantFrom(...shapes),
    tools: fc.array(tool, { minLength: 1, maxLength: 3 }),
    flag: fc.tuple(spelling, fc.boolean()).map(([spell, value]) => spell(value)),
  });
  return fc
    .tuple(fc.constantFrom(...SERVERS), fc.array(part, { minLength: 1, maxLength: 2 }))
    .map(([server, parts]) => {
      const code = parts.map(({ shape, tools, flag }, at) => {
        const named = tools.map((t, index) => ({
          ...t,
          name: `tool_${at}_${index}`,
          text: `Does job ${at}.${index}.`,
        }));
        return shape(named, `part_${at}`, flag);
      });
      return [HEADER, serverImport, server, ...code, ""].join("\n");
    });
}
