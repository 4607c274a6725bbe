import { error, warning } from "./severity.js";

export const FILE_CODES = {
  "unreadable-file": error("A file cannot be opened, is not text, or is in a legacy encoding."),
  "syntax-error": error("A file does not parse. Tabs, smart quotes and merge conflicts are named as the cause."),
  "empty-file": error("A file holds nothing, or only comments."),
  "duplicate-key": error("A map has a key twice, or two documents give one setting different values."),
  "limit-exceeded": error("The input is over one of toolreg's limits on size."),
  "altered-number": warning("A number cannot be kept as written, such as an integer beyond 2^53 or `007`."),
  "smart-quotes": warning("Curly quotes around a value become part of it."),
  "text-cut-short": warning("A `#`, or a comma between braces, ends unquoted text early."),
};
