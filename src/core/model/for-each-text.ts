import type { Path } from "./json.js";

/** Calls `visit` with every string in `value`, keys included. `path` changes as the walk goes on: copy it to keep it. */
export function forEachText(
  value: unknown,
  path: (string | number)[],
  visit: (text: string, path: Path) => void,
): void {
  if (typeof value === "string") visit(value, path);
  if (typeof value !== "object" || value === null) return;
  const isList = Array.isArray(value);
  for (const key of Object.keys(value)) {
    path.push(isList ? Number(key) : key);
    if (!isList) visit(key, path);
    forEachText((value as Record<string, unknown>)[key], path, visit);
    path.pop();
  }
}
