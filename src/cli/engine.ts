import module from "node:module";
import { setFlagsFromString } from "node:v8";

/** V8's defaults suit a program that runs for long. A compiler runs much code for a moment each. */
export function tuneEngine(): void {
  // Otherwise the heap may grow to four times what is in use before it is collected.
  setFlagsFromString("--heap-growing-percent=50");
  // In Node 20, optimising code that is only briefly hot takes a third of a build's CPU. Later ones lack this flag.
  if (process.versions.v8.startsWith("11.")) setFlagsFromString("--interrupt-budget=600000");
  // From Node 22 on. It comes last, as compiled code is good only for the flags that it was made under.
  (module as { enableCompileCache?(): unknown }).enableCompileCache?.();
}
