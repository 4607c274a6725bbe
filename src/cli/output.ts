import chalk, { Chalk, chalkStderr } from "chalk";
import { escapeCommands, escapeTerminal, type Paint } from "../report/index.js";

/** The work ran and found something: an invalid catalog, a failed gate, stale outputs. */
export const EXIT_FINDINGS = 1;

// chalk knows about pipes and FORCE_COLOR, but not about NO_COLOR.
const plain = process.env.NO_COLOR ? new Chalk({ level: 0 }) : undefined;
export const paint: Paint = plain ?? chalk;
export const paintMessage: Paint = plain ?? chalkStderr;

const withNewline = (text: string) => (text === "" || text.endsWith("\n") ? text : `${text}\n`);

/** A result for people, on standard output. A CI log takes no line of it for a command. */
export function print(text: string): void {
  process.stdout.write(withNewline(escapeCommands(text)));
}

/** The escapes are JSON's own, so the value is the same. */
export function printJson(value: unknown): void {
  print(escapeTerminal(JSON.stringify(value, null, 2)));
}

/** The content of a file, or workflow commands of toolreg's own. Only a terminal gets it with escapes. */
export function printVerbatim(text: string): void {
  process.stdout.write(withNewline(process.stdout.isTTY ? escapeTerminal(text) : text));
}

let isProgressShown = false;

/** A message for the person, on standard error. It takes the place of a progress line. */
export function tell(text: string): void {
  process.stderr.write((isProgressShown ? "\r\x1b[K" : "") + withNewline(escapeCommands(text)));
  isProgressShown = false;
}

export function warn(message: string): void {
  tell(`${paintMessage.yellow.bold("warning:")} ${escapeTerminal(message)}`);
}

/** One line that shows the last status once the work has taken a second. Only on a terminal. */
export function progressLine(): { report(status: string): void; clear(): void } {
  const { stderr } = process;
  let work: { status: string; start: number; drawnAt: number; timer: NodeJS.Timeout } | undefined;
  const draw = () => {
    const now = performance.now();
    if (!work?.status || now - work.start < 1000 || now - work.drawnAt < 100) return;
    work.drawnAt = now;
    isProgressShown = true;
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
      tell("");
      work = undefined;
    },
  };
}
