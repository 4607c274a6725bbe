import { isRecord } from "../../core/model/index.js";
import { defineSource } from "./kind.js";

export const openapi = defineSource({
  name: "openapi",
  description: "An OpenAPI or Swagger document, with a tool for each operation.",
  acceptsDocument: (value) => isRecord(value) && typeof (value.openapi ?? value.swagger ?? null) !== "object",
  readDocument: async (document, { workspace }, source) =>
    (await import("../openapi/index.js")).readOpenApi(document, workspace, source),
});
