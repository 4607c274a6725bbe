import { withoutUndefined } from "../../core/model/index.js";
import { firstGiven, type Part } from "../workspace/index.js";
import type { Api, Operation } from "./api.js";
import { type Parameter, parameterKey } from "./parameters.js";

/** One credential that the host adds. Never its value. */
export type Credential = { type?: string; scheme?: string; in?: string; name?: string; scopes?: string[] };

/** The first server, with its variables at their defaults. It is relative where the document's is. */
export function baseUrlOf({ root, version }: Api, { part, item }: Operation): string | undefined {
  const [server] = [part, item, root].flatMap((owner) => owner.at("servers").items());
  const url = version === "2.0" ? swaggerUrl(root, part) : (server?.at("url").text ?? server?.text);
  const filled = url?.replace(/\{([^{}]+)\}/g, (whole, name) => {
    const fallback = server?.at("variables", name, "default");
    return fallback?.exists ? (fallback.text ?? "") : whole;
  });
  return filled?.replace(/\/\/[^/@]*@/, "//").replace(/\/$/, "") || undefined;
}

function swaggerUrl(root: Part, operation: Part): string {
  const schemes = firstGiven(operation.at("schemes"), root.at("schemes")).texts();
  const scheme = schemes.includes("https") ? "https" : (schemes[0] ?? "https");
  const host = firstGiven(root.at("x-ms-parameterized-host", "hostTemplate"), root.at("host")).text;
  const basePath = root.at("basePath").text?.replace(/^\/?/, "/") ?? "";
  return host === undefined ? basePath : `${host.includes("://") ? "" : `${scheme}://`}${host}${basePath}`;
}

/** The ways to authenticate. Any one will do, and it needs all its credentials, which go by their schemes' names. */
export type Security = Record<string, Credential>[];

export function securityOf({ root, references }: Api, { part }: Operation): Security {
  const schemes = references.follow(
    firstGiven(root.at("components", "securitySchemes"), root.at("securityDefinitions")),
  );
  const credential = (requirement: Part): Credential => {
    const scheme = schemes && references.follow(schemes.at(requirement.key));
    const said = (key: string) => scheme?.at(key).text;
    const scopes = requirement.texts();
    const kind =
      said("type") === "basic"
        ? { type: "http", scheme: "basic" }
        : { type: said("type"), scheme: said("scheme")?.toLowerCase() };
    const place = said("type") === "apiKey" ? { in: said("in"), name: said("name") } : {};
    return withoutUndefined({ ...kind, ...place, scopes: scopes.length > 0 ? scopes : undefined });
  };
  return firstGiven(part.at("security"), root.at("security"))
    .items()
    .map((way) => Object.fromEntries(way.members().map((member) => [member.key, credential(member)])));
}

/** Leaves out the parameters that are the host's to set, and says in `security` what credential one stood for. */
export function withoutHostParameters(parameters: Parameter[], security: Security, { found }: Operation) {
  const credentials = new Set(
    security.flatMap(Object.values<Credential>).map((credential) => parameterKey(credential.in, credential.name)),
  );
  return parameters.filter(({ in: place, name, part }) => {
    const key = parameterKey(place, name);
    const isCredential = credentials.has(key) || key === "header authorization";
    if (!isCredential && key !== "header accept" && key !== "header content-type") return true;
    if (isCredential && security.length === 0) security.push({ [name]: { type: "apiKey", in: place, name } });
    const reason = isCredential ? "a credential, which the host adds" : "set by the host from the binding";
    found.push(part.diagnostic("omitted-parameter", `"${name}" is ${reason}, so it is no argument.`));
    return false;
  });
}
