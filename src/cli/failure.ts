import { ToolregError } from "../core/model/index.js";
import { escapeTerminal } from "../report/index.js";
import { paintMessage, tell } from "./output.js";

const MAKE_ROOM = "Make room on the disk and run it again. No file was left half-written.";
const ADVICE: Record<string, string> = {
  ENOSPC: MAKE_ROOM,
  EDQUOT: MAKE_ROOM,
  EFBIG: MAKE_ROOM,
  EACCES: "Check the permissions, or write somewhere else.",
  EROFS: "The disk is read-only. Write somewhere else.",
};

/** Only a bug in toolreg gets a stack trace. */
export function explainFailure(error: unknown): void {
  const label = paintMessage.red.bold("error:");
  if (error instanceof ToolregError) {
    tell(`${label} ${escapeTerminal(error.message)}${error.fix ? `\n  ${escapeTerminal(error.fix)}` : ""}`);
  } else if (error instanceof Error && "syscall" in error) {
    const advice = ADVICE[(error as NodeJS.ErrnoException).code ?? ""];
    tell(`${label} ${escapeTerminal(error.message)}${advice ? `\n  ${advice}` : ""}`);
  } else {
    tell(`${label} this is a bug in toolreg. Please report it with the input.`);
    tell(escapeTerminal(error instanceof Error ? (error.stack ?? error.message) : String(error)));
  }
  process.exitCode = 2;
}
