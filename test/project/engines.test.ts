import { readFileSync } from "node:fs";
import { join } from "node:path";
import { subset } from "semver";
import { expect, test } from "vitest";
import { repository } from "../support/cli.js";

const read = (name) => JSON.parse(readFileSync(join(repository, name), "utf8"));

test("every version of Node that `engines` allows suits every package that is installed with toolreg", () => {
  const { node } = read("package.json").engines;
  const installed = Object.entries(read("package-lock.json").packages).filter(
    ([, { dev, engines }]) => !dev && engines?.node,
  );
  expect(installed.length).toBeGreaterThan(10);
  expect(installed.filter(([, { engines }]) => !subset(node, engines.node)).map(([path]) => path)).toEqual([]);
});
