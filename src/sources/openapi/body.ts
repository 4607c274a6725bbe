import type { Schema } from "../../core/model/index.js";
import { isRecord, jsonEqual } from "../../core/model/index.js";
import { isAssertion, isSchema } from "../../core/schema/index.js";
import { firstGiven, type Part } from "../workspace/index.js";
import { type Api, descriptionOf, mapAt } from "./api.js";
import { keywordOf, layersOf, namesMarked, propertiesOf } from "./composition.js";
import { annotated, type Context, type Input, type Placement } from "./inputs.js";
import { contentOf, joined, type Parameter, parameterInput } from "./parameters.js";
import { isReference } from "./references.js";
import {
  isBinary,
  isFile,
  isJson,
  isJsonSequence,
  isMultipart,
  isUrlEncoded,
  preferredMediaType,
  serialisation,
} from "./serialisation.js";

export interface Body {
  contentType: string;
  required: boolean;
  inputs: Input[];
  /** Given when the body's fields are the arguments, which leaves these no other place. */
  description?: string;
  isClosed?: boolean;
}

/** A request body as any version describes it. */
interface Described {
  written: Part;
  required: boolean | undefined;
  mediaType: string;
  schema: Part;
  encoding: Part;
}

export function bodyOf(context: Context, parameters: Parameter[]): Body | undefined {
  const { api, operation } = context;
  const consumes = firstGiven(operation.part.at("consumes"), api.root.at("consumes")).texts();
  const whole = parameters.find((parameter) => parameter.in === "body");
  const fields = parameters.filter((parameter) => parameter.in === "formData");
  if (fields.length > 0) {
    const message = "An operation cannot have both form fields and a body parameter, so this one is left out.";
    if (whole) operation.found.push(whole.part.diagnostic("repaired-openapi", message, "Keep one of the two."));
    return formBody(context, fields, consumes);
  }
  if (whole) {
    const { part, written } = whole;
    const mediaType = preferredMediaType(consumes) ?? "application/json";
    const required = part.at("required").flag;
    return read(context, { written, required, mediaType, schema: part.at("schema"), encoding: part.at("encoding") });
  }
  const written = operation.part.at("requestBody");
  const body = mapAt(api, written, '"requestBody"', operation.found);
  const content = body && mapAt(api, body.at("content"), '"content"', operation.found);
  const mediaType = preferredMediaType(content?.members().map(({ key }) => key) ?? []);
  if (body && !content) {
    const fix = "Add `content`, with a media type and its `schema`.";
    operation.found.push(
      body.diagnostic("repaired-openapi", "This request body has no content, so none is sent.", fix),
    );
  }
  if (!body || !content || mediaType === undefined) return undefined;
  const media = mapAt(api, content.at(mediaType), `"${mediaType}"`, operation.found) ?? content.at(mediaType);
  const required = body.at("required").flag;
  const described = { written, required, mediaType, schema: media.at("schema"), encoding: media.at("encoding") };
  const isSequence =
    media.at("itemSchema").exists || (api.version === "3.2" && isJsonSequence(mediaType) && isList(context, media));
  return isSequence ? sequenceBody(context, described, media.at("itemSchema")) : read(context, described);
}

/** A `querystring` parameter is the whole query. Where that is a form of named fields, each is an argument. */
export function querystringInputs(context: Context, parameter: Parameter): Input[] {
  const { part, written } = parameter;
  const { mediaType = "", media } = contentOf(context, part) ?? {};
  const whole = () => parameterInput(context, parameter);
  if (!media || !isUrlEncoded(mediaType)) return [whole()];
  const required = part.at("required").flag;
  const form = { written, required, mediaType, schema: media.at("schema"), encoding: media.at("encoding") };
  const layers = layersOf(context.api, form.schema);
  if (!isPlainObject(context, layers)) {
    return [{ ...whole(), placement: { in: "query", name: parameter.name, style: "form", explode: true } }];
  }
  return fieldInputs(context, layers, form).map((field) => ({
    ...field,
    placement: { ...field.placement, in: "query" },
  }));
}

