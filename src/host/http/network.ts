/** The system's or TLS's reason why nothing answered, such as ECONNREFUSED. */
export function networkCauseOf(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  if (!(error instanceof TypeError && error.cause instanceof Error)) return networkCauseOf(error.cause);
  return (error.cause as NodeJS.ErrnoException).code ?? error.cause.message;
}
