import { relative } from "node:path";
import { isRecord, ToolregError } from "../core/model/index.js";
import { decodeText, disk } from "../host/files/index.js";
import { writeAtomically } from "../host/store/index.js";
import type { DataEdits } from "../sources/index.js";

/** Edits a YAML or JSON catalog in place. Its comments, layout, encoding and line endings stay as they are. */
export async function editCatalog(path: string, edits: DataEdits): Promise<void> {
  const bytes = Buffer.from(disk.read(path));
  const decoded = decodeText(bytes);
  const text = "text" in decoded ? decoded.text : "";
  const encode = ENCODINGS.flatMap((encoding) =>
    ["", "\uFEFF"].flatMap((mark) =>
      ["\n", "\r\n"].map((ending) => (content: string) => encoding(mark + content.replaceAll("\n", ending))),
    ),
  ).find((candidate) => candidate(text).equals(bytes));
  if (!encode) {
    throw new ToolregError(
      `${relative(process.cwd(), path)} mixes line endings or has an unusual encoding, which an edit would not keep.`,
      "Save it as UTF-8 with one kind of line ending.",
    );
  }
  const { editData } = await import("../sources/data/edit.js");
  const edited = editData(text, edits, /\.jsonc?$/i.test(path) ? "json" : "yaml");
  if (edited !== text) writeAtomically(path, encode(edited));
}

/** An API's description, a client's configuration or a built manifest. */
const isOtherFormat = (root: object) =>
  ["openapi", "swagger", "mcpServers"].some((key) => key in root) || ("format_version" in root && "digest" in root);

/** The documents of a catalog that `editCatalog` can edit; none for any other file. */
export async function catalogDocuments(path: string): Promise<unknown[]> {
  let documents: unknown[] = [];
  if (!/\.(?:ya?ml|jsonc?)$/i.test(path)) return documents;
  await editCatalog(path, (read) => {
    documents = read;
    return [];
  });
  const [root] = documents;
  return Array.isArray(root) || (isRecord(root) && !isOtherFormat(root)) ? documents : [];
}

const ENCODINGS = [
  (text: string) => Buffer.from(text),
  (text: string) => Buffer.from(text, "utf16le"),
  (text: string) => Buffer.from(text, "utf16le").swap16(),
];
