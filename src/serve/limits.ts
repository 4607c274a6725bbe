/** docs/serve.md lists them, with the limits on goals and lists that the runtime's handler keeps. */
export const SERVE_LIMITS = {
  bodyBytes: 256 * 1024,
  /** The arguments of a forwarded call may be a whole file. */
  gatewayBodyBytes: 4 * 1024 * 1024,
  sessions: 1000,
  /** Of the long results that a gateway keeps. */
  storedResults: 1000,
  storedCharacters: 32_000_000,
  /** The request line and all headers. A goal of full length fits, even percent-encoded. */
  headerBytes: 64 * 1024,
  requestsPerMinute: 6000,
  /** To send one whole request. */
  requestSeconds: 30,
  /** For requests under way to finish, once the server is told to stop. */
  shutdownSeconds: 5,
  /** Older versions that are kept in memory. */
  versions: 20,
} as const;
