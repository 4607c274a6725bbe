import { ProtocolError, SdkHttpError, SseError } from "@modelcontextprotocol/client";
import { oneLine, ToolregError } from "../../core/model/index.js";
import type { CommandTransport } from "./command-transport.js";
import type { Secrets } from "./secrets.js";

const SHOWN_LOG_LINES = 12;
const SHOWN_CHARACTERS = 300;

export function httpStatusOf(error: unknown): number | undefined {
  return error instanceof SdkHttpError ? error.data.status : error instanceof SseError ? error.code : undefined;
}

/** The system's or TLS's reason why nothing answered, such as ECONNREFUSED. */
export function networkCauseOf(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  if (!(error instanceof TypeError && error.cause instanceof Error)) return networkCauseOf(error.cause);
  return (error.cause as NodeJS.ErrnoException).code ?? error.cause.message;
}

/** Says why a snapshot failed, with the server's last words and without any credential. */
export function explainFailure(error: unknown, secrets: Secrets, command?: CommandTransport): ToolregError {
  // Hiding comes first, since a credential that is cut in two would no longer be found.
  const shown = (text: string) =>
    secrets
      .hide(text)
      .split("\n")
      .map((line) => line.slice(0, SHOWN_CHARACTERS));
  const { message, fix } = describe(error, command, (text) => shown(oneLine(text)).join(""));
  const log = shown(command?.log ?? "")
    .filter((line) => line.trim() !== "")
    .slice(-SHOWN_LOG_LINES);
  const lastWords = log.length > 0 ? ["Its last messages were:", ...log].join("\n    ") : undefined;
  return new ToolregError(message, [lastWords, fix].filter(Boolean).join("\n  "));
}

function describe(error: unknown, command: CommandTransport | undefined, quote: (text: string) => string) {
  if (error instanceof ToolregError) return error;
  const check = command
    ? "Check that the command starts an MCP server on standard input and output."
    : "Check that the URL is the server's MCP endpoint, which often ends in /mcp or /sse.";
  const [status, cause] = [httpStatusOf(error), networkCauseOf(error)];
  const message = error instanceof Error ? error.message : String(error);
  // The JSON parser quotes a few characters of what it was given, too few to be recognised as a credential.
  const said = /not valid JSON/.test(message) ? "its answer is not JSON." : quote(message);
  if (error instanceof ProtocolError) return { message: `The server answered with an error: ${said}`, fix: undefined };
  if (command?.ending) return { message: `The server ${command.ending} before it had listed its tools.`, fix: check };
  if (cause)
    return { message: `The server cannot be reached (${quote(cause)}).`, fix: "Check that it runs at that address." };
  if (status === 401 || status === 403) {
    const fix = 'Give it a valid credential, as in --header "Authorization: Bearer $TOKEN".';
    return { message: `The server refused access (HTTP ${status}).`, fix };
  }
  if (status && status >= 300 && status < 400) {
    return {
      message: `The server redirects to another site (HTTP ${status}).`,
      fix: "Headers are not sent on. Give the final URL.",
    };
  }
  return {
    message: status ? `The server answered with HTTP ${status}.` : `The server does not speak MCP: ${said}`,
    fix: check,
  };
}
