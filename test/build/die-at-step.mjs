// Preloaded into a build, to kill it at the DIE_AT_STEP-th change that it makes to the disk.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

let steps = 0;
for (const name of ["writeFileSync", "renameSync", "rmSync", "rmdirSync"]) {
  const real = fs[name];
  fs[name] = (target, ...rest) => {
    if (++steps < Number(process.env.DIE_AT_STEP)) return real(target, ...rest);
    if (name === "writeFileSync") real(target, rest[0].slice(0, rest[0].length / 2));
    process.kill(process.pid, "SIGKILL");
  };
}
syncBuiltinESMExports();
