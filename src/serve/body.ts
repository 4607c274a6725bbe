import type { IncomingMessage } from "node:http";
import { formatNumber } from "../core/model/index.js";
import { HttpError } from "./reply.js";

const utf8 = new TextDecoder();

export function readBody(request: IncomingMessage, maxBytes: number): Promise<string> {
  return new Promise((resolve, reject) => {
    const refuse = () => reject(new HttpError(413, `The body is larger than ${formatNumber(maxBytes / 1024)} KiB.`));
    if (Number(request.headers["content-length"]) > maxBytes) return refuse();
    const chunks: Buffer[] = [];
    let size = 0;
    // The excess is read and thrown away, since a client that is cut off never sees the refusal.
    request.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size > maxBytes) refuse();
      else chunks.push(chunk);
    });
    request.on("end", () => resolve(utf8.decode(Buffer.concat(chunks))));
    request.on("error", () => reject(new HttpError(400, "The body was cut short.")));
  });
}
