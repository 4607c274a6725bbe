import type {
  Catalog,
  CatalogHeader,
  Declaration,
  DeclaredFields,
  Group,
  Route,
  ServerConfig,
} from "../../core/model/index.js";
import {
  diagnostic,
  getOwn,
  groupBy,
  isRecord,
  type Json,
  type JsonObject,
  listWords,
  setOwn,
  withoutUndefined,
} from "../../core/model/index.js";
import { readCatalogDocument } from "../catalog/index.js";
import { parseData } from "../data/index.js";
import { withoutExcluded } from "../exclude.js";
import type { Workspace } from "../workspace/index.js";
import { describeServer, enabledServers, snapshotPaths } from "./declared.js";
import { renameInSchema, renameMentions } from "./mentions.js";

/** A server says what MCP lets it say. It cannot choose its tools' group or binding, as a catalog can. */
const MCP_FIELD = /^(name|title|description|(input|output)_?schema|parameters|annotations|icons|execution|_meta)$/i;

interface Server {
  name: string;
  config: ServerConfig;
  instructions?: string;
  declarations: Declaration[];
  /** Each tool as the snapshot has it, by name. */
  pinned: Map<unknown, JsonObject>;
}

type Header = Pick<Catalog, "locate"> & { header: CatalogHeader };

/** The tools of the catalog's `servers`, from their snapshots, with a group for each server. Starts nothing. */
export function readServers(catalog: Header, workspace: Workspace, hasOtherTools: boolean) {
  const { header, locate } = catalog;
  const paths = snapshotPaths(header, workspace.root);
  const isSynced = [...paths.values()].some((path) => workspace.load(path));
  const servers = Object.entries(enabledServers(header, workspace.root)).flatMap(([name, config]): Server[] => {
    const path = paths.get(name) as string;
    if (workspace.load(path) || workspace.isFile(path)) return readSnapshot(name, config, path, catalog, workspace);
    // A watch has to notice the snapshot when it comes.
    workspace.files.set(path, undefined);
    const action = config.command === undefined ? "reach" : "start";
    const next = header.client ? "Add --live" : "Run `toolreg sync`";
    workspace.report(
      diagnostic("missing-snapshot", `The tools of the server "${name}" are not known yet.`, {
        ...locate(["servers", name]),
        // Until the first sync, `servers` may be somebody's own key.
        severity: hasOtherTools && !isSynced ? "warning" : "error",
        fix: `${next} to ${action} it: ${describeServer(config)}`,
      }),
    );
    return [];
  });

  const idOf = (server: Server, { id }: Declaration) => (server.config.prefix ?? "") + id;
  const owners = groupBy(
    servers.flatMap((server) => server.declarations.map((one) => ({ server, id: idOf(server, one) }))),
    ({ id }) => id,
  );
  const groups: Record<string, Group> = {};
  const routes = new Map<string, Route>();
  const declarations = servers.flatMap((server) => {
    const { name, config, instructions } = server;
    const isShared = (one: Declaration) => owners.get(idOf(server, one))?.some((owner) => owner.server !== server);
    const ownPrefix = `${name.replace(/[^\w-]+/g, "_")}_`;
    const ids = new Map(
      server.declarations.map((one) => [one.id, (isShared(one) ? ownPrefix : "") + idOf(server, one)]),
    );
    const shared = server.declarations.filter(isShared).map((one) => `"${idOf(server, one)}"`);
    if (shared.length > 0) {
      const message = `Another server also has ${listWords(shared, 5)}, so in "${name}" the prefix "${ownPrefix}" was added.`;
      const fix = "To choose the names, give the server a `prefix`, or `exclude` the tools.";
      workspace.report(diagnostic("prefixed-tool", message, { ...locate(["servers", name]), fix }));
    }
    const group = config.group ?? name;
    const prompts = [getOwn(groups, group)?.system_prompt_active, instructions && renameMentions(instructions, ids)];
    setOwn(
      groups,
      group,
      withoutUndefined({ system_prompt_active: [...new Set(prompts.filter(Boolean))].join("\n\n") || undefined }),
    );
    for (const [own, id] of ids) routes.set(id, { server: name, name: own, pinned: server.pinned.get(own) ?? {} });
    return server.declarations.map((one) => adopted(one, server, ids));
  });
  // What the catalog says of a group comes first.
  for (const [id, group] of Object.entries(header.groups ?? {}))
    setOwn(groups, id, { ...getOwn(groups, id), ...group });
  return { declarations, groups, routes };
}

function readSnapshot(
  name: string,
  config: ServerConfig,
  path: string,
  { locate }: Header,
  workspace: Workspace,
): Server[] {
  const since = workspace.diagnostics.length;
  const file = workspace.load(path);
  const [document] = file ? parseData(file, workspace) : [];
  if (!document) return [];
  const { tools, instructions } = isRecord(document.value) ? document.value : ({} as JsonObject);
  if (!Array.isArray(tools)) {
    const details = { ...document.locate([]), fix: `Run \`toolreg sync ${name}\` to take it again.` };
    workspace.report(diagnostic("invalid-value", "This snapshot has no list of tools.", details));
    return [];
  }
  const allowed = (tool: Json) =>
    isRecord(tool) ? Object.fromEntries(Object.entries(tool).filter(([key]) => MCP_FIELD.test(key))) : tool;
  const part = readCatalogDocument({ ...document, value: { tools: tools.map(allowed) } }, workspace);
  const at = (index: number) => locate(["servers", name, "exclude", index]);
  return [
    {
      name,
      config,
      instructions: typeof instructions === "string" ? instructions.trim() : undefined,
      declarations: withoutExcluded(part.declarations, { ...config, path: name }, at, workspace, since),
      pinned: new Map(tools.filter(isRecord).map((tool) => [(tool as JsonObject).name, tool as JsonObject])),
    },
  ];
}

/** A server's tool under its id in the catalog. `ids` has the id of each of the server's tools. */
function adopted(declaration: Declaration, { name, config }: Server, ids: ReadonlyMap<string, string>): Declaration {
  const { description, input_schema, output_schema } = declaration.fields;
  const id = ids.get(declaration.id) as string;
  const parameters = Object.keys(input_schema?.properties ?? {});
  const rename = (text: string) => renameMentions(text, ids, parameters);
  const inSchema = (schema: DeclaredFields["input_schema"]) =>
    schema && (renameInSchema(schema as Json, rename) as JsonObject);
  const fields = withoutUndefined({
    ...declaration.fields,
    description: description && rename(description),
    input_schema: inSchema(input_schema),
    output_schema: inSchema(output_schema),
    category: config.category,
    group: config.group ?? name,
    binding: withoutUndefined({ server: name, name: id === declaration.id ? undefined : declaration.id }),
  });
  return { ...declaration, id, fields };
}
