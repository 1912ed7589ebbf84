import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { tryCall } from "../src/index.ts";
import "../src/vitest.ts";
import { wired } from "./support/hooks.ts";
import { ROOT } from "./support/scratch.ts";

const GUARD = "grep -q push && { echo no pushing >&2; exit 2; }; exit 0";

test("the matchers judge a call, and explain a miss", async () => {
  const options = { dir: wired(GUARD).project };
  const [push, list] = [await tryCall("git push", options), await tryCall("ls", options)];
  expect(push).toBlock("no pushing");
  expect(push).not.toBlock("other words");
  expect(list).toPass();
  expect(list).toFire();
  expect(list).not.toAllow();
  expect(() => expect(push).toAsk()).toThrow(/expected ask, got block[\s\S]*no pushing/);
});

test("a call that was not judged passes no matcher, even negated", async () => {
  const result = await tryCall({ agent: "nobody" }, { dir: wired(GUARD).project });
  expect(() => expect(result).not.toBlock()).toThrow("no agent");
  expect(() => expect(Promise.resolve(result)).not.toBlock()).toThrow("await");
  expect(await tryCall("ls", { dir: wired("exit 1").project })).not.toPass();
});

const CONSUMER = `import { type CallResult, type Outcome, runSuite, tryCall } from "create-claude-agent";
const result: CallResult = await tryCall({ event: "PreToolUse", command: "git push" });
export const outcomes: Outcome[] = [result.outcome, ...(await runSuite()).cases.map((each) => each.outcome)];
// @ts-expect-error
await tryCall({ event: "NoSuchEvent" });
`;
const CONSUMER_TEST = `import { tryCall } from "create-claude-agent";
import "create-claude-agent/vitest";
import { expect, test } from "vitest";
test("push", async () => expect(await tryCall("git push")).toBlock("no pushing"));
`;

test("a consumer with none of our dependencies gets types and working matchers", async () => {
  const repo = wired(GUARD, {
    "package.json": '{"type":"module"}',
    "use.ts": CONSUMER,
    "use.test.ts": CONSUMER_TEST,
  });
  const installed = repo.path("node_modules/create-claude-agent");
  mkdirSync(installed, { recursive: true });
  for (const name of ["package.json", "dist"])
    cpSync(join(ROOT, name), join(installed, name), { recursive: true });
  const TSC = "node_modules/.bin/tsc";
  const run = (bin, ...args) =>
    execa(join(ROOT, bin), args, { cwd: repo.project, env: repo.env, extendEnv: false });
  const compile = (...args) =>
    run(TSC, "--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", ...args);
  await run(TSC, "-p", join(ROOT, "tsconfig.types.json"), "--outDir", join(installed, "dist/types"));
  await compile("use.ts");
  symlinkSync(join(ROOT, "test/node_modules/vitest"), repo.path("node_modules/vitest"));
  await compile("--skipLibCheck", "use.test.ts");
  expect((await run("test/node_modules/.bin/vitest", "run")).stdout).toContain("1 passed");
});
