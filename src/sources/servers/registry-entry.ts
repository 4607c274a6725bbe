import { getOwn, isRecord, type Json, type JsonObject, nameWords, withoutUndefined } from "../../core/model/index.js";

/** An argument, variable or header of a `server.json`. */
interface Input {
  type?: string;
  name?: string;
  value?: string;
  valueHint?: string;
  default?: string;
  isRequired?: boolean;
  isSecret?: boolean;
  variables?: Record<string, Input>;
}

/** By registry: the program that runs a package, its own arguments, and what joins a package to its version. */
const RUNNERS: Record<string, [command: string, args: string[], joint: string]> = {
  npm: ["npx", ["-y"], "@"],
  pypi: ["uvx", [], "@"],
  oci: ["docker", ["run", "-i", "--rm"], ":"],
  nuget: ["dnx", ["--yes"], "@"],
};

export const variableName = (name: string) =>
  nameWords(name)
    .join("_")
    .toUpperCase()
    .replace(/\W/g, "")
    .replace(/^(?![A-Z])/, "_");

/** Whether this is an entry of the MCP registry, as a file or as its API wraps it. */
export function isRegistryEntry(root: Json): boolean {
  const entry = isRecord(root) && isRecord(root.server) ? root.server : root;
  if (!isRecord(entry) || typeof entry.name !== "string" || entry.tools !== undefined) return false;
  return (
    /\/server\.schema\.json$/.test(String(entry.$schema)) ||
    (entry.name.includes("/") && Array.isArray(entry.packages ?? entry.remotes))
  );
}

/** The first package that runs on standard input and output, or else the first remote address. */
export function registryServer(root: JsonObject, skip: (message: string) => void): JsonObject {
  // Older entries spell their keys in snake_case.
  const entry = camelCased(isRecord(root.server) ? root.server : root) as JsonObject;
  const name = String(entry.name).split("/").at(-1) || "server";
  const [first] = [
    ...records(entry.packages).flatMap(packageServer),
    ...records(entry.remotes).map((remote) => remoteServer(name, remote)),
  ];
  if (!first)
    skip(`"${name}" has no remote address, and no npm, PyPI, NuGet or container package that speaks on stdio.`);
  return first ? { [name]: withoutUndefined(first) as JsonObject } : {};
}

function packageServer(item: JsonObject): object[] {
  const { registryType = item.registryName, identifier = item.name, version, transport, runtimeHint } = item;
  const runner = getOwn(RUNNERS, String(registryType));
  if (!runner || typeof identifier !== "string" || (isRecord(transport) && transport.type !== "stdio")) return [];
  const [command, usual, joint] = runner;
  const env = namedValues(item.environmentVariables, (name) => name);
  const passedOn = registryType === "oci" ? Object.keys(env ?? {}).flatMap((name) => ["-e", name]) : [];
  const isPinned = !version || /[^/][:@][^/]+$/.test(identifier);
  const [before, after] = [argumentsOf(item.runtimeArguments), argumentsOf(item.packageArguments)];
  const own = (runtimeHint ?? command) === command || registryType === "oci" ? usual : [];
  const args = [
    ...own,
    ...before.filter((arg) => !own.includes(arg)),
    ...passedOn,
    isPinned ? identifier : `${identifier}${joint}${version}`,
  ];
  return [
    {
      command: runtimeHint ?? command,
      args: [...args, ...(registryType === "nuget" && after.length > 0 ? ["--"] : []), ...after],
      env,
    },
  ];
}

function remoteServer(server: string, { url, variables, headers }: JsonObject): object {
  return {
    url: textOf({ value: url, variables } as Input, ""),
    headers: namedValues(headers, (name) => variableName(`${server} ${name}`)),
  };
}

function argumentsOf(list: Json | undefined): string[] {
  return (records(list) as Input[]).flatMap((input) => {
    const { type, name, valueHint, isRequired } = input;
    const value = textOf(input, isRequired ? variableName(String(valueHint ?? name ?? "argument")) : undefined);
    if (type !== "named" || name === undefined) return value ?? [];
    return value === undefined ? [] : [String(name), value];
  });
}

function namedValues(list: Json | undefined, variableOf: (name: string) => string): Record<string, string> | undefined {
  const pairs = (records(list) as Input[]).flatMap((input) => {
    const { name, isRequired, isSecret } = input;
    const variable = isRequired || isSecret ? variableOf(String(name)) + (isRequired ? "" : ":-") : undefined;
    const value = textOf(input, variable);
    return value === undefined || name === undefined ? [] : [[name, value]];
  });
  return pairs.length > 0 ? Object.fromEntries(pairs) : undefined;
}

/** The fixed value, with its `{placeholders}` filled in; or the default; or a reference to `variable`. */
function textOf({ value, default: fallback, variables }: Input, variable: string | undefined): string | undefined {
  if (value === undefined) return fallback === undefined ? variable && `\${${variable}}` : String(fallback);
  return String(value).replace(/(?<!\$)\{([\w.-]+)\}/g, (_, name: string) => {
    const { value: fixed, default: usual } = getOwn(variables, name) ?? {};
    return String(fixed ?? usual ?? `\${${variableName(name)}}`);
  });
}

const records = (list: Json | undefined) => (Array.isArray(list) ? (list.filter(isRecord) as JsonObject[]) : []);

function camelCased(value: Json, holdsNames = false): Json {
  if (Array.isArray(value)) return value.map((item) => camelCased(item));
  if (!isRecord(value)) return value;
  const camel = (key: string) =>
    holdsNames ? key : key.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
  const members = Object.entries(value).filter(([, member]) => member !== null);
  return Object.fromEntries(members.map(([key, member]) => [camel(key), camelCased(member, key === "variables")]));
}
