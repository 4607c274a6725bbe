#!/usr/bin/env node
import module from "node:module";

// From Node 22 on, this saves compiling the same code at every start.
module.enableCompileCache?.();
const { main } = await import("../dist/bin/main.js");

await main(process.argv.slice(2));
