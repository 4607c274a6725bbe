import { append, isRecord, type Json, memoize } from "../../core/model/index.js";
import { parseEither } from "../data/index.js";
import { firstGiven, Part, type SourceFile } from "../workspace/index.js";
import { defineSource, type SourceContext } from "./kind.js";
import { declareTranslated, flagOf, literalOf, type Translated } from "./translate.js";

const RESOURCE = /^(tool|toolset|group|source|authService|prompt|embeddingModel)s?$/;
/** Such as `templateParameters`, and an HTTP tool's `queryParams`. */
const PARAMETER_LIST = /^parameters$|[a-z](Parameters|Params)$/;
/** The server or the application fills such a parameter in. */
const NOT_THE_MODELS = ["authServices", "authSources", "valueFromParam"];
const TYPES = new Map(Object.entries({ float: "number", map: "object" }));

/** The newer layout has a YAML document for each resource. A catalog or a lone tool may have a `kind` and a name too. */
function isResource(value: Json): boolean {
  if (!isRecord(value) || typeof value.kind !== "string" || !RESOURCE.test(value.kind) || value.name === undefined)
    return false;
  if (!/^tools?$/.test(value.kind))
    return !value.sources && [value.tools ?? []].flat().every((tool) => typeof tool === "string");
  const hasSchema = Object.entries(value).some(
    ([key, member]) => /schema$|^parameters$/i.test(key) && isRecord(member),
  );
  return typeof value.type === "string" && value.type !== "function" && !hasSchema;
}

/** A catalog's tool may have a `kind` of its own, so that alone is not enough. */
function isConfiguration(value: Json): boolean {
  if (!isRecord(value) || !isRecord(value.tools)) return false;
  const hasKind = (one: Json) => isRecord(one) && typeof one.kind === "string";
  const hasSources = isRecord(value.sources) && Object.values(value.sources).some(hasKind);
  const isOnSource = (tool: Json) => isRecord(tool) && "source" in tool && ("statement" in tool || "method" in tool);
  const tools = Object.values(value.tools).filter(hasKind);
  return tools.length > 0 && (hasSources || tools.some(isOnSource));
}

export const toolbox = defineSource({
  name: "mcp-toolbox",
  description: "A tools.yaml of Google's MCP Toolbox for Databases.",
  acceptsDocument: (value) => isResource(value) || isConfiguration(value),
  readDocument(document, context) {
    const root = new Part(document);
    const isFlat = isResource(root.value as Json);
    if (isFlat && !/^tools?$/.test(root.at("kind").text ?? "")) return undefined;
    const tools = (isFlat ? [root] : root.at("tools").members()).map((part): Translated => {
      const name = isFlat ? part.at("name").text : part.key;
      const lists = part.members().filter(({ key }) => PARAMETER_LIST.test(key));
      const parameters = lists.flatMap((list) => list.items()).filter((one) => isTheModels(one, context));
      const type = firstGiven(part.at("type"), part.at("kind")).text;
      // A type such as postgres-execute-sql has its parameters in the server's code.
      const isDeclared = lists.length > 0 || ["statement", "path", "commands"].some((key) => part.at(key).exists);
      if (!isDeclared) {
        const message = `The parameters of "${name}" are built into its type, ${type}, so they are not in this file.`;
        const fix = "Take a snapshot of the running server, or give the tool a `schema` in your catalog.";
        context.report("unread-schema", message, { ...part.place, tool: name, fix });
      }
      const fields = {
        name,
        description: part.at("description").value,
        annotations: part.at("annotations").value,
        tags: toolsetsIn(document.file).get(name),
        binding: { type, source: part.at("source").text },
        parameters: isDeclared ? parameters.map((one) => parameterOf(one, context)) : undefined,
      };
      return { part, fields, origins: { parameters } };
    });
    return declareTranslated(document, tools, context);
  },
});

function isTheModels(parameter: Part, context: SourceContext): boolean {
  return (
    !flagOf(parameter.at("secure"), context) && NOT_THE_MODELS.every((key) => parameter.at(key).items().length === 0)
  );
}

function parameterOf(part: Part, context: SourceContext): object {
  const schema = schemaOf(part);
  const fallback = literalOf(part.at("default"), schema.type);
  const required = fallback === undefined && flagOf(part.at("required"), context) !== false;
  return { name: part.at("name").text, ...schema, default: fallback, required };
}

function schemaOf(part: Part): Record<string, unknown> {
  const typeAt = (key: string) => TYPES.get(part.at(key).text ?? "") ?? part.at(key).text;
  const type = typeAt("type");
  const excluded = choiceOf(part.at("excludedValues"), type);
  return {
    type,
    description: part.at("description").value,
    ...choiceOf(part.at("allowedValues"), type),
    not: excluded,
    minimum: part.at("minValue").value,
    maximum: part.at("maxValue").value,
    items: part.at("items").exists ? schemaOf(part.at("items")) : undefined,
    additionalProperties: type === "object" ? (typeAt("valueType") ? { type: typeAt("valueType") } : true) : undefined,
  };
}

/** Each entry is a value or a regular expression. A dot alone, as in a table's name, is not taken for the latter. */
function choiceOf(list: Part, type: string | undefined): object | undefined {
  if (list.items().length === 0 || type === "array" || type === "object") return undefined;
  if (!list.texts().some((text) => /[\\^$*+?()[\]{}|]/.test(text)))
    return { enum: list.items().map((item) => literalOf(item, type)) };
  return type === "string" ? { pattern: list.texts().join("|") } : undefined;
}

/** The toolsets of each tool. They may be in other documents of the file. */
const toolsetsIn = memoize((file: SourceFile) => {
  const byTool = new Map<string | undefined, string[]>();
  for (const root of parseEither(file).documents.map((document) => new Part(document))) {
    const isToolset = /^(toolset|group)s?$/.test(root.at("kind").text ?? "");
    for (const toolset of isToolset ? [root] : root.at("toolsets").members()) {
      const name = isToolset ? root.at("name").text : toolset.key;
      for (const tool of firstGiven(toolset.at("tools"), toolset).texts()) if (name) append(byTool, tool, name);
    }
  }
  return byTool;
});
