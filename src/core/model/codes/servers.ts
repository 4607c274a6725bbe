import { error, note, warning } from "./severity.js";

export const SERVER_CODES = {
  "missing-snapshot": error("A server has no snapshot yet. Only a warning beside other tools, until the first `sync`."),
  "failed-server": error("A server could not be asked for its tools. Only a warning in `tokens --live`."),
  "prefixed-tool": note("Several servers have a tool of one name, so each got its server's name as a prefix."),
  "skipped-server": warning("A server, or one of its settings, was left out."),
};