const isList = ({ api }: Context, media: Part) => keywordOf(api, media.at("schema"), "type")?.text === "array";

/** In a media type that is a stream of items, `schema` describes them all as a list, and `itemSchema` each one. */
function sequenceBody(context: Context, { written, mediaType, schema, required = false }: Described, item: Part): Body {
  const { api, schemas, usage } = context;
  const all = isFile(api, schema) ? {} : schemas.convert(schema, usage);
  const list = narrowed(
    context,
    all,
    { type: "array", ...(item.exists && { items: schemas.convert(item, usage) }) },
    item,
  );
  const value: Schema = isJsonSequence(mediaType)
    ? list
    : { type: "string", contentMediaType: mediaType, contentSchema: list };
  const whole = annotated(context, value, item, {
    description: joined(descriptionOf(api, written, usage.found), value),
  });
  return {
    contentType: mediaType,
    required,
    inputs: [{ placement: { in: "body" }, schema: whole, required, part: written }],
  };
}

function formBody(context: Context, fields: Parameter[], consumes: string[]): Body {
  const inputs = fields.map((field) => parameterInput(context, field));
  const hasFile = inputs.some(({ placement }) => placement.file);
  const multipart = hasFile || (consumes.some(isMultipart) && !consumes.some(isUrlEncoded));
  const contentType = multipart ? "multipart/form-data" : "application/x-www-form-urlencoded";
  return { contentType, required: inputs.some(({ required }) => required), inputs };
}

function read(context: Context, body: Described): Body {
  const { api, schemas, usage } = context;
  const { written, mediaType, schema } = body;
  const isRaw = isFile(api, schema) || (!schema.exists && !isJson(mediaType));
  const contentType = mediaType.includes("*") ? `application/${isRaw ? "octet-stream" : "json"}` : mediaType;
  const required = body.required === true;
  const description = descriptionOf(api, written, usage.found);
  const layers = layersOf(api, schema);
  const hasFields = isJson(contentType) || isUrlEncoded(contentType) || isMultipart(contentType);
  if (hasFields && isPlainObject(context, layers)) {
    const inputs = fieldInputs(context, layers, body);
    const isClosed = layers.some((layer) => layer.at("additionalProperties").flag === false);
    const words = description ?? keywordOf(api, schema, "description")?.text;
    return { contentType, required, inputs, description: words, isClosed };
  }
  const converted = hasFields ? schemas.convert(schema, usage) : asText(context, schema, contentType);
  const whole = annotated(context, converted, schema, { description: joined(description, converted) });
  return { contentType, required, inputs: [{ placement: { in: "body" }, schema: whole, required, part: written }] };
}

/** A body that is neither JSON nor a form is sent as it is given, so the model writes it, such as XML, in full. */
function asText({ api, schemas, usage }: Context, schema: Part, contentMediaType: string): Schema {
  const type = keywordOf(api, schema, "type")?.text;
  if (type !== undefined && type !== "object" && type !== "array") return schemas.convert(schema, usage);
  const converter = /[/+]xml\b/i.test(contentMediaType) ? schemas.forXml : schemas;
  const contentSchema = schema.exists ? converter.convert(schema, usage) : undefined;
  return { type: "string", contentMediaType, ...(contentSchema && { contentSchema }) };
}

