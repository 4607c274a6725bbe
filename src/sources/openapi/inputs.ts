import type { Diagnostic, Schema, SchemaObject } from "../../core/model/index.js";
import { append, setOwn, withoutUndefined } from "../../core/model/index.js";
import type { Part } from "../workspace/index.js";
import type { Api, Operation } from "./api.js";
import { Names } from "./names.js";
import type { Origins } from "./origins.js";
import type { SchemaConverter, Usage } from "./schemas.js";

/** In the order in which they get to keep a name that several have. */
export const LOCATIONS = ["path", "query", "querystring", "header", "cookie", "body"] as const;

/** Where an argument goes in the request, and in what form. */
export type Placement = {
  /** `path`, `query`, `header`, `cookie` or `body`; or `querystring`, whose value, percent-encoded, is the whole query. */
  in: (typeof LOCATIONS)[number];
  /** The name in the request. Absent for the argument that is the whole body. */
  name?: string;
  /** As in OpenAPI 3. It and `explode` are absent for a plain value in the usual style. Swagger's `tsv` is `tabDelimited`. */
  style?: string;
  /** As in OpenAPI 3, with the default filled in. */
  explode?: boolean;
  /** Do not escape characters such as `/`. */
  allow_reserved?: true;
  /** Write the value in this media type. */
  content_type?: string;
  /** Send it as a file of a multipart body. */
  file?: true;
};

/** A parameter, a field of the body or the whole body. Each becomes one argument. */
export interface Input {
  placement: Placement;
  schema: Schema;
  required: boolean;
  /** Shared by the fields of a body that may be left out. Then `required` holds only if one of them is given. */
  optionalGroup?: object;
  part: Part;
}

/** All that reading one operation's inputs needs. */
export interface Context {
  api: Api;
  operation: Operation;
  schemas: SchemaConverter;
  /** Only where the source asks for output schemas. */
  responses?: SchemaConverter;
  origins: Origins;
  usage: Usage;
}

/** `schema` with the annotations of the parameter or body around it. */
export function annotated({ origins }: Context, schema: Schema, part: Part, annotations: SchemaObject): Schema {
  if (schema === false) return schema;
  return origins.note({ ...(schema === true ? {} : schema), ...withoutUndefined(annotations) }, part);
}

/** Gives each input an argument of its own. */
export function mergeInputs(inputs: Input[], found: Diagnostic[]) {
  const names = new Names();
  const wanted = ({ placement }: Input) => placement.name ?? "body";
  const rank = ({ placement }: Input) => LOCATIONS.indexOf(placement.in);
  const keepers = new Set(inputs.toSorted((a, b) => rank(a) - rank(b)).filter((input) => names.claim(wanted(input))));

  const properties: Record<string, Schema> = {};
  const placements: Record<string, Placement> = {};
  const required: string[] = [];
  const groups = new Map<object, { name: string; required: boolean }[]>();
  for (const input of inputs) {
    const { placement, part } = input;
    const qualified = placement.name === undefined ? "request_body" : `${placement.in}_${placement.name}`;
    const name = keepers.has(input) ? wanted(input) : names.claimLike(qualified);
    if (!keepers.has(input)) {
      const message = `Two inputs are named "${wanted(input)}", so the one in the ${placement.in} is the argument "${name}".`;
      found.push(part.diagnostic("renamed-argument", message));
    }
    setOwn(properties, name, input.schema);
    setOwn(placements, name, withoutUndefined(placement));
    if (input.optionalGroup) append(groups, input.optionalGroup, { name, required: input.required });
    else if (input.required) required.push(name);
  }
  const dependencies = [...groups.values()].flatMap(dependenciesAmong);
  const dependentRequired = dependencies.length > 0 ? Object.fromEntries(dependencies) : undefined;
  return { properties, required, dependentRequired, placements };
}

/** Each field needs the first required one, which needs the rest. That says it all without listing every pair. */
function dependenciesAmong(fields: { name: string; required: boolean }[]): [string, string[]][] {
  const [first, ...rest] = fields.filter(({ required }) => required).map(({ name }) => name);
  const all =
    first === undefined ? [] : fields.map(({ name }): [string, string[]] => [name, name === first ? rest : [first]]);
  return all.filter(([, needed]) => needed.length > 0);
}
