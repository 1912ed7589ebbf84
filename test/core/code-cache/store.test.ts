import { readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { asFunction, readCompiled, trimCache, writeCompiled } from "../../../src/core/code-cache/store.ts";
import { scratch } from "../../support/scratch.ts";

const DATA = Buffer.from("compiled");

function cached(source) {
  const [repo, folder] = [scratch({ "a.cjs": source }, { git: false }), scratch({}, { git: false }).project];
  writeCompiled(folder, repo.path("a.cjs"), asFunction(source), DATA);
  return { repo, folder, read: () => readCompiled(folder, repo.path("a.cjs")) };
}

test.each(["exit(2)", "exit(2) // é", "#!/usr/bin/env node\nexit(2)", "\uFEFFexit(2)\r\n"])(
  "data is given back only for the very bytes that it was made from: %j",
  (source) => {
    const { repo, folder, read } = cached(source);
    expect(read()).toEqual({ code: asFunction(source), cachedData: DATA });
    repo.write("a.cjs", source.replace("2", "0"));
    expect(read()).toBeUndefined();
    expect(readdirSync(folder).map((name) => statSync(join(folder, name)).mode & 0o777)).toEqual([0o600]);
  },
);

test("a file that is cut short, or damaged at any byte, is not used", () => {
  const { folder, read } = cached("exit(2) // é");
  const file = join(folder, readdirSync(folder)[0]);
  const whole = readFileSync(file);
  for (const at of whole.keys()) {
    for (const damaged of [whole.subarray(0, at), whole.with(at, 0)]) {
      writeFileSync(file, damaged);
      expect(read()).toBeUndefined();
    }
  }
});

test("the oldest files go when the cache is too large", () => {
  const { project, path } = scratch({ a: "1234", b: "1234", c: "1234" }, { git: false });
  utimesSync(path("b"), 1, 1);
  trimCache(project, 8);
  expect(readdirSync(project)).toEqual(["a", "c"]);
});
