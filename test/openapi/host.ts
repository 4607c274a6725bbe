// A host that has never seen the OpenAPI document: all it knows is the binding, as docs/reference/json.md describes it.

const DELIMITERS = { spaceDelimited: " ", pipeDelimited: "|", tabDelimited: "\t" };

/** The name and value pairs of a query, a cookie or a form. */
function pairsOf({ name, style, explode, content_type }, value) {
  if (content_type) return [[name, JSON.stringify(value)]];
  if (typeof value !== "object") return [[name, String(value)]];
  if (style === "deepObject") return Object.entries(value).map(([key, member]) => [`${name}[${key}]`, member]);
  if (explode) return Array.isArray(value) ? value.map((item) => [name, item]) : Object.entries(value);
  return [[name, (Array.isArray(value) ? value : Object.entries(value).flat()).join(DELIMITERS[style] ?? ",")]];
}

function segmentOf({ name, style, allow_reserved }, value) {
  const joined = [value]
    .flat()
    .map(allow_reserved ? encodeURI : encodeURIComponent)
    .join(",");
  return { label: `.${joined}`, matrix: `;${name}=${joined}` }[style] ?? joined;
}

function bodyOf({ content_type, body_required }, given) {
  if (given.length === 0 && !body_required) return undefined;
  const whole = given.find(([place]) => place.name === undefined);
  if (/jsonl|ndjson|json-seq/.test(content_type) && Array.isArray(whole?.[1])) {
    return whole[1].map((item) => `${content_type.endsWith("seq") ? "\x1e" : ""}${JSON.stringify(item)}\n`).join("");
  }
  if (/json/.test(content_type)) {
    return JSON.stringify(whole ? whole[1] : Object.fromEntries(given.map(([{ name }, value]) => [name, value])));
  }
  if (whole) return whole[1];
  if (!content_type.startsWith("multipart/"))
    return new URLSearchParams(given.flatMap((one) => pairsOf(...one))).toString();
  const form = new FormData();
  for (const [place, value] of given) {
    if (place.file) form.append(place.name, new Blob([value], { type: place.content_type }), place.name);
    else for (const pair of pairsOf(place, value)) form.append(...pair);
  }
  return form;
}

export function send(binding, call, credentials = {}) {
  const given = Object.entries(call).map(([argument, value]) => [binding.parameters[argument], value]);
  for (const [id, scheme] of Object.entries(binding.security?.[0] ?? {})) {
    if (scheme.type === "apiKey") given.push([scheme, credentials[id]]);
    else given.push([{ in: "header", name: "authorization" }, `${scheme.scheme ?? "bearer"} ${credentials[id]}`]);
  }
  const at = (where) => given.filter(([place]) => place.in === where);
  const pairsAt = (where) => at(where).flatMap((one) => pairsOf(...one));

  const path = at("path").reduce((rest, one) => rest.replace(`{${one[0].name}}`, segmentOf(...one)), binding.path);
  const url = new URL(binding.base_url + path);
  for (const pair of pairsAt("query")) url.searchParams.append(...pair);
  for (const [{ content_type }, value] of at("querystring")) {
    url.search = encodeURIComponent(/json/.test(content_type) ? JSON.stringify(value) : value);
  }
  const headers = new Headers(pairsAt("header"));
  for (const pair of pairsAt("cookie")) headers.append("cookie", pair.join("="));
  if (binding.accept) headers.set("accept", binding.accept);
  const body = bodyOf(binding, at("body"));
  if (typeof body === "string") headers.set("content-type", binding.content_type);
  return fetch(url, { method: binding.method, headers, body });
}
