import { isUtf8 } from "node:buffer";

export type Decoded = { text: string } | { problem: string; fix: string; line?: number };

const SAVE_AS_UTF8 = "Save the file as UTF-8.";

/** Text as editors save it: UTF-8, UTF-16 or UTF-32, with or without a byte order mark, with any line ending. */
export function decodeText(bytes: Uint8Array): Decoded {
  const encoding = detectEncoding(bytes);
  let text: string;
  try {
    text = encoding.startsWith("utf-32")
      ? decodeUtf32(bytes, encoding === "utf-32le")
      : new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    if (encoding !== "utf-8") return { problem: `is not valid ${encoding.toUpperCase()}`, fix: SAVE_AS_UTF8 };
    if (bytes.includes(0)) return { problem: "is not a text file", fix: "Give a YAML, JSON or source file." };
    // Nothing in the bytes says which legacy code page they are in, and a wrong guess would garble descriptions.
    const problem = "is not UTF-8; it may be in a legacy encoding such as Windows-1252 or GBK";
    return { problem, fix: SAVE_AS_UTF8, line: firstInvalidLine(bytes) };
  }
  // Old DOS tools end a file with Ctrl-Z.
  const end = text.endsWith("\x1a") ? -1 : undefined;
  return {
    text: text
      .slice(0, end)
      .replace(/^\uFEFF+/, "")
      .replace(/\r\r\n|\r\n?/g, "\n"),
  };
}

/** Without a byte order mark, the zero bytes around an ASCII first character give the encoding away. */
function detectEncoding([a, b, c, d]: Uint8Array): string {
  if (a === 0 && b === 0 && (c === 0 || c === 0xfe)) return "utf-32be";
  if (c === 0 && d === 0 && (b === 0 || b === 0xfe)) return "utf-32le";
  if (a === 0 || (a === 0xfe && b === 0xff)) return "utf-16be";
  if (b === 0 || (a === 0xff && b === 0xfe)) return "utf-16le";
  return "utf-8";
}

function decodeUtf32(bytes: Uint8Array, littleEndian: boolean): string {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  let text = "";
  for (let at = 0; at < bytes.length; at += 4) text += String.fromCodePoint(view.getUint32(at, littleEndian));
  return text;
}

function firstInvalidLine(bytes: Uint8Array): number {
  for (let [start, line] = [0, 1]; ; line++) {
    const end = bytes.indexOf(0x0a, start);
    if (end < 0 || !isUtf8(bytes.subarray(start, end))) return line;
    start = end + 1;
  }
}
