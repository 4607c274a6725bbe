/** Works through `jobs` in order, a few at a time. After an error, no further job starts. */
export async function forEachConcurrently<Job>(
  jobs: readonly Job[],
  concurrency: number,
  work: (job: Job) => Promise<void>,
): Promise<void> {
  let next = 0;
  const worker = async () => {
    try {
      while (next < jobs.length) await work(jobs[next++] as Job);
    } finally {
      next = jobs.length;
    }
  };
  // The requests under way are paid for, so they finish and are kept before an error ends the run.
  for (const result of await Promise.allSettled(Array.from({ length: Math.min(concurrency, jobs.length) }, worker))) {
    if (result.status === "rejected") throw result.reason;
  }
}
