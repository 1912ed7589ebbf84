import { readFileSync } from "node:fs";
import { join } from "node:path";
import { subset } from "semver";
import { expect, test } from "vitest";
import { ROOT } from "./support/scratch.ts";

const read = (file) => JSON.parse(readFileSync(join(ROOT, file), "utf8"));

test.each(["package-lock.json", "test/package-lock.json"])(
  "every package in %s runs on each Node that we name",
  (lock) => {
    const ours = read("package.json").engines.node;
    const narrower = Object.entries(read(lock).packages).filter(
      ([, { engines }]) => !subset(ours, engines?.node ?? "*"),
    );
    expect(narrower.map(([path, { engines }]) => `${path}: ${engines.node}`)).toEqual([]);
  },
);
