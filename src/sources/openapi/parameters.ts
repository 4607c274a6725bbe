import type { Json, Schema } from "../../core/model/index.js";
import { didYouMean } from "../../core/model/index.js";
import { isAssertion } from "../../core/schema/index.js";
import { firstGiven, type Part } from "../workspace/index.js";
import { type Api, descriptionOf, mapAt, type Operation } from "./api.js";
import { annotated, type Context, type Input, LOCATIONS, type Placement } from "./inputs.js";
import { exampleValues } from "./keywords.js";
import { isFile, serialisation } from "./serialisation.js";

export interface Parameter {
  name: string;
  /** Swagger 2 also has `formData`, and a `body` that is the whole of it. */
  in: string;
  part: Part;
  /** The list's entry, which may be a reference to `part`. */
  written: Part;
}

const PLACES: string[] = [...LOCATIONS, "formData"];

/** What makes two parameters the same one. */
export function parameterKey(place = "", name = ""): string {
  return `${place} ${place === "header" ? name.toLowerCase() : name}`;
}

/** Those of the path item, overridden by the operation's own. */
export function parametersOf(api: Api, { item, part, found }: Operation): Parameter[] {
  const parameters = new Map<string, Parameter>();
  const lists = [item, part].flatMap((owner) => api.references.follow(owner.at("parameters"), found) ?? []);
  for (const written of lists.flatMap((list) => list.items())) {
    const parameter = mapAt(api, written, "A parameter", found);
    if (!parameter) continue;
    const given = parameter.at("in").text ?? "";
    const place = PLACES.find((known) => known.toLowerCase() === given.toLowerCase());
    const name = place === "body" ? "body" : parameter.at("name").text;
    if (name === undefined) {
      found.push(
        parameter.diagnostic("repaired-openapi", "This parameter has no name, and is left out.", "Add `name`."),
      );
    } else if (place === undefined) {
      const fix = didYouMean(given, PLACES) ?? "Set `in` to path, query, querystring, header or cookie.";
      found.push(
        parameter
          .at("in")
          .diagnostic("invalid-openapi", `The parameter "${name}" has no known place in a request.`, fix),
      );
    } else {
      parameters.set(parameterKey(place, name), { name, in: place, part: parameter, written });
    }
  }
  return [...parameters.values()];
}

export function parameterInput(context: Context, parameter: Parameter): Input {
  const { api, schemas, usage } = context;
  const { name, part, written } = parameter;
  const content = contentOf(context, part);
  const source = firstGiven(part.at("schema"), ...(content ? [content.media.at("schema")] : []), part);
  // Swagger 2 has a parameter's keywords on the parameter itself.
  const isKeyword = ({ key }: Part) => key !== "required" && (isAssertion(key) || /^(default|x-nullable)$/.test(key));
  const schema = schemas.convert(source, usage, source === part ? part.members().filter(isKeyword) : undefined);
  const place = (parameter.in === "formData" ? "body" : parameter.in) as Placement["in"];
  const form = content ? { content_type: content.mediaType } : serialisation(api, place, part, source);
  return {
    placement: { in: place, name, ...form, file: (place === "body" && isFile(api, source)) || undefined },
    schema: annotated(context, schema, source, {
      description: joined(descriptionOf(api, written, usage.found), schema),
      deprecated: part.at("deprecated").flag || undefined,
      examples: examplesOf(part, schema),
    }),
    required: place === "path" || part.at("required").flag === true,
    part,
  };
}

/** A parameter that is written in a media type has just one, which may be a reference. */
export function contentOf({ api, usage }: Context, parameter: Part): { mediaType: string; media: Part } | undefined {
  const [written] = parameter.at("content").members();
  return written && { mediaType: written.key, media: api.references.follow(written, usage.found) ?? written };
}

/** `description`, followed by the schema's own where that says something else. */
export function joined(description: string | undefined, schema: Schema): string | undefined {
  const own = typeof schema === "object" ? schema.description?.trim() : undefined;
  return description && own && !description.includes(own) ? `${description}\n\n${own}` : description;
}

function examplesOf(parameter: Part, schema: Schema): Json[] | undefined {
  if (typeof schema === "object" && (schema.example !== undefined || schema.examples)) return undefined;
  const { value, exists } = firstGiven(parameter.at("example"), parameter.at("x-example"));
  const examples = exists ? [value as Json] : exampleValues(parameter.at("examples"));
  return examples.length > 0 ? examples : undefined;
}
