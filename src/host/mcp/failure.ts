import { InsufficientScopeError, ProtocolError, SdkHttpError, SseError } from "@modelcontextprotocol/client";
import { oneLine, ToolregError } from "../../core/model/index.js";
import { networkCauseOf } from "../http/index.js";
import type { Address } from "./address.js";
import type { CommandTransport } from "./command-transport.js";
import { NO_REPLY } from "./replies.js";

const SHOWN_LOG_LINES = 12;
const SHOWN_CHARACTERS = 300;
/** These would push the error itself out of view. */
const STACK_FRAME = /^\s+at .*:\d+/;

export function httpStatusOf(error: unknown): number | undefined {
  return error instanceof SdkHttpError ? error.data.status : error instanceof SseError ? error.code : undefined;
}

/** Says why a request failed, with the server's last messages and without any credential. */
export function explainFailure(
  error: unknown,
  { secrets, name }: Address,
  task: string,
  command?: CommandTransport,
): ToolregError {
  // Hiding comes first, since a credential that is cut in two would no longer be found.
  const shown = (text: string) =>
    secrets
      .hide(text)
      .split("\n")
      .map((line) => line.slice(0, SHOWN_CHARACTERS));
  const { message, fix } = describe(error, { name, task, command }, (text) => shown(oneLine(text)).join(""));
  const log = shown(command?.log ?? "")
    .filter((line) => /[\p{L}\p{N}]/u.test(line) && !STACK_FRAME.test(line))
    .slice(-SHOWN_LOG_LINES);
  const lastMessages = log.length > 0 ? ["Its last messages were:", ...log].join("\n    ") : undefined;
  return new ToolregError(secrets.hide(message), [lastMessages, fix].filter(Boolean).join("\n  "));
}

function describe(
  error: unknown,
  { name, task, command }: { name?: string; task: string; command?: CommandTransport },
  quote: (text: string) => string,
): { message: string; fix?: string } {
  if (error instanceof ToolregError)
    return task || !command?.ending ? error : { message: `The server ${command.ending}.` };
  const check = command
    ? "Check that the command starts an MCP server on standard input and output."
    : "Check that the URL is the server's MCP endpoint, which often ends in /mcp or /sse.";
  const [status, cause] = [httpStatusOf(error), networkCauseOf(error)];
  const message = error instanceof Error ? error.message : String(error);
  // The JSON parser quotes a few characters of what it was given, too few to be recognised as a credential.
  const said = /not valid JSON/.test(message) ? "its answer is not JSON-RPC." : quote(message);
  if (error instanceof ProtocolError && error.code === NO_REPLY) return { message: `The server ${quote(message)}.` };
  if (error instanceof ProtocolError) return { message: `The server answered with an error: ${said}` };
  if (command?.ending)
    return {
      message: `The server ${command.ending} before it had ${task}.`,
      fix: task === "answered" ? undefined : check,
    };
  if (cause)
    return { message: `The server cannot be reached (${quote(cause)}).`, fix: "Check that it runs at that address." };
  if (error instanceof InsufficientScopeError) {
    const fix = `Add it to the server's \`oauth.scope\`, and run \`toolreg login ${name ?? "SERVER"}\`.`;
    return { message: `The server asks for the scope "${quote(error.requiredScope ?? "")}".`, fix };
  }
  if (status === 401 || status === 403) {
    const fix =
      name === undefined
        ? 'Give it a valid credential, as in --header "Authorization: Bearer $TOKEN".'
        : `Check its \`headers\`, or run \`toolreg login ${name}\`.`;
    return { message: `The server refused access (HTTP ${status}).`, fix };
  }
  if (status && status >= 300 && status < 400) {
    return {
      message: `The server redirects to another site (HTTP ${status}).`,
      fix: "Headers are not sent on. Give the final URL.",
    };
  }
  if (task === "answered")
    return { message: `The call failed: ${status ? `the server answered with HTTP ${status}.` : said}` };
  return {
    message: status ? `The server answered with HTTP ${status}.` : `The server does not speak MCP: ${said}`,
    fix: check,
  };
}
