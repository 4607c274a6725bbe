import type { JsonObject } from "./json.js";

/** An entry of the catalog's `servers`. Its texts may hold `${VARIABLE}`. None of it goes into the manifest. */
export interface ServerConfig extends CallLimits {
  command?: string;
  args?: string[];
  env?: Record<string, string>;
  env_file?: string;
  cwd?: string;
  url?: string;
  headers?: Record<string, string>;
  /** For an authorisation server that does not register clients by itself. */
  oauth?: { client_id?: string; client_secret?: string; scope?: string; callback_port?: number };
  prefix?: string;
  exclude?: string[];
  category?: string;
  group?: string;
  disabled?: boolean;
}

/** Where the operations of an OpenAPI source are sent. Its texts may hold `${VARIABLE}`. */
export interface ApiConfig extends CallLimits {
  base_url: string;
  headers?: Record<string, string>;
}

export interface CallLimits {
  /** Seconds that a call may take without reporting progress. */
  timeout?: number;
  max_result_tokens?: number;
}

/**
 * Who answers a tool's calls: a server, under the name that it knows the tool by, or an HTTP API.
 * `pinned` is the tool as the server's snapshot has it.
 */
export type Route = { server: string; name: string; pinned: JsonObject } | { api: ApiConfig };
