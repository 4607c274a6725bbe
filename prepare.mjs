// For `npm install --global` from git, which is also how pre-commit installs a hook, npm puts the tools that the build
// needs nowhere: its inner install inherits --global.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

if (!existsSync("node_modules/typescript")) {
  execSync("npm ci --global=false --location=project --include=dev --ignore-scripts --no-audit --no-fund", {
    stdio: "inherit",
  });
}
