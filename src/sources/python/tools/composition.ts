import { type Diagnostic, diagnostic } from "../../../core/model/index.js";
import { calleeName, isOpaque, stringOf, type Value, type ValueOf } from "../evaluate/index.js";
import { SNAPSHOT } from "../findings.js";
import { placeOf, quote } from "../syntax/index.js";
import { frameworkOf } from "./calls.js";
import { optionOf } from "./site.js";

type Call = ValueOf<"call">;

const MOUNTS = /^(mount|import_server)$/;
const GENERATES = /^(from_openapi|from_fastapi|as_proxy|create_proxy)$/;

/** FastMCP servers that are made of others, and so list tools that no declaration here spells out. */
export function compositionFindings(calls: readonly Call[]): Diagnostic[] {
  return calls.flatMap((call) => {
    const name = calleeName(call) ?? "";
    if (GENERATES.test(name) && isFastMcp(call)) return generatedTools(call);
    const prefix = MOUNTS.test(name) ? prefixOf(call) : undefined;
    return prefix ? mountedPrefix(call, prefix) : [];
  });
}

const isFastMcp = (call: Call) => frameworkOf(call)?.startsWith("fastmcp.") === true;

/** Early versions take the prefix before the server. Web frameworks also mount things, but at a path. */
function prefixOf(call: Call): Value | undefined {
  const { positional, keywords } = call.arguments;
  const given = isFastMcp(call) ? positional : [];
  const prefix =
    optionOf(keywords, ["prefix", "namespace"]) ?? given.find((value) => stringOf(value) !== undefined) ?? given[1];
  return prefix && (isOpaque(prefix) || /^[^/]/.test(stringOf(prefix) ?? "")) ? prefix : undefined;
}

function mountedPrefix(call: Call, prefix: Value): Diagnostic {
  const text = stringOf(prefix);
  const setting = text === undefined ? "that `prefix`" : `\`prefix: ${text}_\``;
  return diagnostic(
    "mounted-server",
    `The tools of the server that is mounted here are read without the prefix ${quote(prefix.at)}.`,
    {
      ...placeOf(call.at),
      fix: `List its files under \`sources\` with ${setting} and switch this rule off, or ${SNAPSHOT}.`,
    },
  );
}

function generatedTools({ at, callee }: Call): Diagnostic {
  return diagnostic("dynamic-name", `The tools that ${quote(callee.at)} makes at run time are left out.`, {
    ...placeOf(at),
    fix: `List the API's OpenAPI document under \`sources\`, or ${SNAPSHOT}.`,
  });
}
