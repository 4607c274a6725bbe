import type { Operation } from "./api.js";
import type { Input } from "./inputs.js";

const PLACEHOLDER = /\{([^{}]+)\}/g;

/** The path to request and the inputs that fill it, made to agree, since no URL could be made otherwise. */
export function reconcilePath(inputs: Input[], { part, path: written, found }: Operation, baseUrl = "") {
  const { path, reserved } = plainTemplate(written, inputs);
  const placeholders = new Set([...path.matchAll(PLACEHOLDER)].map(([, name]) => name as string));
  const kept = inputs.filter(({ placement, part }) => {
    const { name = "" } = placement;
    if (placement.in !== "path" || placeholders.delete(name) || baseUrl.includes(`{${name}}`)) return true;
    const message = `The path parameter "${name}" is not in "${written}", and is left out.`;
    found.push(part.diagnostic("repaired-openapi", message, `Put {${name}} in the path, or correct \`in\`.`));
    return false;
  });
  const added = [...placeholders].map((name): Input => {
    const message = `No parameter describes {${name}} in "${written}", so it is read as text.`;
    found.push(part.diagnostic("repaired-openapi", message, "Add a parameter with `in: path`."));
    return { placement: { in: "path", name }, schema: { type: "string" }, required: true, part };
  });
  const all = [...added, ...kept];
  for (const { placement } of all) {
    if (placement.in === "path" && reserved.has(placement.name)) placement.allow_reserved = true;
  }
  return { path, inputs: all };
}

/** Generators leak their routers' syntax: `:id`, `{id:\d+}`, `{+path}`, `{proxy+}`, `{?page}` and `?page={page}`. */
function plainTemplate(written: string, inputs: Input[]) {
  const namesIn = (place: string) =>
    new Set(inputs.flatMap(({ placement }) => (placement.in === place ? placement.name : [])));
  const [inPath, inQuery] = [namesIn("path"), namesIn("query")];
  const reserved = new Set<string | undefined>();
  const template = written
    // A fragment is never sent. Documents add one to list a path twice.
    .replace(/#.*|\{[?&][^{}]*\}/gs, "")
    .replace(/^\/?/, "/")
    .replace(/(?<=\/):(\w+)/g, (whole, name) => (inPath.has(name) ? `{${name}}` : whole))
    .replace(PLACEHOLDER, (whole, inside: string) => {
      const [, before, name, after] = /^([+*]*)([\w.-]+)([+*]?)(?:[:=].*)?$/s.exec(inside) ?? [];
      if (name === undefined || inPath.has(inside)) return whole;
      if (before || after) reserved.add(name);
      return `{${name}}`;
    });
  const [route = "", ...rest] = template.split("?");
  const fixed = rest
    .join("?")
    .split("&")
    .filter((pair) => {
      const [name, value = ""] = pair.split("=");
      return name !== "" && (!inQuery.has(name) || inPath.has(value.slice(1, -1)));
    });
  return { path: fixed.length > 0 ? `${route}?${fixed.join("&")}` : route, reserved };
}
