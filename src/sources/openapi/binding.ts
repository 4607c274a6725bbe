import type { Security } from "./endpoint.js";
import type { Placement } from "./inputs.js";

/** All that an operation's request needs besides the arguments. */
export type OperationBinding = {
  /** In upper case. */
  method: string;
  /**
   * The nearest first server, with its variables at their defaults. It is relative or absent if the document's is: then
   * set it under the tool's `binding`, or in your program.
   */
  base_url?: string;
  /** Follows `base_url`. It has a `{name}` for each path parameter, and may end in a fixed query. */
  path: string;
  /** The `operationId`, if the tool's id differs from it. */
  operation_id?: string;
  /** By argument. */
  parameters?: Record<string, Placement>;
  /** The body's media type. In JSON Lines or a JSON sequence, write each item of a list as one record. */
  content_type?: string;
  /** Send a body even when no field is given. */
  body_required?: true;
  /** The media type to ask for. */
  accept?: string;
  /** The ways to authenticate; any one will do. Each has the credentials that it needs, by security scheme. */
  security?: Security;
};
