import chalk, { Chalk, chalkStderr } from "chalk";
import type { Paint } from "../report/index.js";

/** The work ran and found something: an invalid catalog, a failed gate, stale outputs. */
export const EXIT_FINDINGS = 1;

// chalk knows about pipes and FORCE_COLOR, but not about NO_COLOR.
const plain = process.env.NO_COLOR ? new Chalk({ level: 0 }) : undefined;
export const paint: Paint = plain ?? chalk;
export const paintMessage: Paint = plain ?? chalkStderr;

const withNewline = (text: string) => (text === "" || text.endsWith("\n") ? text : `${text}\n`);

/** A result, for standard output. */
export function print(text: string): void {
  process.stdout.write(withNewline(text));
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

/** A message for the person, on standard error. */
export function tell(text: string): void {
  process.stderr.write(withNewline(text));
}

/** One line that shows the last status once the work has taken a second. Only on a terminal. */
export function progressLine(): { report(status: string): void; clear(): void } {
  const { stderr } = process;
  let work: { status: string; start: number; drawnAt: number; timer: NodeJS.Timeout } | undefined;
  const draw = () => {
    const now = performance.now();
    if (!work?.status || now - work.start < 1000 || now - work.drawnAt < 100) return;
    work.drawnAt = now;
    const line = `${work.status}… ${((now - work.start) / 1000).toFixed(0)}s`.slice(0, (stderr.columns || 80) - 1);
    stderr.write(`\r\x1b[K${paintMessage.dim(line)}`);
  };
  return {
    report(status) {
      if (!stderr.isTTY) return;
      // The timer covers waiting; work that keeps the thread busy draws as it reports.
      work ??= { status, start: performance.now(), drawnAt: 0, timer: setInterval(draw, 250).unref() };
      work.status = status;
      draw();
    },
    clear() {
      clearInterval(work?.timer);
      if (work?.drawnAt) stderr.write("\r\x1b[K");
      work = undefined;
    },
  };
}

/** Runs `work` under a progress line, whose clock starts now. */
export async function withProgress<T>(work: (report: (status: string) => void) => Promise<T>): Promise<T> {
  const progress = progressLine();
  progress.report("");
  try {
    return await work(progress.report);
  } finally {
    progress.clear();
  }
}
