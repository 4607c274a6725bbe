"""Prints, as JSON, edits to the FastMCP server in a folder. Its live.json confirms what each breaking one takes away."""

import ast
import json
import re
import sys
from itertools import accumulate
from pathlib import Path

ROOT = Path(sys.argv[1])
LIVE = {tool["name"]: tool["inputSchema"] for tool in json.loads((ROOT / "live.json").read_text("utf-8"))["tools"]}
BOUNDS = {"le": ("maximum", -1), "ge": ("minimum", 1), "max_length": ("maxLength", -1), "min_length": ("minLength", 1)}


class Module:
    def __init__(self, path):
        self.file = path.relative_to(ROOT).as_posix()
        self.text = path.read_text("utf-8")
        self.lines = [line.encode() for line in self.text.split("\n")]
        self.line_starts = [0, *accumulate(js_length(line) + 1 for line in self.lines)]
        self.tree = ast.parse(self.text)
        self.constants = {
            node.targets[0].id: node.value
            for node in self.tree.body
            if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name)
        }

    def offset(self, line, column):
        return self.line_starts[line - 1] + js_length(self.lines[line - 1][:column])

    def splice(self, start, end, text):
        return {"file": self.file, "start": self.offset(*start), "end": self.offset(*end), "text": text}

    def replace(self, node, text):
        return self.splice(start_of(node), end_of(node), text)

    def insert(self, at, text):
        return self.splice(at, at, text)

    def remove_lines(self, node):
        return self.splice((node.lineno, 0), (node.end_lineno + 1, 0), "")

    def walk(self, node):
        """A node's parts, and those of the module's constants that it names."""
        for part in ast.walk(node):
            yield part
            if isinstance(part, ast.Name) and part.id in self.constants:
                yield from ast.walk(self.constants[part.id])


def js_length(utf8):
    """In UTF-16 code units, as JavaScript counts."""
    return len(utf8.decode().encode("utf-16-le")) // 2


def start_of(node):
    return node.lineno, node.col_offset


def end_of(node):
    return node.end_lineno, node.end_col_offset


def states(schema, keyword, value):
    """Whether a live schema has `value` for `keyword`, at any depth."""
    if isinstance(schema, dict):
        stated = schema.get(keyword)
        if stated == value or (isinstance(stated, list) and value in stated):
            return True
        schema = list(schema.values())
    return isinstance(schema, list) and any(states(part, keyword, value) for part in schema)


def tools_in(module):
    for function in module.tree.body:
        for decorator in getattr(function, "decorator_list", []):
            match = re.match(r"(\w+)\.tool\(", ast.unparse(decorator))
            if not match or any(keyword.arg == "name" for keyword in decorator.keywords):
                continue
            for name in (function.name, f"{match[1].removesuffix('_mcp')}_{function.name}"):
                if name in LIVE:
                    yield name, function, decorator


def parameter_edits(module, function, parameter, schema):
    uses = [node for node in ast.walk(function) if isinstance(node, ast.Name) and node.id == parameter.arg]
    name_end = (parameter.lineno, parameter.col_offset + len(parameter.arg))
    yield "rename a parameter", [module.insert(at, "_v2") for at in [name_end, *map(end_of, uses)]]
    annotation = parameter.annotation
    is_annotated = ast.unparse(annotation).startswith("Annotated[")
    base = annotation.slice.elts[0] if is_annotated else annotation
    if ast.unparse(base) == "str" and schema.get("type") == "string" and "pattern" not in schema:
        yield "change a type", [module.replace(base, "int")]
    for node in module.walk(annotation):
        if isinstance(node, ast.Subscript) and ast.unparse(node.value) == "Literal":
            values = getattr(node.slice, "elts", [])
            for value, following in zip(values, values[1:]):
                if states(schema, "enum", getattr(value, "value", None)):
                    yield "drop an enum value", [module.splice(start_of(value), start_of(following), "")]
        if isinstance(node, ast.keyword) and node.arg in BOUNDS and isinstance(node.value, ast.Constant):
            keyword, step = BOUNDS[node.arg]
            if states(schema, keyword, node.value.value):
                yield "tighten a bound", [module.replace(node.value, str(node.value.value + step))]
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and states(schema, "pattern", node.value):
            yield "tighten a pattern", [module.replace(node, '"^X-1$"')]


def breaking_edits(module, name, function, decorator):
    properties, required = LIVE[name].get("properties", {}), LIVE[name].get("required", [])
    header = module.lines[function.lineno - 1]
    yield "rename a tool", name, [module.insert((function.lineno, header.index(b"(")), "_v2")]
    yield "unregister", name, [module.remove_lines(decorator)]
    parameters, defaults = function.args.args, function.args.defaults
    without_default = parameters[: len(parameters) - len(defaults)]
    if without_default:
        yield "add a required field", name, [module.insert(end_of(without_default[-1]), ", tenant_id: str")]
    if defaults:
        first = parameters[len(without_default)]
        if first.arg in properties and first.arg not in required and "default" not in ast.unparse(first):
            edit = module.splice(end_of(first), end_of(defaults[0]), "")
            yield "make a field required", f"{name}.{first.arg}", [edit]
    for parameter in parameters:
        if parameter.arg in properties and parameter.annotation:
            for kind, splices in parameter_edits(module, function, parameter, properties[parameter.arg]):
                yield kind, f"{name}.{parameter.arg}", splices


def unregistered_modules(modules, serving):
    """Takes a mounted server away, or a module of tools from every place that imports it or lists it for importing."""
    for module in modules:
        for node in module.tree.body:
            if re.match(r"\w+\.mount\(", ast.unparse(node)):
                yield "unregister a module", ast.unparse(node), [module.remove_lines(node)]
    for served in serving:
        dotted = served.file.removesuffix(".py").replace("/", ".")
        mention = re.compile(rf"\b{dotted.rpartition('.')[2]}\b")
        removable = re.compile(rf'import {dotted}( +#.*)?| +"\w+": "{dotted}",')
        lines = [
            (module, number, line)
            for module in modules
            for number, line in enumerate(module.text.split("\n"), 1)
            if module is not served and mention.search(line)
        ]
        if lines and all(removable.fullmatch(line) for _, _, line in lines):
            yield "unregister a module", dotted, [module.splice((at, 0), (at + 1, 0), "") for module, at, _ in lines]


def harmless_edits(module, name, function, decorator):
    body = function.body[1:] if ast.get_docstring(function) else function.body
    yield "edit a handler", name, [module.insert((body[0].lineno, 0), '    print("called")\n')]
    for parameter in function.args.args:
        yield "comment a schema", name, [module.insert(start_of(parameter), "# Keep these in order.\n    ")]
        if parameter.annotation:
            yield "reformat a schema", name, [module.replace(parameter, f"\n\t{ast.unparse(parameter)}")]
    yield "change quotes", name, [module.replace(decorator, ast.unparse(decorator))]


def main():
    modules = [Module(path) for path in sorted(ROOT.rglob("*.py"))]
    tools = [(module, *tool) for module in modules for tool in tools_in(module)]
    breaking = [edit for tool in tools for edit in breaking_edits(*tool)]
    breaking += unregistered_modules(modules, dict.fromkeys(module for module, *_ in tools))
    harmless = [edit for tool in tools for edit in harmless_edits(*tool)]
    harmless += [("comment any file", module.file, [module.insert((1, 0), "# A note.\n")]) for module in modules]
    edits = [
        {"kind": kind, "isBreaking": group is breaking, "subject": subject, "splices": splices}
        for group in (breaking, harmless)
        for kind, subject, splices in group
    ]
    json.dump(edits, sys.stdout)


main()
