import { approximateTokens, type Schema, type SchemaObject, setOwn } from "../../model/index.js";
import { countRefs, definitionName, mapSubschemas, refTo, resolveRef } from "../../schema/index.js";
import { costOf, editSchema, namesAbove, type Slot, withoutKeywords } from "../edit.js";
import { isAssertion } from "../keywords.js";
import { absorb } from "./merge.js";

/** Inlining stops this far down, so that a long chain of references does not become as deep a schema. */
const DEEPEST_INLINING = 24;

/** A reference is harder to read than the thing itself, so it has to save this many tokens. */
const LEAST_EXTRACTION_GAIN = 30;

export function pruneDefinitions(root: SchemaObject): SchemaObject {
  if (!root.$defs) return root;
  const used = new Set([...countRefs(root).keys()].map(definitionName));
  const entries = Object.entries(root.$defs);
  const kept = entries.filter(([name]) => used.has(name));
  if (kept.length === 0) return withoutKeywords(root, (keyword) => keyword === "$defs");
  return kept.length === entries.length ? root : { ...root, $defs: Object.fromEntries(kept) };
}

/** Writes out each definition that is used once, or that is shorter than the references to it. */
export function inlineDefinitions(root: SchemaObject): SchemaObject {
  if (!root.$defs) return root;
  const bodies = new Map<string, Schema>();
  for (const [ref, uses] of countRefs(root)) {
    const body = ref === "#" ? undefined : resolveRef(root, ref);
    if (body !== undefined && (uses === 1 || isCheaperInline(ref, body, uses))) bodies.set(ref, body);
  }
  if (bodies.size === 0) return root;

  const expand = (node: SchemaObject, depth: number): SchemaObject => {
    const body = node.$ref === undefined || depth > DEEPEST_INLINING ? undefined : bodies.get(node.$ref);
    const merged = body === undefined ? undefined : absorb(node, "$ref", body);
    if (merged) return expand(merged, depth + 1);
    return mapSubschemas(node, (child) => (typeof child === "boolean" ? child : expand(child, depth + 1)));
  };
  const inlined = pruneDefinitions(expand(root, 0));
  return costOf(inlined) < costOf(root) ? inlined : root;
}

function isCheaperInline(ref: string, body: Schema, uses: number): boolean {
  const text = JSON.stringify(body);
  const [size, reference] = [costOf(body), costOf({ $ref: ref })];
  return !text.includes('"$ref"') && uses * size <= uses * reference + size;
}

/** Defines each repeated object or long enum once. What each use says about it, such as its description, stays put. */
export function extractDefinitions(root: SchemaObject): SchemaObject {
  const uses = new Map<string, number>();
  const shapes = new Map<SchemaObject, string>();
  editSchema(root, (node, slot) => {
    if (!slot || !(node.properties || node.enum)) return node;
    const shape = JSON.stringify(withoutKeywords(node, (keyword) => !isAssertion(keyword)));
    // MCP does not look for header parameters behind a reference.
    if (!shape.includes('"x-mcp-header"')) uses.set(shape, (uses.get(shape) ?? 0) + 1);
    shapes.set(node, shape);
    return node;
  });
  const reference = costOf({ $ref: refTo("definition") });
  const worthwhile = new Set<string>();
  for (const [shape, count] of uses) {
    if (count > 1 && (count - 1) * approximateTokens(shape) - count * reference >= LEAST_EXTRACTION_GAIN) {
      worthwhile.add(shape);
    }
  }
  if (worthwhile.size === 0) return root;

  const taken = new Set(Object.keys(root.$defs ?? {}));
  const added: Record<string, Schema> = {};
  const refs = new Map<string, string>();
  const replace = (node: SchemaObject, slot?: Slot): SchemaObject => {
    const rewritten = () =>
      mapSubschemas(node, (child, keyword, key) =>
        typeof child === "boolean" ? child : replace(child, { keyword, key, holder: node, parent: slot }),
      );
    const shape = shapes.get(node);
    if (shape === undefined || !worthwhile.has(shape)) return rewritten();
    if (!refs.has(shape)) {
      const name = freeName(namesAbove(slot)[0], taken);
      refs.set(shape, refTo(name));
      setOwn<Schema>(
        added,
        name,
        withoutKeywords(rewritten(), (keyword) => !isAssertion(keyword)),
      );
    }
    return { $ref: refs.get(shape), ...withoutKeywords(node, isAssertion) };
  };
  const replaced = replace(root);
  // What only repeated because its parent did is now used once, and goes back.
  const extracted = inlineDefinitions({ ...replaced, $defs: { ...replaced.$defs, ...added } });
  return costOf(root) - costOf(extracted) >= LEAST_EXTRACTION_GAIN ? extracted : root;
}

function freeName(parameter: string | undefined, taken: Set<string>): string {
  const stem = parameter?.replace(/\W/g, "") || "shared";
  let name = stem;
  for (let suffix = 2; taken.has(name); suffix++) name = `${stem}${suffix}`;
  taken.add(name);
  return name;
}