/** Whether the body is no more than named fields, so that they can stand among the parameters and mean the same. */
function isPlainObject({ api }: Context, layers: Part[]): boolean {
  const isPlain = (keyword: Part, layer: Part) => {
    const { key, value } = keyword;
    if (key === "type") return keyword.texts().every((type) => type === "object" || type === "null");
    if (key === "additionalProperties") return typeof value === "boolean" || jsonEqual(value, {});
    if (key === "properties") return isRecord(value) && propertiesOf(api, layer).every((one) => isSchema(one.value));
    if (key === "$ref") return isReference(layer) && isRecord(api.references.follow(layer)?.value);
    if (key === "allOf") return Array.isArray(value) && value.every(isRecord);
    return key === "required" || !isAssertion(key);
  };
  const hasProperties = layers.some((layer) => propertiesOf(api, layer).length > 0);
  return hasProperties && layers.every((layer) => layer.members().every((keyword) => isPlain(keyword, layer)));
}

function fieldInputs(context: Context, layers: Part[], body: Described): Input[] {
  const { api, schemas, usage } = context;
  const readOnly = new Set(namesMarked(api, body.schema, "readOnly"));
  const listed = layers.flatMap((layer) =>
    layer.at("required").flag === undefined ? layer.at("required").items() : [],
  );
  const required = new Set(listed.map(({ text }) => text));
  const fields = new Map<string, Input>();
  for (const part of layers.flatMap((layer) => propertiesOf(api, layer, usage.found))) {
    const { key: name } = part;
    if (readOnly.has(name)) continue;
    const schema = schemas.convert(part, usage);
    const earlier = fields.get(name);
    if (earlier) earlier.schema = narrowed(context, earlier.schema, schema, part);
    else {
      const placement: Placement = { in: "body", name, ...encodingOf(context, body, part) };
      fields.set(name, { placement, schema, required: required.has(name), part });
    }
  }
  for (const part of listed) {
    const { text: name } = part;
    if (name === undefined || fields.has(name) || readOnly.has(name)) continue;
    const message = `The body requires "${name}" but does not describe it, so it takes any value.`;
    usage.found.push(
      part.diagnostic("repaired-openapi", message, "Add it to `properties`, or remove it from `required`."),
    );
    fields.set(name, { placement: { in: "body", name }, schema: {}, required: true, part });
  }
  return [...fields.values()].map((field) => (body.required === false ? { ...field, optionalGroup: body } : field));
}

/** A field that two layers describe has to fit both. */
function narrowed({ origins }: Context, base: Schema, next: Schema, part: Part): Schema {
  if (typeof base === "boolean" || typeof next === "boolean") return { allOf: [base, next] };
  const clashes = Object.keys(next).some((key) => isAssertion(key) && key in base && !jsonEqual(base[key], next[key]));
  return origins.note(clashes ? { allOf: [base, next] } : { ...base, ...next }, part);
}

function encodingOf({ api }: Context, { mediaType, encoding }: Described, field: Part): Partial<Placement> {
  if (!isMultipart(mediaType) && !isUrlEncoded(mediaType)) return {};
  const settings = encoding.at(field.key);
  const content_type = settings.at("contentType").text?.split(",")[0]?.trim();
  const isStyled = settings.at("style").exists || settings.at("explode").exists;
  if (isMultipart(mediaType) && isUpload(api, field, content_type)) return { content_type, file: true };
  if (isStyled || (isUrlEncoded(mediaType) && !content_type)) return serialisation(api, "body", settings, field);
  if (isFile(api, field)) return { content_type, file: true };
  const value = keywordOf(api, field, "items") ?? field;
  const isObject = keywordOf(api, value, "type")?.texts().includes("object") || keywordOf(api, value, "properties");
  if (content_type || isObject) return { content_type: content_type ?? "application/json" };
  return serialisation(api, "body", settings, field);
}

/** From 3.1 on, only the media type in its `encoding` may say that a field is a file. */
function isUpload(api: Api, field: Part, contentType = ""): boolean {
  const value = keywordOf(api, field, "items") ?? field;
  const said = (keyword: string) => keywordOf(api, value, keyword)?.text;
  const isBytes = (said("type") ?? "string") === "string" && !said("format") && !said("contentEncoding");
  return isFile(api, field) || (isBytes && isBinary(contentType));
}
