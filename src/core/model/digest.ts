import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { canonicalJson, isRecord, withoutUndefined } from "./json.js";
import { FORMAT_VERSION, type Manifest, type ManifestHeader, type Tool, type ToolDefinition } from "./manifest.js";
import { memoize } from "./memoize.js";
import { compareText } from "./text.js";

/** Node's own is several times as fast. It is asked for, not imported, so that this module also runs in a browser. */
const nodeCrypto = globalThis.process?.getBuiltinModule?.("crypto");

export function sha256Hex(data: string | Uint8Array): string {
  return nodeCrypto?.hash?.("sha256", data) ?? bytesToHex(sha256(typeof data === "string" ? utf8ToBytes(data) : data));
}

/** Of a value that is never changed. Unlike a tool's digest, it tells one order of keys from another. */
export const jsonDigest = memoize((value: object) => sha256Hex(JSON.stringify(value)));

/** Tells a tool from any other as its JSON would, for a part of the cost: a schema's digest is needed anyway. */
export function withSchemaDigests(tool: ToolDefinition): object {
  const [input, output] = [tool.input_schema, tool.output_schema].map((schema) => schema && jsonDigest(schema));
  return { ...tool, input_schema: input, ...(output && { output_schema: output }) };
}

function digestOf(content: unknown): string {
  return `sha256:${sha256Hex(canonicalJson(content))}`;
}

/** The keys of every `properties` map. Canonical JSON sorts keys, but a model sees parameters in their own order. */
function parameterOrder(value: unknown, orders: string[][] = []): string[][] {
  if (Array.isArray(value)) for (const item of value) parameterOrder(item, orders);
  if (!isRecord(value)) return orders;
  if (isRecord(value.properties)) orders.push(Object.keys(value.properties));
  for (const key of Object.keys(value).sort()) {
    const child = value[key];
    // A parameter may itself be named `properties`; its keywords have no order.
    if (key !== "properties" || !isRecord(child)) parameterOrder(child, orders);
    else for (const name of Object.keys(child)) parameterOrder(child[name], orders);
  }
  return orders;
}

export function toolDigest(tool: ToolDefinition): string {
  const parameter_order = parameterOrder([tool.input_schema, tool.output_schema]);
  return digestOf({ ...tool, digest: undefined, tokens: undefined, parameter_order });
}

/** Tools enter by their digests, so checking a manifest means checking each tool and then this. */
export function manifestDigest(manifest: ManifestHeader & { tools: readonly Tool[] }): string {
  const { name, preamble, invocation_guide, conventions, groups, categories, topics, profiles, build } = manifest;
  const tools = manifest.tools.map((tool) => tool.digest);
  return digestOf({
    name,
    preamble,
    invocation_guide,
    conventions,
    groups,
    categories,
    topics,
    profiles,
    build,
    tools,
  });
}

export function sealTool(definition: ToolDefinition): Tool {
  return { ...definition, digest: toolDigest(definition) };
}

export function sealManifest(header: ManifestHeader, tools: readonly Tool[], version: string): Manifest {
  const { name, preamble, invocation_guide, conventions, groups, categories, topics, profiles, build } = header;
  const sorted = tools.toSorted((a, b) => compareText(a.tool_id, b.tool_id));
  const digest = manifestDigest({ ...header, tools: sorted });
  const content = { preamble, invocation_guide, conventions, groups, categories, topics, profiles, build };
  return withoutUndefined({ format_version: FORMAT_VERSION, name, version, digest, ...content, tools: sorted });
}

function isUnreadList(value: unknown): boolean {
  const isPiece = (piece: Record<string, unknown>) =>
    "reason" in piece && "digest" in piece && Object.values(piece).every((field) => typeof field === "string");
  return Array.isArray(value) && value.every((piece) => isRecord(piece) && isPiece(piece));
}

/** Why `value` cannot be trusted as a manifest of this release's format; nothing when it can. */
export function manifestProblem(value: unknown): string | undefined {
  if (!isRecord(value) || !Array.isArray(value.tools) || typeof value.digest !== "string") {
    return "it is not a manifest that toolreg built";
  }
  if (value.format_version !== FORMAT_VERSION) {
    return typeof value.format_version === "number" && value.format_version > FORMAT_VERSION
      ? `it has format ${value.format_version}, and this toolreg reads up to ${FORMAT_VERSION}; upgrade toolreg`
      : "it has no valid format_version";
  }
  if (typeof value.version !== "string") return "it has no version";
  if (!value.tools.every(isRecord)) return "one of its tools is not an object";
  if (value.unread !== undefined && !isUnreadList(value.unread)) return "its record of unread code is damaged";
  const manifest = value as unknown as Manifest;
  const edited = manifest.tools.find((tool) => tool.digest !== toolDigest(tool));
  if (edited) return `the digest of tool ${JSON.stringify(edited.tool_id)} is wrong, so it was changed after the build`;
  return manifest.digest === manifestDigest(manifest)
    ? undefined
    : "its digest is wrong, so it was changed after the build";
}
